"""How a duel looks. It is stored as the duel begins, so that no edit to the content can change it."""

from msgspec import Struct

from webapp.game.combat.attacks import ByAttack
from webapp.game.views.types import HeroView, Look, MoveView


class Appearance(Struct, frozen=True):
    hero: HeroView  # without a name, which only the seat holds
    look: Look
    moves: ByAttack[MoveView]


class DuelAppearance(Struct, frozen=True):
    stage: str
    tune: str
    appearances: tuple[Appearance, Appearance]
    files: dict[str, str] = {}  # the hash of each file of art and sound, by its path
    evidence: bool = False  # past picks and real damage are shown
