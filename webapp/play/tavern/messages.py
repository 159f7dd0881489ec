"""What the tavern's page and the server say to each other. See docs/contributors/protocol.md."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from webapp.game.events import RosetteEarned
from webapp.game.story.speech import Voice
from webapp.game.tavern.config import HelpPage
from webapp.game.views.base_types import Look, WireStruct
from webapp.game.vocabulary import Reason

LONGEST_CHAT = 200  # characters

TablePhase = Literal["gathering", "playing", "over"]
_Id = Annotated[str, Meta(max_length=64)]


class _Command(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class LookAtRoom(_Command, tag="room", frozen=True):
    pass


class SitDown(_Command, tag="sit", frozen=True):
    game: _Id
    invite: bool = False  # the table waits for friends
    seat: int = 0
    regulars: Annotated[tuple[_Id, ...], Meta(max_length=8)] = ()  # who are asked first


class JoinTable(_Command, tag="join", frozen=True):
    code: _Id


class StartGame(_Command, tag="start", frozen=True):
    pass


class MakeMove(_Command, tag="move", frozen=True):
    turn: int
    move: Any  # one of the game's own


class SayPhrase(_Command, tag="say", frozen=True):
    phrase: _Id


class SendChat(_Command, tag="chat", frozen=True):
    text: str


class TakeName(_Command, tag="rename", frozen=True):
    name: str


class LearnLesson(_Command, tag="learn", frozen=True):
    game: _Id
    lesson: _Id


class PlayAgain(_Command, tag="again", frozen=True):
    pass


class LeaveTable(_Command, tag="leave", frozen=True):
    pass


class Heartbeat(_Command, tag="beat", frozen=True):
    pass


SeatCommand = StartGame | MakeMove | SayPhrase | SendChat | TakeName | LeaveTable
TavernCommand = LookAtRoom | SitDown | JoinTable | LearnLesson | Heartbeat | PlayAgain | SeatCommand


class RegularView(WireStruct, frozen=True):
    id: str
    name: str
    about: str
    look: Look
    voice: Voice


class PrizeView(WireStruct, frozen=True):
    name: str
    art: str
    wins: int  # that earn it


class GameListing(WireStruct, frozen=True):
    id: str
    name: str
    blurb: str
    seats: int
    regulars: tuple[str, ...]
    wins: int
    coins: int  # for the next win
    prizes: tuple[PrizeView, ...]
    unfinished: str | None = None  # the code of a table at which the player still has a seat
    unreadable: bool = False  # they had one that no longer decodes


class RoomView(WireStruct, frozen=True):
    name: str
    stage: str
    tune: str
    sounds: dict[str, str]
    phrases: dict[str, str]
    regulars: tuple[RegularView, ...]
    games: tuple[GameListing, ...]
    player: str  # their name, which is empty until they have one
    look: Look


class TavernStart(WireStruct, frozen=True):
    room: RoomView
    code: str | None
    transports: list[str]


class TableTexts(WireStruct, frozen=True):
    name: str
    blurb: str
    words: dict[str, str]
    help: tuple[HelpPage, ...]
    lessons: dict[str, str]
    sounds: dict[str, str]
    learnt: tuple[str, ...]


class SeatView(WireStruct, frozen=True):
    name: str
    look: Look | None  # an open seat has none
    voice: Voice
    regular: str | None = None
    open: bool = False
    away: bool = False
    stand_in: bool = False  # the regular plays for somebody who has gone, and who may come back
    again: bool = False  # they have gone on to the next table


class Spoke(WireStruct, tag="spoke", frozen=True):
    """A regular's line, in the place of the game's cue."""

    seat: int
    text: str
    cue: str


class ChatLine(WireStruct, frozen=True):
    id: int
    seat: int
    text: str


class TableResult(WireStruct, frozen=True):
    winners: tuple[int, ...]
    coins: int
    items: tuple[PrizeView, ...]
    rosettes: tuple[RosetteEarned, ...]
    replay: str


class TableView(WireStruct, frozen=True):
    code: str
    game: str
    version: int
    seat: int
    host: int
    invited: bool
    phase: TablePhase
    seats: tuple[SeatView, ...]
    turn: int
    waiting_for: tuple[int, ...]
    events: tuple[Any, ...]  # the game's own and `Spoke`, since this tab's last frame
    chat: tuple[ChatLine, ...]
    view: Any = None  # the game's own, once it has begun
    seconds_left: float | None = None
    result: TableResult | None = None
    next: str | None = None  # the code of the table at which they play again


class TavernAnswer(WireStruct, frozen=True):
    room: RoomView | None = None
    table: TableView | None = None
    refused: Reason | None = None


class ReplayStep(WireStruct, frozen=True):
    events: tuple[Any, ...]
    view: Any
    lineup: int  # in the replay's `lineups`


class TableReplay(WireStruct, frozen=True):
    game: str
    seat: int
    lineups: tuple[tuple[SeatView, ...], ...]  # the seats at the start, and after each change of hands
    steps: tuple[ReplayStep, ...]
    winners: tuple[int, ...]
