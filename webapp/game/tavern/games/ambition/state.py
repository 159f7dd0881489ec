"""The state of a game of Ambition. The rules change only a `copy` of it."""

from copy import copy as shallow_copy

from msgspec import Struct
from msgspec.structs import replace

from webapp.game.dice import Dice
from webapp.game.tavern.games.ambition.messages import (
    AmbitionMemory,
    AmbitionOffer,
    AmbitionPlay,
    AmbitionPromise,
    AmbitionRecord,
    AmbitionTurn,
    AmbitionVerdict,
)
from webapp.game.tavern.games.ambition.vocabulary import Card, Deed, Phrase

SEATS = 4
START = 1


class Player(Struct, omit_defaults=True):
    hand: tuple[Card, ...]
    space: int = START
    record: AmbitionRecord = AmbitionRecord()
    home_on: int | None = None
    choice: AmbitionPlay | None = None
    reconsider: bool = False
    said: tuple[Phrase, ...] = ()  # this turn
    addressed: bool = False  # this turn


class AmbitionState(Struct, omit_defaults=True):
    dice: Dice
    players: tuple[Player, ...]
    turn: int = 1
    over: bool = False
    offers: tuple[AmbitionOffer, ...] = ()
    promises: tuple[AmbitionPromise, ...] = ()
    memories: tuple[AmbitionMemory, ...] = ()
    betrayals: tuple[AmbitionVerdict, ...] = ()
    last: AmbitionTurn | None = None

    def copy(self) -> "AmbitionState":
        return replace(self, dice=shallow_copy(self.dice), players=tuple(map(shallow_copy, self.players)))

    def racing(self, but: int | None = None) -> list[int]:
        """The seats that are not yet home."""
        return [seat for seat, player in enumerate(self.players) if player.home_on is None and seat != but]

    def recall(self, by: int, to: int, deed: Deed) -> AmbitionMemory | None:
        return next((each for each in self.memories if each.deed == deed and each.by == by and each.to == to), None)

    def remember(self, by: int, to: int, deed: Deed) -> None:
        old = self.recall(by, to, deed)
        new = AmbitionMemory(by=by, to=to, deed=deed, times=old.times + 1 if old else 1, turn=self.turn)
        self.memories = (*(each for each in self.memories if each is not old), new)
