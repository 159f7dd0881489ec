"""The view of the cabinet. It is sent only when asked for, and is no part of the game's view."""

from webapp.game.rosettes.awards import is_proved
from webapp.game.rosettes.definitions import Rosette
from webapp.game.rosettes.totals import PlayerTotals, total
from webapp.game.story.values import fill
from webapp.game.turn import Situation
from webapp.game.views.types import WireStruct


class RosetteView(WireStruct, frozen=True):
    id: str
    name: str
    about: str
    art: str
    colour: str
    earned: bool = False
    says: str = ""  # once it is earned
    progress: tuple[int, int] | None = None  # until then: how far the count is, and how far it must go


class CabinetView(WireStruct, frozen=True):
    rosettes: tuple[RosetteView, ...]


def cabinet_view(now: Situation, record: PlayerTotals) -> CabinetView:
    in_order = sorted(now.content.rosettes.items(), key=lambda entry: (entry[1].order, entry[0]))
    return CabinetView(rosettes=tuple(_rosette_view(now, name, rosette, record) for name, rosette in in_order))


def _rosette_view(now: Situation, name: str, rosette: Rosette, record: PlayerTotals) -> RosetteView:
    earned = name in now.state.rosettes or is_proved(now, rosette, record)
    return RosetteView(
        id=name,
        name=rosette.name,
        about=fill(now, rosette.about),
        art=rosette.art,
        colour=rosette.colour,
        earned=earned,
        says=fill(now, rosette.says) if earned else "",
        progress=None if earned else _progress(now, name, rosette, record),
    )


def _progress(now: Situation, name: str, rosette: Rosette, record: PlayerTotals) -> tuple[int, int] | None:
    """The count that is furthest from its goal, if anything must be done more than once."""
    counts = [(total(now, key, record), goal) for key, goal in rosette.totals.items()]
    counts += [(now.state.counters.get(key, 0), goal) for key, goal in rosette.when.counters.items()]
    counts.append((now.state.tallies.get(name, 0), rosette.times))
    capped = ((min(count, goal), goal) for count, goal in counts if goal > 1)
    return min(capped, key=lambda pair: pair[0] / pair[1], default=None)
