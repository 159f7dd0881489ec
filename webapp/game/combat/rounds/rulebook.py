"""What a game adds to the rules of a round: its elements, and its statuses."""

from typing import Literal

from msgspec import Struct

from webapp.game.combat.attacks import NOTHING, ByAttack, Element, Matchup

Impact = Literal["splash", "flame", "whirl", "spikes"]


class ElementDefinition(Struct, frozen=True, omit_defaults=True):
    """Whatever is left blank, the interface supplies for the usual four."""

    beats: tuple[Element, ...] = ()
    name: str = ""
    icon: str = ""
    colour: str = ""
    impact: Impact | None = None
    sound: str = ""


USUAL_ELEMENTS: dict[Element, ElementDefinition] = {
    "water": ElementDefinition(("fire",)),
    "fire": ElementDefinition(("air",)),
    "air": ElementDefinition(("earth",)),
    "earth": ElementDefinition(("water",)),
}


class Status(Struct, frozen=True):
    """Something that stays on a fighter from round to round, such as poison."""

    name: str
    about: str
    icon: str = "sparkle"
    colour: str = ""
    rounds: int = 0  # 0 for the rest of the fight
    hearts: int = 0  # gained as each round ends, or if negative lost
    power: ByAttack[int] = NOTHING
    mitigation: ByAttack[int] = NOTHING


class Rulebook(Struct, frozen=True):
    scaling: dict[Matchup, int]  # percentage of power
    elements: dict[Element, ElementDefinition] = {}
    statuses: dict[str, Status] = {}

    def matchup(self, attacker: Element | None, target: Element | None) -> Matchup:
        """How one element meets another. One that the game no longer has counts as none."""
        if attacker not in self.elements or target not in self.elements:
            return "even"
        if attacker == target:
            return "immune"
        if target in self.elements[attacker].beats:
            return "strong"
        return "weak" if attacker in self.elements[target].beats else "even"
