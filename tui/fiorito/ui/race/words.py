"""The words of a race's screen, before it, during it and after it."""

from textual.content import Content

from fiorito import wording
from fiorito.controller.racing.ghost_race import GhostRace
from fiorito.controller.racing.hosted_race import HostedRace
from fiorito.controller.racing.race import Phase, Race, Racer
from fiorito.game.category import Result
from fiorito.language import _
from fiorito.ui.parts.notice import naming
from fiorito.wording import races

_WARNING_MS = 30_000


def title(race: Race) -> str:
    level = race.setup.level
    grade = wording.guess_tag(level, race.setup.rules.guesses) if level.grade else ""
    round = _("round {number}").format(number=race.round) * (race.round > 1)
    name = _("Race {code}").format(code=race.code) if isinstance(race, HostedRace) else _("Race")
    return " · ".join(filter(None, [name, wording.level_title(race.setup), grade, round]))


def gathering(race: HostedRace, start_key: str) -> Content:
    base, code = race.player.link_base, Content.styled(race.code, "bold $accent")
    invitation = naming(_("Friends find this race under Today, or join by its code: {key}"), "")
    lines = [invitation + code]
    if base:
        lines.append(Content.styled(f"{base}?race={race.code}", "bold"))
    lines.append(Content(races.rule(race.sudden_death)))
    if race.only_watches:
        return Content("\n").join(lines)
    start = naming(_("Press {key} when everyone is here."), start_key)
    waiting = Content(_("{name} will start it.").format(name=race.starter))
    return Content("\n").join([*lines, waiting if race.starter else start])


def counting_down(race: Race) -> str:
    rule = races.rule(race.sudden_death)
    if isinstance(race, GhostRace):
        return f"{races.about_ghost(race.ghost, race.setup.level.safe_cells)} {rule}"
    return rule


def hurry(race: HostedRace) -> str:
    if (ms := race.ms_of_grace) is None or ms > _WARNING_MS:
        return ""
    return _("The race has a winner. Open a cell soon, or the round ends without you.")


def standing(race: Race, racers: list[Racer]) -> Content:
    """Says how the player did, or for an onlooker who won, and then gives the score."""
    places = sorted((one for one in racers if one.result), key=lambda one: one.order)
    own, said = next((one for one in places if one.is_own), None), ""
    if race.phase != Phase.OVER:
        said = _("The others are still racing.") if own else _("The race is on.")
        if not own and any(one.is_own for one in racers):
            said += " " + _("You are in the next round.")
    elif not places or places[0].result != Result.WON:
        said = _("Nobody cleared the field.")
    elif own and own.order == places[0].order:
        said = _("You won the race!")
    else:
        said = _("{name} won the race.").format(name=places[0].name)
    if own and own.result == Result.WON:
        said += " " + _("Your time is {time}.").format(time=wording.exact_time(own.time_ms))
    elif own and own.result == Result.LOST:
        said = _("A flower put you out.") + f" {said}"
    lines = [Content.styled(said, "bold")]
    if race.round > 1:
        leaders = sorted(racers, key=lambda one: -one.wins)
        shown = [one for at, one in enumerate(leaders) if at < 4 or one.is_own]
        score = ", ".join(f"{one.name}\xa0{one.wins}" for one in shown)
        lines.append(Content(_("Rounds won: {score}").format(score=score)))
    return Content("\n").join(lines)
