"""Awards rosettes. Each is checked only by a deed that it names, or when a part of the save that it reads changes."""

from collections.abc import Callable, Iterable, Mapping
from operator import attrgetter

from webapp.game.content import Content
from webapp.game.content_cache import cached_per_content
from webapp.game.events import RosetteEarned, RoundPlayed
from webapp.game.rosettes.definitions import Rosette
from webapp.game.rosettes.fight_facts import facts_of_win, log_after
from webapp.game.rosettes.totals import SAVE_TOTALS, PlayerTotals, total
from webapp.game.state import Fight, State
from webapp.game.story.conditions import fields_read, holds
from webapp.game.turn import Situation, Turn


def award_after_command(turn: Turn, before: State) -> None:
    """Awards whatever the command that began at `before` has earned. Until a fight ends, it only logs the rounds."""
    if not turn.content.rosettes:
        return
    if isinstance(was := before.activity, Fight) and (fight := turn.state.fight):
        _follow_fight(turn, Situation(turn.content, before), was, fight)
        if not (fight.ending or fight.story):
            return
    for read, names in _watchers(turn.content):
        if read(before) != read(turn.state):
            award_proved(turn, names)


def award_proved(turn: Turn, names: Iterable[str]) -> None:
    """Awards those of these rosettes that the save proves."""
    for name in names:
        if name not in turn.state.rosettes and is_proved(turn, turn.content.rosettes[name], {}):
            _award(turn, name)


def is_proved(now: Situation, rosette: Rosette, record: PlayerTotals) -> bool:
    """Whether a rosette that needs no deed is due."""
    return rosette.deed is None and _is_ready(now, rosette, record)


def report_deed(turn: Turn, deed: str, enemy: str, facts: Mapping[str, int]) -> None:
    """Counts a deed towards each rosette that it suits. `facts` are all that `DEEDS` lists for it."""
    state = turn.state
    for name, rosette in turn.content.rosettes.items():
        suits = rosette.deed == deed and name not in state.rosettes and rosette.accepts(facts, enemy)
        if suits and _is_ready(turn, rosette, {}):
            state.tallies[name] = state.tallies.get(name, 0) + 1
            if state.tallies[name] >= rosette.times:
                _award(turn, name)


def carry_rosettes(old: State, new: State) -> None:
    """Adds one game's rosettes, and its deeds towards others, to the game that takes its place."""
    new.rosettes = list(dict.fromkeys([*new.rosettes, *old.rosettes]))
    unearned = sorted({*old.tallies, *new.tallies} - {*new.rosettes})
    new.tallies = {name: max(old.tallies.get(name, 0), new.tallies.get(name, 0)) for name in unearned}


def earned_between(content: Content, before: PlayerTotals, after: PlayerTotals) -> tuple[RosetteEarned, ...]:
    return tuple(announcement(content.rosettes[name]) for name in newly_proved(content, before, after))


def newly_proved(content: Content, before: PlayerTotals, after: PlayerTotals) -> list[str]:
    """The rosettes that a change in the player's record has earned. No save holds them, since the record lasts."""

    def proves(record: PlayerTotals, rosette: Rosette) -> bool:
        return bool(rosette.totals) and all(record.get(name, 0) >= goal for name, goal in rosette.totals.items())

    return [name for name, it in content.rosettes.items() if proves(after, it) and not proves(before, it)]


def announcement(rosette: Rosette) -> RosetteEarned:
    return RosetteEarned(name=rosette.name, art=rosette.art, colour=rosette.colour)


def _is_ready(now: Situation, rosette: Rosette, record: PlayerTotals) -> bool:
    return holds(now, rosette.when) and all(total(now, name, record) >= n for name, n in rosette.totals.items())


def _award(turn: Turn, name: str) -> None:
    turn.state.rosettes.append(name)
    turn.state.tallies.pop(name, None)
    turn.emit(announcement(turn.content.rosettes[name]))


def _follow_fight(turn: Turn, before: Situation, was: Fight, fight: Fight) -> None:
    if played := next((event for event in turn.events if isinstance(event, RoundPlayed)), None):
        fight.log = log_after(before, was, played)
        if fight.log and fight.ending == "won":
            report_deed(turn, "win", fight.enemy, facts_of_win(before, was, played, fight.log))


@cached_per_content
def _watchers(content: Content) -> list[tuple[Callable[[State], object], list[str]]]:
    """For each field of the save that can prove a rosette, its getter and those rosettes."""
    readers: dict[str, list[str]] = {}
    for name, rosette in content.rosettes.items():
        counted = (SAVE_TOTALS[key].reads for key in rosette.totals if key in SAVE_TOTALS)
        for field in () if rosette.deed else sorted({*fields_read(rosette.when), *counted}):
            readers.setdefault(field, []).append(name)
    return [(attrgetter(field), names) for field, names in readers.items()]
