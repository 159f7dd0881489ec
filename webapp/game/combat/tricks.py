"""The definition of a trick, which a fighter spends full Nerve on. Their rules are in `rounds/` and `rules.py`."""

from typing import Literal

from msgspec import Struct

TrickAction = Literal["peek", "brace", "double", "heal", "shove", "sharpen"]

FULL_NERVE = 3
USUAL_AMOUNTS: dict[TrickAction, int] = {"brace": 50, "double": 2, "heal": 2, "sharpen": 1}
INSTANT: tuple[TrickAction, ...] = ("peek", "heal")  # the others stay armed until they act
ONE_ROUND: tuple[TrickAction, ...] = ("double", "shove")


class Trick(Struct, frozen=True):
    name: str
    do: TrickAction
    about: str = ""
    amount: int = 0  # hearts; a percentage for `brace`; a multiplier for `double`
    level: int = 1  # that the hero needs
    gear: tuple[str, ...] = ()  # the hero needs to wear one of these, if there are any
