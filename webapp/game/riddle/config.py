"""riddle.json, and the riddle of one day."""

from msgspec import Struct

from webapp.game.combat.enemies import Cue, Quirk


class Weekday(Struct, frozen=True):
    name: str  # of its difficulty
    hint: str
    colours: dict[str, str] = {}


class RiddleConfig(Struct, frozen=True):
    stranger: str
    stage: str
    tune: str
    kit: tuple[str, ...]
    week: tuple[Weekday, ...]  # from Monday
    hearts: int = 8
    health: int = 14
    rounds: int = 40
    quips: dict[Cue, tuple[str, ...]] = {}


class Riddle(Struct, frozen=True, omit_defaults=True):
    """All that decides how one day's fight goes. These are stored, so a change must still read old ones."""

    rule: Quirk
    seed: int  # for an opening pick that the rule leaves open
    hearts: int  # the hero's
    health: int  # the stranger's
    rounds: int  # after which the stranger leaves
