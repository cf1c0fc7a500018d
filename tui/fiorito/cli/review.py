"""The `review` command judges each move of a recorded game."""

import sys

import click

from fiorito import wording
from fiorito.analysis.budget import Budget
from fiorito.analysis.judging import Verdict
from fiorito.analysis.review import Review, review
from fiorito.analysis.solver.analysis import analyse
from fiorito.cli import click_counts, json_output
from fiorito.cli.deal_options import json_option
from fiorito.formats.content import as_replay
from fiorito.game.category import Result
from fiorito.game.replay import Replay
from fiorito.language import _
from fiorito.storage import files, sources
from fiorito.storage.home import Home
from fiorito.wording import moves, verdicts
from fiorito.wording.pages import in_plain_text


@click.command(help=_("Go through a replay or a stored game, with a verdict on each move."))
@click.argument("source", metavar="FILE|ID|-")
@json_option
def command(source: str, as_json: bool) -> None:
    content = sources.fetch_or_recall(source, Home.of_player())
    with files.naming(sources.label(source)):
        replay = as_replay(content)
    if as_json:
        json_output.emit(_as_json(replay, review(replay.game)))
    elif all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        from fiorito.ui.launch import launch_review

        launch_review(replay)
    else:
        _print(replay, review(replay.game))


def _as_json(replay: Replay, found: Review) -> json_output.JsonObject:
    game, size = replay.game, replay.game.level.size
    listed = [
        {
            "cell": size.xy(game.moves[number].cell or 0),
            "time_ms": game.moves[number].ms,
            "action": game.moves[number].action,
            "risk": judged.risk,
            "verdict": judged.verdict,
            "coach_cell": None if judged.coach_cell is None else size.xy(judged.coach_cell),
            "coach_risk": None if judged.risk is None else judged.coach_risk,
        }
        for number, judged in found.judgements.items()
    ]
    result = Result.of(game, replay.abandoned)
    return {
        "result": result,
        "luck": found.luck,
        "wasted_clicks": found.wasted,
        "moves": listed,
        "guesses": replay.guesses,
        **click_counts.as_json(game.board),
    }


def _print(replay: Replay, found: Review) -> None:
    """With no terminal to draw on, this prints the moves worth a look, and the totals."""
    game = replay.game.until(0)
    for number, move in enumerate(replay.game.moves):
        judged = found.judgements.get(number)
        if judged and judged.verdict not in (Verdict.FIRST, Verdict.SAFE):
            place = "{},{}".format(*game.level.size.xy(move.cell or 0))
            print(f"{wording.exact_time(move.ms):>8} {place:>7}  {verdicts.headline(judged)}")
            if judged.verdict == Verdict.FORCED_GUESS and not judged.fifty_fifty:
                analysis = analyse(game.position)
                for page in moves.forced_guess(analysis, move.cell or 0, judged, Budget()):
                    print(" " * 18 + in_plain_text(page.words, analysis.position))
        game.play(move)
    totals = [f"{_(verdicts.NAMES[verdict])}: {count}" for verdict, count in found.counts.items()]
    luck = ": ".join([_("Luck"), wording.chance(found.luck)])
    if replay.guesses.moves_mines:
        luck = f"{_(verdicts.MODES[replay.guesses])}. {verdicts.not_luck()}"
    counts = [click_counts.as_text(game.board)] if game.board else []
    print(*totals, luck, *counts, sep="\n", flush=True)
