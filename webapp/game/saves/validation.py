"""Makes sure that a state from outside can be shown and played."""

from itertools import dropwhile
from typing import Literal

from msgspec.structs import replace

from webapp.game.combat.attacks import ATTACKS
from webapp.game.commands import Choose, Command, Continue, Enter, Pick, RunAway
from webapp.game.content import Content
from webapp.game.engine import apply
from webapp.game.ids import ids_in
from webapp.game.items.gear import name_hero
from webapp.game.saves.reconcile import reconcile
from webapp.game.state import Chest, Fight, Overlay, Reading, State
from webapp.game.turn import RefusalError, Turn
from webapp.game.views.build import view_of
from webapp.game.wilds.config import WILDS

Flaw = Literal[
    "not-a-save", "save-too-large", "save-newer", "save-damaged", "save-numbers", "save-name", "save-unplayable"
]

MAX_STACK_DEPTH, MAX_ACTORS = 50, 200
TRIAL_COMMANDS: list[Command] = [Continue(), Choose(0), RunAway(), Enter(), *map(Pick, ATTACKS)]


class FlawError(Exception):
    def __init__(self, flaw: Flaw) -> None:
        self.flaw: Flaw = flaw


def validate_state(content: Content, state: State) -> State:
    """Returns the state, repaired where it can be, or raises `FlawError`."""
    rows = (state.habits.picks, *state.habits.counts.values())
    if len(state.stack) > MAX_STACK_DEPTH or any(len(row) != len(ATTACKS) for row in rows):
        raise FlawError("save-unplayable")
    if state.stage and len(state.stage.actors) > MAX_ACTORS:
        raise FlawError("save-unplayable")
    try:
        state = _reconciled(content, state)
        # What lies under the top of the stack is met only later, so each layer is tried now.
        for height in range(len(state.stack)):
            _try_out(content, _reconciled(content, replace(state, stack=state.stack[:height])))
        _try_out(content, state)
    except Exception as error:  # the rules trust their state, so nonsense may raise anything
        raise FlawError("save-unplayable") from error
    if not _is_in_order(state):
        raise FlawError("save-unplayable")
    _repair_hero(Turn(content, state))
    state.note_copied()
    return state


def is_foreign(content: Content, state: State) -> bool:
    """Whether the save names items or maps that this content lacks."""
    ids = ids_in(state)
    items = {name for kind, name in ids if kind == "item"}
    maps = {name.partition("/")[0] for kind, name in ids if kind == "place"} - ({WILDS} if content.wilds else set())
    return not (content.items.keys() >= items and content.maps.keys() >= maps)


def _reconciled(content: Content, state: State) -> State:
    """Reconciles the state whatever content hash it claims, since a file can be edited."""
    return reconcile(content, replace(state, content=""))


def _try_out(content: Content, state: State) -> None:
    view_of(content, state)
    for command in TRIAL_COMMANDS:
        view_of(content, apply(content, state, command)[0])


def _is_in_order(state: State) -> bool:
    """Whether the screen would offer what the top of the stack waits for."""
    above_fight = list(dropwhile(lambda activity: not isinstance(activity, Fight), state.stack))[1:]
    needs_stage = isinstance(state.activity, Reading | Chest) or state.fight
    allowed = Overlay | Reading if state.fight and state.fight.is_broken_off else Overlay
    return all(isinstance(activity, allowed) for activity in above_fight) and bool(state.stage or not needs_stage)


def _repair_hero(turn: Turn) -> None:
    hero, usual = turn.state.hero, turn.content.game.hero
    try:
        name_hero(turn, "" if hero.name == usual.name else hero.name)
    except RefusalError as error:
        raise FlawError("save-name") from error
    hero.items = list(dict.fromkeys(hero.items))
    hero.perks = list(dict.fromkeys(hero.perks))
    hero.worn = {slot: item for slot, item in hero.worn.items() if item in hero.items}
    hero.dyes = {part: colour for part, colour in hero.dyes.items() if colour in usual.palettes.get(part, ())}
