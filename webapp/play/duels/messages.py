"""The socket messages of duels. See docs/designers/duels.md."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from webapp.game.combat.attacks import Attack
from webapp.game.duels.vocabulary import Cause, DuelKind, Notice
from webapp.game.events import Event, Who
from webapp.game.views.types import ItemView, Look, View, WireStruct
from webapp.game.vocabulary import Gesture

DuelToken = Annotated[str, Meta(pattern=r"^[\w-]{1,32}\Z")]
DuelRefusal = Literal["malformed", "too-fast", "crowded", "trouble", "not-now", "busy", "no-challenge", "own-challenge"]


class BaseDuelCommand(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Search(BaseDuelCommand, tag="search", frozen=True):
    on: bool


class Reply(BaseDuelCommand, tag="reply", frozen=True):
    offer: DuelToken
    accept: bool


class DuelPick(BaseDuelCommand, tag="pick", frozen=True):
    duel: DuelToken
    round: int
    attack: Attack


class Forfeit(BaseDuelCommand, tag="run", frozen=True):
    duel: DuelToken


class Emote(BaseDuelCommand, tag="emote", frozen=True):
    duel: DuelToken
    index: int


class Dismiss(BaseDuelCommand, tag="dismiss", frozen=True):
    """Clears a notice or a finished duel."""


class Spar(BaseDuelCommand, tag="spar", frozen=True):
    pass


class Challenge(BaseDuelCommand, tag="challenge", frozen=True):
    """Asks for a link to send to a friend."""


class Peek(BaseDuelCommand, tag="peek", frozen=True):
    """Asks whose link this is, and changes nothing."""

    code: DuelToken


class Join(BaseDuelCommand, tag="join", frozen=True):
    code: DuelToken


class Cancel(BaseDuelCommand, tag="cancel", frozen=True):
    """Stops waiting for a link's maker."""


LobbyCommand = Search | Reply | Dismiss | Spar | Challenge | Join | Cancel
MatchCommand = DuelPick | Forfeit | Emote
DuelCommand = LobbyCommand | MatchCommand | Peek


class RivalView(WireStruct, frozen=True):
    name: str
    level: int
    look: Look
    rating: int | None = None  # once they have fought a rated duel


class OfferView(WireStruct, frozen=True):
    id: str
    kind: DuelKind
    rival: RivalView
    ms: int  # left to answer in
    full_ms: int
    accepted: bool = False


class Emoted(WireStruct, frozen=True):
    who: Who
    number: int  # counts their emotes, so that a repeat shows
    text: str
    gesture: Gesture


class DuelResult(WireStruct, frozen=True):
    outcome: Literal["won", "lost", "void"]
    cause: Cause  # what happened to the loser, or to both
    coins: int = 0
    rating: int | None = None  # afterwards
    change: int = 0
    items: tuple[ItemView, ...] = ()
    replay: str | None = None  # a path


class DuelView(WireStruct, frozen=True):
    id: str
    kind: DuelKind
    version: int  # of `view`
    view: View
    events: tuple[Event, ...]  # from `version - 1` to `version`
    ms: int  # left to pick in; more than `full_ms` while the last round is performed
    full_ms: int
    beat_ms: int
    emotes: tuple[str, ...]
    missed: tuple[int, int]  # timers in a row: the hero's, then the foe's
    picked: Attack | None = None
    foe_picked: bool = False
    foe_away: bool = False
    emoted: tuple[Emoted, ...] = ()  # the latest of each side
    result: DuelResult | None = None
    kept_files: dict[str, str] = field(default_factory=dict)  # hashes of its art and sound that have since been edited


class DuelRecord(WireStruct, frozen=True):
    rating: int
    wins: int
    losses: int


class DuelStatus(WireStruct, frozen=True):
    """All that a tab knows about duels. Each replaces the last."""

    open: bool = False  # the switch shows
    banner: str = ""  # gear art for the `pack` grip, while searching
    searching: bool = False
    others: int = 0  # who are searching
    spar_ms: int | None = None  # until a sparring partner is offered
    record: DuelRecord | None = None
    challenge: str | None = None  # the path of the player's own link
    invitation: RivalView | None = None  # the maker of the link that was peeked at
    awaiting: RivalView | None = None  # the maker of the link that was joined, who is away or busy
    offer: OfferView | None = None
    duel: DuelView | None = None
    notice: Notice | None = None
    refused: DuelRefusal | None = None
