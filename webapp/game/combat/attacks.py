"""The three attacks and four elements, and which beats which."""

from typing import Generic, Literal, TypeVar, get_args

from msgspec import Struct

Attack = Literal["sword", "shield", "sorcery"]
Element = Literal["water", "fire", "air", "earth"]
Matchup = Literal["strong", "weak", "immune", "even"]
Result = Literal["win", "loss", "draw"]

# Each attack beats the one before it, and each element the one after it.
ATTACKS: tuple[Attack, ...] = get_args(Attack)
ELEMENTS: tuple[Element, ...] = get_args(Element)

T_co = TypeVar("T_co", covariant=True)


class ByAttack(Struct, Generic[T_co], frozen=True):
    sword: T_co
    shield: T_co
    sorcery: T_co

    def __getitem__(self, attack: Attack) -> T_co:
        return self.sword if attack == "sword" else self.shield if attack == "shield" else self.sorcery

    def values(self) -> tuple[T_co, T_co, T_co]:
        return self.sword, self.shield, self.sorcery


NOTHING = ByAttack(0, 0, 0)


def shifted(attack: Attack, places: int) -> Attack:
    return ATTACKS[(ATTACKS.index(attack) + places) % len(ATTACKS)]


def counter(attack: Attack) -> Attack:
    """The attack that beats this one."""
    return shifted(attack, 1)


def beaten_by(attack: Attack, *, reversed_triangle: bool = False) -> Attack:
    """The attack that this one beats."""
    return shifted(attack, 1 if reversed_triangle else -1)


def result_of(mine: Attack, theirs: Attack, *, reversed_triangle: bool = False) -> Result:
    if mine == theirs:
        return "draw"
    return "win" if (mine == counter(theirs)) != reversed_triangle else "loss"


def matchup(sorcery: Element | None, target: Element | None) -> Matchup:
    if sorcery is None or target is None:
        return "even"
    by_distance: tuple[Matchup, ...] = ("immune", "strong", "even", "weak")
    return by_distance[(ELEMENTS.index(target) - ELEMENTS.index(sorcery)) % len(ELEMENTS)]
