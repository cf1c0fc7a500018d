"""What is said about a finished game. It leads with plain words, and explains each measure."""

from collections.abc import Callable
from typing import NamedTuple

from textual.content import Content

from fiorito import wording
from fiorito.analysis.grading.grade import Grading
from fiorito.controller.controller import Controller
from fiorito.game.category import Category
from fiorito.game.daily import is_late
from fiorito.game.level import Grade
from fiorito.game.metrics import Score
from fiorito.game.setup import Setup
from fiorito.language import N_, _, ngettext
from fiorito.storage import ranks, records
from fiorito.storage.ranks import OtherRecord, Rank
from fiorito.wording import grades

_LATEST = 20
_RECORDS = {
    OtherRecord.NO_FLAGS: N_("Your best time with no flags!"),
    OtherRecord.EFFICIENCY: N_("Your best efficiency!"),
}


class LateNews:
    """What takes a moment to find out: the place in the club, and the grade if that is news."""

    def __init__(self) -> None:
        self.place, self._grade = Content(), ""
        self.on_change: Callable[[Content], object] = bool

    @property
    def lines(self) -> Content:
        return Content("\n").join(filter(None, [self.place, Content(self._grade)]))

    def take_place(self, sentence: str) -> None:
        self.place = Content.styled(sentence, "bold $primary")
        self.on_change(self.lines)

    def take_grade(self, grading: Grading | None) -> None:
        is_news = grading and grading.grade in (Grade.HARD, Grade.EVIL)
        self._grade = grades.sentence(grading) if grading and is_news else ""
        self.on_change(self.lines)


class Outcome(NamedTuple):
    setup: Setup
    score: Score
    progress: float
    lost: bool
    by_coach: bool
    own_losses: int
    assisted: bool
    rank: Rank | None
    records_broken: list[OtherRecord]
    best_times: list[int]
    latest_times: list[int]
    news: LateNews
    forgiven: bool
    paused: bool
    best_run: int

    @classmethod
    def of(cls, controller: Controller, by_coach: bool) -> "Outcome":
        game, setup, player = controller.game, controller.setup, controller.player
        database, id, rank = player.history.database, player.autosave.id, None
        best, latest = list[int](), list[int]()
        broken = list[OtherRecord]()
        category, competing = Category.of(setup), player.settings.competition
        if id and not (game.assisted or setup.practice):
            if competing or not game.fatal:
                best, latest = records.winning_times(database, category, _LATEST)
            if not game.fatal:
                rank, broken = ranks.rank(database, id), ranks.broken_by(database, category, id)
        best_run = records.best_run(records.standings(database, category)) if competing else 0
        losses, lost = game.losses - setup.coach_lost, bool(game.fatal)
        figures = Score.of(game), game.progress, lost, by_coach, losses, game.assisted
        return cls(
            setup,
            *figures,
            rank,
            broken,
            best,
            latest,
            LateNews(),
            controller.won_by_forgiven_guess,
            controller.live.was_paused,
            best_run,
        )


def title(outcome: Outcome, glyph: str) -> Content:
    titles = (_("You won"), _("You lost"))
    if outcome.by_coach:
        titles = (_("The coach won"), _("The coach lost"))
    colour = "$error" if outcome.lost else "$success"
    return Content.styled(f"{glyph} {titles[outcome.lost]}", f"bold {colour}")


def story_of_win(outcome: Outcome) -> str:
    forgiven = _("The last guess was forced, so it was forgiven.") if outcome.forgiven else ""
    # The best time of all is plainly the best with no flags too.
    best_of_all = outcome.rank and outcome.rank.place == 1
    broken = [
        _(_RECORDS[record])
        for record in outcome.records_broken
        if not (best_of_all and record == OtherRecord.NO_FLAGS)
    ]
    paused = _("It is marked as paused.") if outcome.rank and outcome.paused else ""
    return " ".join(filter(None, [_standing(outcome), *broken, paused, forgiven]))


def _standing(outcome: Outcome) -> str:
    ms, best = outcome.score.time_ms, outcome.best_times
    place, wins = outcome.rank or (None, None)
    if place == 1 and best[1:]:
        message = _("Your best time, by {margin} seconds!")
        if not (margin := _margin(best[1], ms)):
            message = _("Your best time, by less than a hundredth of a second!")
        return message.format(margin=margin)
    if place == 1:
        return _("Your first win on this level!")
    if best and not _margin(ms, best[0]):
        return _("That ties your best time!")
    if best:
        message = _("That is {margin} seconds behind your best.")
        if place:
            message = _("Number {place} of your {wins} wins, {margin} seconds behind your best.")
        return message.format(place=place, wins=wins, margin=_margin(ms, best[0]))
    if outcome.own_losses and not outcome.by_coach:
        return _("You stepped on a flower on the way, and undid it. This game sets no record.")
    if outcome.by_coach or outcome.setup.coach_lost:
        return _("This game sets no record.")
    return ""


def _margin(slower_ms: int, faster_ms: int) -> str:
    """The seconds between two times as they are shown, or nothing if they read the same."""
    hundredths = slower_ms // 10 - faster_ms // 10
    return wording.figure(hundredths / 100) if hundredths else ""


def measures(score: Score) -> list[tuple[str, str, str]]:
    """Lists each measure as its name, its value and what it means."""
    clicks = ngettext("{count} click made", "{count} clicks made", score.clicks)
    return [
        (
            "3BV",
            wording.share_of_3bv(score.solved, score.bbbv),
            ngettext("click needed", "clicks needed", score.bbbv),
        ),
        ("3BV/s", wording.figure(score.speed), _("your speed")),
        (
            _("Efficiency"),
            wording.figure(score.efficiency, ".0%"),
            clicks.format(count=score.clicks),
        ),
    ]


def measures_in_a_line(score: Score) -> Content:
    return Content("  ").join(
        Content.assemble(
            f"{name}\xa0", (value, "bold"), (f" ({meaning})".replace(" ", "\xa0"), "$muted")
        )
        for name, value, meaning in measures(score)
    )


def for_competition(outcome: Outcome) -> Content:
    """Gives the bare figures, which are the same after a loss as after a win."""
    score = outcome.score
    figures = {
        _("Time"): wording.exact_time(score.time_ms),
        "3BV": f"{score.solved}/{score.bbbv}",
        "3BV/s": wording.figure(score.speed),
        _("Efficiency"): wording.figure(score.efficiency, ".0%"),
        _("Estimated"): wording.exact_time(_estimate(score)) if score.solved else "–",
        **{name: mean for name, mean in wording.means(outcome.latest_times).items() if mean != "–"},
    }
    if outcome.best_run:
        most = _("Most wins in {count} games").format(count=records.RECENT_GAMES)
        figures[most] = str(outcome.best_run)
    pairs = [
        Content.assemble((f"{name} ".replace(" ", "\xa0"), "$muted"), (value, "bold"))
        for name, value in figures.items()
    ]
    return Content("  ").join([Content.styled("NF", "bold $accent")] * (not score.right) + pairs)


def _estimate(score: Score) -> int:
    return score.time_ms * score.bbbv // score.solved


def how_far(outcome: Outcome) -> str:
    score, share = outcome.score, f"{int(100 * outcome.progress)}%"
    if not (score.solved and score.time_ms):
        return _("You cleared {share} of the field.").format(share=share)
    time = wording.clock(_estimate(score))
    message = _("You cleared {share} of the field. At that pace, a win would take {time}.")
    return message.format(share=share, time=time)


def text_to_share(outcome: Outcome) -> str:
    """It names no cell and no seed, so it gives no board away."""
    setup, level = outcome.setup, wording.level_title(outcome.setup)
    guesses = wording.guess_tag(setup.level, setup.rules.guesses)
    notes = {
        _("daily {day}").format(day=setup.day): bool(setup.day),
        _("club"): setup.club,
        guesses: bool(guesses) and not setup.day,
        _("late") if is_late(setup) else _("practice"): setup.practice,
        _("assisted"): outcome.assisted,
        _("paused"): outcome.paused,
    }
    level = ", ".join([level, *filter(notes.get, notes)])
    message = _("I cleared Prato Fiorito ({level}) in {time}.")
    return message.format(level=level, time=wording.exact_time(outcome.score.time_ms))
