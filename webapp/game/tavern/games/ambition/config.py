"""The numbers of Ambition, which are the `rules` of its content file."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from webapp.game.tavern.games.ambition.vocabulary import Card, Deed, Offer, Phrase

Character = Literal["forgiving", "grudging", "flattering", "calm"]

Count = Annotated[int, Meta(ge=1, le=200)]
Steps = Annotated[int, Meta(ge=-100, le=100)]
Share = Annotated[float, Meta(ge=0, le=1)]
Feeling = Annotated[float, Meta(ge=-1, le=1)]
Weight = Annotated[int, Meta(ge=0, le=100)]


class Payoff(Struct, frozen=True, forbid_unknown_fields=True):
    """The spaces that a card moves someone, played each way."""

    good: Steps
    me: Steps


class Payoffs(Struct, frozen=True, forbid_unknown_fields=True):
    quandary: Payoff
    spoilt_quandary: Payoff  # when another Quandary is All For Me
    help: Payoff
    hurt: Payoff


class AmbitionSlope(Struct, frozen=True, forbid_unknown_fields=True):
    """A stretch of the path that moves whoever ends a turn on it."""

    first: Count
    last: Count
    steps: Steps


class Temperament(Struct, frozen=True, forbid_unknown_fields=True):
    """How a regular treats others. Their care for a player runs from -1 to 1, and weighs that player's spaces."""

    kindness: Feeling  # care for a stranger
    feelings: dict[Deed, Feeling]  # what each deed adds to it
    memory: Share  # of a wrong, that is left a turn later
    gratitude: Share  # the same, of anything else
    mercy: Share  # of the wrongs, that a first apology wipes out
    fairness: Share  # of their own wrongs to a player, that they set against that player's
    hearsay: Share  # care lost for each promise that a player has broken to anyone, beyond those they kept
    scruples: Annotated[float, Meta(ge=0, le=20)]  # spaces that they would give up rather than wrong anyone
    envy: Share  # care lost for a player who is the whole path ahead
    talk: Share  # of turns, in which they think of speaking
    habits: dict[Phrase, Weight]  # how often they choose each phrase
    cheats_from: Count | None = None  # the space from which promises mean nothing to them


class AmbitionConfig(Struct, frozen=True, forbid_unknown_fields=True):
    goal: Annotated[int, Meta(ge=10, le=200)]
    turns: Count
    hand: Annotated[int, Meta(ge=1, le=4)]
    deck: dict[Card, Weight]
    payoffs: Payoffs
    slopes: tuple[AmbitionSlope, ...]
    phrases_a_turn: Annotated[int, Meta(ge=1, le=5)]
    promise_turns: dict[Offer, Count]  # counting the turn of the deal
    temperaments: dict[Character, Temperament]

    def __post_init__(self) -> None:
        if not any(self.deck.values()):
            raise ValueError("`deck` needs a card with a weight above 0")
        if missing := set(get_args(Offer)) - set(self.promise_turns):
            raise ValueError(f"`promise_turns` lacks {', '.join(sorted(missing))}")
        if missing := set(get_args(Character)) - set(self.temperaments):
            raise ValueError(f"`temperaments` lacks {', '.join(sorted(missing))}")
        for slope in self.slopes:
            if not slope.first <= slope.last < self.goal - max(slope.steps, 0):
                raise ValueError("a slope must run from `first` up to `last`, and carry nobody to the `goal`")
