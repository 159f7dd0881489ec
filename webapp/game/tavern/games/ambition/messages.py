"""Ambition's moves, events and view."""

from webapp.game.tavern.games.ambition.config import AmbitionSlope
from webapp.game.tavern.games.ambition.vocabulary import Card, Deed, Duty, Offer, Phrase, Reply, Way
from webapp.game.views.base_types import WireStruct


class AmbitionPlay(WireStruct, frozen=True, tag="play"):
    """Chooses this turn's card in secret. It can be changed until the last player has chosen."""

    card: Card
    way: Way
    target: int | None = None


class AmbitionSay(WireStruct, frozen=True, tag="say"):
    phrase: Phrase
    to: int | None = None  # None for a phrase that is put to the whole table


class AmbitionAnswer(WireStruct, frozen=True, tag="answer"):
    to: int
    offer: Offer
    reply: Reply


Move = AmbitionPlay | AmbitionSay | AmbitionAnswer


class AmbitionOffer(WireStruct, frozen=True):
    """An offer that waits for its answer. It lapses with the turn."""

    by: int
    to: int
    kind: Offer
    turns: int  # that its promises would last
    victim: int | None = None  # of a plot


class AmbitionPromise(WireStruct, frozen=True):
    by: int
    to: int
    duty: Duty
    until: int  # its last turn
    victim: int | None = None


class AmbitionVerdict(WireStruct, frozen=True):
    """A promise kept or broken. The same promise made to several players counts once."""

    turn: int
    by: int
    to: tuple[int, ...]
    duty: Duty
    kept: bool


class AmbitionOutcome(WireStruct, frozen=True):
    """One player's part in a turn: their card, and where all the cards and then the slope took them."""

    seat: int
    play: AmbitionPlay
    steps: int  # that the card gave its target, or else its player
    spoilt_by: tuple[int, ...]  # the others who grabbed, if it was a Quandary
    start: int
    landed: int
    end: int


class AmbitionTurn(WireStruct, frozen=True, tag="turn"):
    turn: int
    outcomes: tuple[AmbitionOutcome, ...]
    verdicts: tuple[AmbitionVerdict, ...]


class AmbitionSaid(WireStruct, frozen=True, tag="said"):
    seat: int
    phrase: Phrase
    to: int | None = None
    victim: int | None = None


class AmbitionAnswered(WireStruct, frozen=True, tag="answered"):
    offer: AmbitionOffer
    reply: Reply


class AmbitionRecord(WireStruct, frozen=True):
    """What the whole table has seen a player do."""

    kept: int = 0
    broken: int = 0
    helps: int = 0
    hurts: int = 0
    grabs: int = 0


class AmbitionMemory(WireStruct, frozen=True):
    by: int
    to: int
    deed: Deed
    times: int
    turn: int  # of the latest


class AmbitionRacer(WireStruct, frozen=True):
    space: int
    record: AmbitionRecord
    ready: bool = False
    addressed: bool = False  # by any phrase, this turn
    home_on: int | None = None  # the turn
    place: int | None = None  # shared by those who got home together


class AmbitionOption(WireStruct, frozen=True):
    """A legal play, and what it would do."""

    play: AmbitionPlay
    steps: int
    spoilt_steps: int | None = None  # of a Quandary, if another is grabbed
    keeps: bool = False  # does what its player has promised to do
    breaks: bool = False  # a promise, this very turn


class AmbitionOpening(WireStruct, frozen=True):
    """A phrase that may be said now."""

    phrase: Phrase
    to: tuple[int, ...]
    to_all: bool = False  # or else to one of them
    turns: int | None = None
    victim: int | None = None


class AmbitionView(WireStruct, frozen=True):
    seat: int
    turn: int
    turns: int
    goal: int
    slopes: tuple[AmbitionSlope, ...]
    racers: tuple[AmbitionRacer, ...]
    hand: tuple[Card, ...]
    options: tuple[AmbitionOption, ...]
    openings: tuple[AmbitionOpening, ...]
    offers: tuple[AmbitionOffer, ...]
    promises: tuple[AmbitionPromise, ...]
    memories: tuple[AmbitionMemory, ...]  # of what this seat did, and had done to it
    choice: AmbitionPlay | None = None
    reconsider: bool = False  # a deal was struck or a remark made since the choice
    last: AmbitionTurn | None = None
    betrayals: tuple[AmbitionVerdict, ...] = ()  # all of them, once the game is over
    over: bool = False
