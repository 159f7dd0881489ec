"""Meridian's numbers, as the `rules` of its content file give them."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from webapp.game.tavern.games.meridian.pond import pond_of

Strategy = Literal["raider", "masser", "careful", "stubborn", "bold"]
STRATEGIES: tuple[Strategy, ...] = get_args(Strategy)

Count = Annotated[int, Meta(ge=0, le=30)]
Positive = Annotated[int, Meta(ge=1, le=30)]
Worth = Annotated[float, Meta(ge=0, le=10)]  # in boats


class PondPlan(Struct, frozen=True, forbid_unknown_fields=True):
    id: str  # its name is the word `pond-<id>`, and its islands are the picture `<id>`
    chart: Annotated[tuple[Annotated[str, Meta(max_length=13)], ...], Meta(max_length=9)]

    def __post_init__(self) -> None:
        pond_of(self.chart)


class Temperament(Struct, frozen=True, forbid_unknown_fields=True):
    """How a bot weighs its choices."""

    buoy: Worth  # of holding one
    greed: Annotated[float, Meta(ge=0, le=1)]  # the share of that which is left while it holds the most
    caution: Worth  # of each boat that the enemy's next strike should sink
    massing: Worth  # of joining two fleets
    thrift: Worth  # of keeping the boost
    whim: Worth  # the most that chance adds to a choice
    runs: bool  # whether it attacks meaning to retreat, and so whether it retreats from its own attack
    yields: bool  # whether it retreats from the enemy's attack


class MeridianConfig(Struct, frozen=True, forbid_unknown_fields=True):
    ponds: Annotated[tuple[PondPlan, ...], Meta(min_length=1, max_length=7)]  # from the first seat's home
    notches: Annotated[int, Meta(ge=1, le=9)]  # from the middle of a pond to either end
    turn_limit: Annotated[int, Meta(ge=1, le=200)]  # for each side
    hit_percent: Annotated[int, Meta(ge=5, le=95)]
    boost_turns: Positive
    first_boats: Positive
    fresh_boats: Positive  # that replace all of the boats of a side that loses a pond
    most_boats: Positive  # that a side can have afloat
    wave_boats: Positive
    wave_turns: Positive
    relief_turns: Count  # a side that loses a pond in fewer turns gets relief for each turn short
    relief_boats: Count
    temperaments: dict[Strategy, Temperament]

    def __post_init__(self) -> None:
        if len(self.ponds) % 2 == 0:
            raise ValueError("needs an odd number of ponds, so that one is in the middle")
        if max(self.first_boats, self.fresh_boats) > self.most_boats:
            raise ValueError("first_boats and fresh_boats cannot be more than most_boats")
        if missing := [strategy for strategy in STRATEGIES if strategy not in self.temperaments]:
            raise ValueError(f"temperaments lacks {', '.join(missing)}")
