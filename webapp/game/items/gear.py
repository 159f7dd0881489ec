"""What the hero wears and is called."""

import regex

from webapp.game.combat.attacks import ATTACKS
from webapp.game.events import Sounded
from webapp.game.state import LevelUp, Loot, Shopping
from webapp.game.turn import RefusalError, Turn, require
from webapp.game.vocabulary import Slot

LONGEST_NAME = 20  # letters as a reader counts them
# One letter can be a long run of code points; the longest emoji has ten.
_NAME = regex.compile(rf"(?=[^\p{{Cc}}\p{{Cs}}\p{{Zl}}\p{{Zp}}]{{1,{LONGEST_NAME * 10}}}\Z)\X{{1,{LONGEST_NAME}}}")
# Unseen, and often pasted with a name. They would undo its isolation from the words round it.
_DIRECTION_CONTROLS = regex.compile(r"\p{Bidi_Control}")


def _require_bag_access(turn: Turn) -> None:
    require(isinstance(turn.state.activity, Loot | LevelUp | Shopping | None), "not-now")


def equip(turn: Turn, item_id: str) -> None:
    _require_bag_access(turn)
    item = turn.content.items.get(item_id)
    if item is None or item.slot is None or item_id not in turn.state.hero.items:
        raise RefusalError("not-yours")
    require(turn.level >= item.level, "too-low")
    turn.state.hero.worn[item.slot] = item_id
    turn.emit(Sounded(sound="equip"))


def unequip(turn: Turn, slot: Slot) -> None:
    """Empties a slot. An attack's item can only be swapped, so the hero is never left unable to win."""
    _require_bag_access(turn)
    require(slot not in ATTACKS and slot in turn.state.hero.worn, "not-now")
    del turn.state.hero.worn[slot]
    turn.emit(Sounded(sound="equip"))


def dye(turn: Turn, part: str, colour: str) -> None:
    require(colour in turn.content.game.hero.palettes.get(part, ()), "not-yours")
    turn.state.hero.dyes[part] = colour


def is_name(name: str) -> bool:
    return _NAME.fullmatch(name) is not None


def cleaned_name(typed: str) -> str:
    """A name as it is kept, which may be empty. Raises `RefusalError`."""
    name = _DIRECTION_CONTROLS.sub("", typed).strip()
    require(not name or is_name(name), "bad-name")
    return name


def name_hero(turn: Turn, typed: str) -> None:
    turn.state.hero.name = cleaned_name(typed) or turn.content.game.hero.name
