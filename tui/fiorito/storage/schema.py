"""The history's tables. A released step never changes: a new version adds one at the end."""

import sqlite3

APPLICATION_ID = int.from_bytes(b"Fior", "big")

STEPS = [
    """
    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        started INTEGER NOT NULL,   -- milliseconds since 1970
        played INTEGER NOT NULL,
        seat INTEGER,               -- the one copy of the program that may write to this game
        league TEXT NOT NULL,
        name TEXT NOT NULL,
        origin TEXT NOT NULL,
        day TEXT NOT NULL,
        result TEXT NOT NULL DEFAULT 'unfinished',
        time_ms INTEGER NOT NULL DEFAULT 0,
        assisted INTEGER NOT NULL DEFAULT 0,
        standing TEXT NOT NULL DEFAULT '',
        decided INTEGER,            -- when it first had a standing, which orders a streak
        bbbv INTEGER,               -- these three are NULL while the game is unfinished
        solved INTEGER,
        clicks INTEGER,
        cause TEXT                  -- of the first loss: 'mistake', 'luck' or 'unknown'
    );
    CREATE TABLE boards (
        game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        rules_version INTEGER NOT NULL,
        setup TEXT NOT NULL,
        mines BLOB NOT NULL
    );
    CREATE TABLE moves (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        ms INTEGER NOT NULL,
        action TEXT NOT NULL,
        cell INTEGER,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
    CREATE TABLE memory (key TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE INDEX unfinished ON games (id) WHERE result = 'unfinished';
    CREATE INDEX dailies ON games (day) WHERE day != '';
    CREATE INDEX leagues ON games (league);
    CREATE INDEX standings ON games (league, decided, standing, time_ms, bbbv, cause)
        WHERE standing != '';
    """,
    """
    CREATE TABLE skills (
        skill TEXT PRIMARY KEY,
        tried INTEGER NOT NULL,
        solved INTEGER NOT NULL,
        schedule TEXT               -- JSON, or NULL until a dealt drill is answered
    );
    CREATE TABLE answers (          -- only the latest few of each skill are kept
        id INTEGER PRIMARY KEY,
        skill TEXT NOT NULL,
        day TEXT NOT NULL,
        own INTEGER NOT NULL,       -- whether the position came from the player's games
        solved INTEGER NOT NULL,
        ms INTEGER NOT NULL
    );
    CREATE TABLE own_positions (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,    -- of the move that was played in the position
        skill TEXT NOT NULL,
        schedule TEXT NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
    CREATE TABLE lessons (name TEXT PRIMARY KEY, steps_done INTEGER NOT NULL);
    CREATE TABLE studied (game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE);
    CREATE TABLE tallies (          -- how each skill went in a studied game
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        skill TEXT NOT NULL,
        came_up INTEGER NOT NULL,
        missed INTEGER NOT NULL,
        ms INTEGER,                 -- the median of the right moves, or NULL if there was none
        PRIMARY KEY (game, skill)
    ) WITHOUT ROWID;
    CREATE TABLE misses (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,    -- of the move that missed a safe cell or was a poor guess
        skill TEXT NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
    """,
    # An imported game has no standing, so no record can count it. It keeps the origin that its
    # file gave, and `started` is 0 if the file gave no date. Only a win is sure to have `flagged`.
    """
    ALTER TABLE games ADD COLUMN flagged INTEGER;
    ALTER TABLE games ADD COLUMN imported INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD COLUMN program TEXT NOT NULL DEFAULT '';
    ALTER TABLE games ADD COLUMN player TEXT NOT NULL DEFAULT '';
    UPDATE games SET flagged = EXISTS (
        SELECT 1 FROM moves WHERE game = id AND action IN ('flag', 'flag-around')
    ) WHERE result = 'won';
    CREATE TABLE pointer_paths (
        game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        points BLOB NOT NULL
    );
    CREATE TABLE zini (             -- filled in when a game's figures are first asked for
        game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        zini INTEGER NOT NULL,
        human_zini INTEGER NOT NULL
    );
    CREATE TRIGGER mines_moved AFTER UPDATE OF mines ON boards
        BEGIN DELETE FROM zini WHERE game = new.game; END;
    DROP INDEX leagues;
    CREATE INDEX leagues ON games (league, started);
    CREATE INDEX dates ON games (started);
    CREATE INDEX layouts ON boards (mines);
    CREATE INDEX wins ON games (league, time_ms, decided, bbbv, clicks, flagged, standing)
        WHERE standing = 'W';
    CREATE INDEX imported_wins ON games (league, started) WHERE imported = 1 AND result = 'won';
    """,
    # An earlier win was paused if it took longer by the calendar than by its own clock.
    # Earlier releases took some 50/50s for mistakes, and forgot what undone moves had shown. The
    # first called poor guesses "luck". All such verdicts are cleared, to be worked out again.
    """
    ALTER TABLE games ADD COLUMN paused INTEGER NOT NULL DEFAULT 0;
    UPDATE games SET paused = 1 WHERE standing = 'W' AND decided - started > time_ms + 5000;
    UPDATE games SET cause = NULL WHERE cause = 'luck';
    UPDATE games SET cause = 'luck' WHERE cause = 'sound_guess';
    DROP INDEX wins;
    CREATE INDEX wins ON games (league, time_ms, decided, bbbv, clicks, flagged, standing, paused)
        WHERE standing = 'W';
    UPDATE games SET cause = NULL WHERE cause = 'mistake' OR cause IS NOT NULL AND EXISTS (
        SELECT 1 FROM moves WHERE game = id AND action IN ('undo', 'chord')
    );
    DELETE FROM studied WHERE game IN (SELECT game FROM misses);
    DELETE FROM tallies WHERE game IN (SELECT game FROM misses);
    DELETE FROM misses;
    """,
    # Only a `hosted` game may enter a club's tables: this host dealt it and kept its time.
    """
    ALTER TABLE games ADD COLUMN hosted INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD COLUMN club_board INTEGER NOT NULL DEFAULT 0;
    """,
    """
    CREATE TABLE puzzles (          -- a row for each try
        code TEXT NOT NULL,
        started INTEGER NOT NULL,
        played INTEGER NOT NULL,
        solved INTEGER NOT NULL,    -- when, or 0
        time_ms INTEGER NOT NULL,
        slips INTEGER NOT NULL,
        hints INTEGER NOT NULL,
        marks TEXT NOT NULL,        -- a character for each place of the field
        day TEXT NOT NULL,
        club_board INTEGER NOT NULL,
        hosted INTEGER NOT NULL,
        PRIMARY KEY (code, started)
    );
    CREATE INDEX puzzle_days ON puzzles (day);
    CREATE INDEX puzzle_dates ON puzzles (started);
    """,
]


class NewerVersion(Exception):
    pass


class NotOurs(Exception):
    pass


def version(connection: sqlite3.Connection) -> int:
    found, application, tables = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if found > len(STEPS):
        raise NewerVersion
    if (found or tables) and not (application == APPLICATION_ID and found > 0):
        raise NotOurs
    return int(found)


def migrate(connection: sqlite3.Connection) -> None:
    """All or nothing, and only once when several copies start together."""
    if version(connection) == len(STEPS):
        return
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for step in STEPS[version(connection) :]:
            for statement in step.split(";\n"):
                connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {len(STEPS)}")
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
