"""One move in the making: a copy of the state that may be changed, and the events so far."""

from dataclasses import dataclass, field

from webapp.game.tavern.games.meridian.config import MeridianConfig
from webapp.game.tavern.games.meridian.messages import Event, MeridianFlagged
from webapp.game.tavern.games.meridian.pond import Hex, Pond, pond_of
from webapp.game.tavern.games.meridian.state import Fleet, MeridianState
from webapp.game.tavern.table_game import Cue


@dataclass(slots=True)
class Play:
    config: MeridianConfig
    state: MeridianState
    events: list[Event] = field(default_factory=list)

    @property
    def pond(self) -> Pond:
        return pond_of(self.config.ponds[self.state.pond].chart)

    def cue(self, seat: int, name: str) -> None:
        self.events.append(Cue(seat=seat, name=name, about=1 - seat))

    def moor(self, fleet: Fleet, at: Hex) -> None:
        """Puts a fleet on a hex, and its flag on any buoy. It joins a friend there, at the slower one's pace."""
        if friend := self.state.fleets.get(at):
            fleet = Fleet(
                fleet.seat,
                fleet.boats + friend.boats,
                boost_in=max(fleet.boost_in, friend.boost_in),
                moved=fleet.moved or friend.moved,
                rallying=fleet.rallying and friend.rallying,
            )
        self.state.fleets[at] = fleet
        if at in self.pond.buoys and self.state.flags.get(at) != fleet.seat:
            self.state.flags[at] = fleet.seat
            self.events.append(MeridianFlagged(seat=fleet.seat, at=at))
