"""A fighter as a round sees one: what stays the same through a fight, and what changes."""

from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from webapp.game.combat.attacks import ATTACKS, Attack, ByAttack, Element, Matchup
from webapp.game.combat.rounds.rulebook import Rulebook
from webapp.game.combat.tricks import Trick, TrickAction
from webapp.game.ids import StatusId
from webapp.game.items.definitions import Effect, EffectAction

DESPERATE = 3  # a fighter is desperate with no more than one heart in this many


class Fighter(Struct, frozen=True, dict=True):
    health: int
    power: ByAttack[int]
    mitigation: ByAttack[int]
    element: Element | None = None
    sorcery_element: Element | None = None
    effects: tuple[Effect, ...] = ()
    tricks: tuple[Trick, ...] = ()
    force: int = 100  # the percentage of its blows' damage that the difficulty lets through
    infusions: ByAttack[Element | None] = ByAttack(None, None, None)

    @cached_property
    def actions(self) -> frozenset[EffectAction]:
        """What its effects can do, so that most rounds need not look through them."""
        return frozenset(effect.do for effect in self.effects)

    @cached_property
    def timed_effects(self) -> tuple[Effect, ...]:
        return tuple(effect for effect in self.effects if effect.is_timed)

    def element_of(self, attack: Attack) -> Element | None:
        return self.sorcery_element if attack == "sorcery" else self.infusions[attack]

    def matchup(self, attack: Attack, target: Element | None, rulebook: Rulebook) -> Matchup:
        """How this attack's element meets the target's. An infused sword or shield is never the worse for it."""
        met = rulebook.matchup(self.element_of(attack), target)
        return met if attack == "sorcery" or met == "strong" else "even"

    def trick(self, action: TrickAction | None) -> Trick | None:
        return next((trick for trick in self.tricks if trick.do == action), None) if action else None

    def with_force(self, damage: int) -> int:
        """Scales a blow to the nearest heart. One that hurt at all still does."""
        return max((damage * self.force + 50) // 100, 1) if damage else 0

    def due(self, action: EffectAction, round_number: int) -> bool:
        """Whether a periodic effect with this action applies in this round."""
        return action in self.actions and any(e.do == action and e.is_due(round_number) for e in self.effects)

    def stakes_effect(self, round_number: int) -> Effect | None:
        """The effect that raises this round's stakes the most."""
        due = (effect for effect in self.effects if effect.do == "stakes" and effect.is_due(round_number))
        return max(due, key=lambda effect: effect.amount, default=None)


class FighterState(Struct, frozen=True):
    """What changes about a fighter during a fight."""

    health: int
    recent: tuple[Attack, ...] = ()  # the last two picks
    repeats: int = 0  # how often the last pick has been repeated
    stored: int = 0
    struck: bool = False
    endured: bool = False
    nerve: int = 0
    armed: TrickAction | None = None  # a trick that has yet to act
    streak: int = 0  # rounds won in a row, as far as an effect counts them
    stung: bool = False  # the last round was lost, and an effect asks
    statuses: tuple[tuple[StatusId, int], ...] = ()  # each with its rounds left, or 0 if it never wears off


def with_statuses(fighter: Fighter, state: FighterState, rulebook: Rulebook) -> Fighter:
    """The fighter with the power and mitigation that their statuses leave them."""
    if not state.statuses:
        return fighter
    held = [rulebook.statuses[name] for name, _ in state.statuses if name in rulebook.statuses]
    power = (fighter.power[a] and max(fighter.power[a] + sum(each.power[a] for each in held), 1) for a in ATTACKS)
    armour = (fighter.mitigation[a] + sum(each.mitigation[a] for each in held) for a in ATTACKS)
    return replace(fighter, power=ByAttack(*power), mitigation=ByAttack(*armour))


def without_unused_history(effects: tuple[Effect, ...], state: FighterState) -> FighterState:
    """Drops the history that the triggers of these effects never read, which leaves the solver fewer positions."""
    triggers = {effect.when for effect in effects}
    recent = state.recent if "cycle" in triggers else state.recent[-1:] if "repeat" in triggers else ()
    repeats = min(state.repeats, max((e.most for e in effects if e.when == "repeat"), default=0))
    return replace(state, recent=recent, repeats=repeats, struck=state.struck and "first-hit" in triggers)
