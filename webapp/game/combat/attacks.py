"""The three attacks, and which beats which."""

from typing import Annotated, Generic, Literal, TypeVar, get_args

from msgspec import Struct

from webapp.game.ids import Id

Attack = Literal["sword", "shield", "sorcery"]
Element = Annotated[str, Id("element")]  # one of the game's own list
Matchup = Literal["strong", "weak", "immune", "even"]
Result = Literal["win", "loss", "draw"]

# Each attack beats the one before it.
ATTACKS: tuple[Attack, ...] = get_args(Attack)

T_co = TypeVar("T_co", covariant=True)


class ByAttack(Struct, Generic[T_co], frozen=True, gc=False):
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
