from fiorito.game.category import Category
from fiorito.storage import records
from fiorito.storage.database import Database


def best_game(database: Database, category: Category) -> int | None:
    """The id of the win that holds the category's best time."""
    for time_ms in records.winning_times(database, category, 0)[0][:1]:
        for (id,) in database.rows(
            "SELECT id FROM games INDEXED BY wins WHERE league = ? AND standing = 'W' "
            "AND time_ms = ? ORDER BY decided LIMIT 1",
            str(category),
            time_ms,
        ):
            return int(id)
    return None
