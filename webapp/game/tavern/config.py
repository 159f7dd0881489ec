"""tavern.json and the files in tavern/, as they are loaded. See docs/designers/tavern.md."""

from typing import Any

from msgspec import Struct

GREET, WON, LOST = USUAL_CUES = ("greet", "won", "lost")  # that every game has
OTHER = "{other}"  # in a regular's line, the seat that its cue is about


class Regular(Struct, frozen=True):
    about: str


class TavernConfig(Struct, frozen=True):
    name: str
    stage: str
    tune: str
    regulars: dict[str, Regular]  # by character
    guests: tuple[str, ...] = ()  # by seat, the names of players who have none
    phrases: dict[str, str] = {}
    sounds: dict[str, str] = {}


class HelpPage(Struct, frozen=True):
    title: str
    text: str
    picture: str | None = None


class RegularAtTable(Struct, frozen=True):
    strategy: str
    lines: dict[str, tuple[str, ...]] = {}  # by cue


class ItemPrize(Struct, frozen=True):
    wins: int
    item: str


class Prizes(Struct, frozen=True):
    coins: tuple[int, ...] = ()
    items: tuple[ItemPrize, ...] = ()

    def coins_for(self, win: int) -> int:
        """The pay for a player's first win, second, and so on. It runs out, so that it cannot be farmed."""
        return self.coins[win - 1] if win <= len(self.coins) else 0


class TableConfig(Struct, frozen=True):
    name: str
    blurb: str
    rules: Any  # the game's own `config` struct
    regulars: dict[str, RegularAtTable]
    order: int = 0
    seconds: float = 60
    words: dict[str, str] = {}
    help: tuple[HelpPage, ...] = ()
    lessons: dict[str, str] = {}
    sounds: dict[str, str] = {}
    prizes: Prizes = Prizes()
