"""How an enemy picks. Nothing here can see the pick that it will be answering."""

from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from webapp.game.combat.attacks import ATTACKS, Attack, Result, counter, shifted
from webapp.game.combat.enemies import Enemy, Quirk, QuirkCondition, Stance
from webapp.game.content import Tuning
from webapp.game.vocabulary import ShortHabit

Odds = tuple[float, ...]  # in the order of ATTACKS, summing to 1
EVEN: Odds = (1 / 3, 1 / 3, 1 / 3)


class LastRound(Struct, frozen=True):
    hero: Attack
    foe: Attack
    result: Result  # for the hero
    beat: int = 0  # how far the foe now is through its pattern, or its turns
    knocks: int = 0  # rounds that it has lost since it last forgot its place
    earlier: tuple[Attack, ...] = ()  # the hero's picks before this one, oldest first, if any rule reads them


def advance_pattern(stance: Stance, before: LastRound | None, last: LastRound) -> LastRound:
    """Returns `last` with the enemy's place in its pattern moved on, or reset if it has lost too often."""
    if not stance.quirk or not (stance.quirk.pattern or stance.quirk.when or stance.quirk.otherwise):
        return last
    beat, knocks = (before.beat, before.knocks) if before else (0, 0)
    knocks += bool(stance.quirk.forgets) and last.result == "win"
    if knocks == stance.quirk.forgets:
        return last
    return replace(last, beat=(beat + 1) % stance.quirk.period, knocks=knocks)


def shares(weights: tuple[float, ...]) -> Odds:
    return tuple(weight / sum(weights) for weight in weights)


def always(attack: Attack) -> Odds:
    return tuple(float(attack == other) for other in ATTACKS)


def blend(usual: Odds, other: Odds, percent: int) -> Odds:
    return tuple(a + (b - a) * percent / 100 for a, b in zip(usual, other, strict=True))


def is_hurt(enemy: Enemy, health: int) -> bool:
    return health * 2 <= enemy.health


def condition_holds(condition: QuirkCondition, last: LastRound | None, hurt: bool) -> bool:
    if last is None:
        return condition == "hurt" and hurt
    match condition:
        case "won":
            return last.result == "loss"
        case "lost":
            return last.result == "win"
        case "drew":
            return last.result == "draw"
        case "hero-sword" | "hero-shield" | "hero-sorcery":
            return condition == f"hero-{last.hero}"
        case "own-sword" | "own-shield" | "own-sorcery":
            return condition == f"own-{last.foe}"
        case "hero-repeated":
            return last.earlier[-1:] == (last.hero,)
        case "hurt":
            return hurt
        case "even-round":
            return last.beat % 2 == 1
        case "third-round":
            return last.beat % 3 == 2
        case _:
            assert_never(condition)


def quirk_odds(quirk: Quirk, last: LastRound | None, hurt: bool) -> Odds | None:
    """The odds that the quirk alone gives, or None if none of its rules applies this round."""
    for rule in (quirk, *quirk.otherwise):
        if (not rule.when or condition_holds(rule.when, last, hurt)) and (found := _kind_odds(rule, last, hurt)):
            return shares(tuple(not chance for chance in found)) if rule.never else found
    return None


def _kind_odds(quirk: Quirk, last: LastRound | None, hurt: bool) -> Odds | None:
    if quirk.kind == "hurt":
        return shares(quirk.weights.values()) if hurt and quirk.weights else None
    if quirk.kind == "pattern":
        return always(quirk.pattern[last.beat % len(quirk.pattern) if last else 0])
    if last is None:
        return None
    match quirk.kind:
        case "repeat":
            return always(last.foe)
        case "cycle":
            return always(counter(last.foe))
        case "backwards":
            return always(shifted(last.foe, -1))
        case "copy":
            return always(last.hero)
        case "echo":
            return always(last.earlier[-1]) if last.earlier else None
        case "contrary":
            return always(shifted(last.hero, -1))
        case "third":
            unused = [attack for attack in ATTACKS if attack not in (last.hero, last.foe)]
            return always(unused[0]) if len(unused) == 1 else None
        case "grudge":
            return always(last.foe if last.result == "win" else counter(last.foe))
        case "counter":
            return always(counter(last.hero))
        case "stubborn":
            return always(counter(last.hero) if last.result == "win" else last.foe)
        case "fickle":
            return shares(tuple(attack != last.foe for attack in ATTACKS))
        case _:
            assert_never(quirk.kind)


def spot_habit(stance: Stance, last: LastRound | None) -> tuple[ShortHabit, Attack] | None:
    """The habit that the enemy sees in the hero's last picks, and the pick that would keep to it."""
    if not (stance.spots and last and last.earlier):
        return None
    found: tuple[ShortHabit, Attack]
    match (*last.earlier[-2:], last.hero):
        case (*_, second, third) if second == third:
            found = "repeats", third
        case (first, second, third) if first == third:
            found = "alternates", second
        case (first, second, _) if first != second:
            found = "cycles", first
        case _:
            return None
    return found if found[0] in stance.spots.habits else None


def odds(
    stance: Stance, last: LastRound | None, hurt: bool, expected: Attack | None, answer: Attack | None = None
) -> Odds:
    """The chance of each attack, given the pick that the player's habits suggest and its answer to a spotted habit."""
    chances = shares(stance.weights.values())
    if stance.spots and answer:
        return blend(chances, always(answer), stance.spots.strength)
    if stance.quirk and (quirky := quirk_odds(stance.quirk, last, hurt)):
        chances = blend(chances, quirky, stance.quirk.strength)
    return blend(chances, always(counter(expected)), stance.adapts) if expected else chances


def shows_quirk(stance: Stance, last: LastRound | None, hurt: bool, pick: Attack) -> bool:
    quirky = quirk_odds(stance.quirk, last, hurt) if stance.quirk else None
    return quirky is not None and quirky[ATTACKS.index(pick)] == max(quirky)


def tell_chance(enemy: Enemy, stance: Stance, losses: int, tuning: Tuning, extra: int = 0) -> int:
    """The percentage chance of a tell. It rises each time that a boss beats the player."""
    pity = losses * tuning.pity_tells if enemy.boss else 0
    return max(stance.tells, min(stance.tells + pity + extra, tuning.most_tells))
