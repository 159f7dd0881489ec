"""Builds what one seat is shown of a table, in its player's language."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from zlib import crc32

from msgspec.structs import replace
from sqlalchemy import Connection

from webapp.game.content import Content
from webapp.game.rosettes.awards import announcement
from webapp.game.story.speech import isolated
from webapp.game.tavern.config import GREET, LOST, OTHER, WON
from webapp.game.tavern.table_game import Cue
from webapp.game.views.base_types import Look
from webapp.offloading import taking_turns
from webapp.play.tavern.details import Lineup, regulars_at, seat_details, table_details
from webapp.play.tavern.kind import TableKind
from webapp.play.tavern.messages import (
    ChatLine,
    ReplayStep,
    SeatView,
    Spoke,
    TablePhase,
    TableReplay,
    TableResult,
    TableView,
)
from webapp.play.tavern.room import prize_views
from webapp.store.matches.match_rows import Match
from webapp.store.matches.steps import events_since
from webapp.store.tavern.chat import lines_at


@dataclass
class TableViewer:
    connection: Connection
    content: Content
    kind: TableKind
    match: Match
    seat: int

    @property
    def phase(self) -> TablePhase:
        return "gathering" if self.match.state is None else "playing" if self.match.ended is None else "over"

    def view(self, last: TableView | None, now: float, *, is_new: bool = False) -> TableView:
        """The table, with the events since the `last` view. A table that `is_new` has only the regulars' greetings."""
        match, details, is_playing = self.match, table_details(self.match), self.phase == "playing"
        rules, has_begun = self.kind.rules(match.terms), self.phase != "gathering"
        return TableView(
            code=match.id,
            game=match.kind,
            version=match.steps,
            seat=self.seat,
            host=details.host,
            invited=details.invited,
            phase=self.phase,
            seats=self._seats,
            turn=match.turn,
            waiting_for=tuple(rules.waiting_for(self._state)) if is_playing else (),
            events=tuple(self._events_after(last) if last else self._all_say(GREET) if is_new else ()),
            chat=tuple(self._chat()),
            view=rules.view(self._state, self.seat) if has_begun else None,
            seconds_left=round(max(match.due - now, 0), 1) if is_playing and match.due else None,
            result=self._result() if self.phase == "over" else None,
            next=details.next if self._seats[self.seat].again else None,
        )

    def replay(self) -> TableReplay:
        rules = self.kind.rules(self.match.terms)
        lineups = table_details(self.match).lineups or (Lineup(0, regulars_at(self.match)),)
        seats = tuple(self._seats_with(lineup.regulars) for lineup in lineups)
        steps = []
        for number, step in enumerate(taking_turns(self.kind.replay(self.connection, self.match))):
            lineup = sum(later.after < number for later in lineups[1:])
            events = tuple(self._spoken(step.events, number, seats[lineup]))
            steps.append(ReplayStep(events=events, view=rules.view(step.state, self.seat), lineup=lineup))
        return TableReplay(
            game=self.match.kind, seat=self.seat, lineups=seats, steps=tuple(steps), winners=self._winners
        )

    @cached_property
    def _state(self) -> Any:
        return self.kind.state_of(self.match)

    @cached_property
    def _winners(self) -> tuple[int, ...]:
        result = self.kind.rules(self.match.terms).result(self._state)
        return result.winners if result else ()

    @cached_property
    def _seats(self) -> tuple[SeatView, ...]:
        return self._seats_with(regulars_at(self.match))

    def _seats_with(self, regulars: Sequence[str | None]) -> tuple[SeatView, ...]:
        return tuple(self._seat(index, who) for index, who in enumerate(regulars))

    def _seat(self, index: int, who: str | None) -> SeatView:
        seat, hero = self.match.seats[index], self.content.game.hero
        if who and (regular := self.content.characters.get(who)):
            look, voice = regular.look, regular.voice
            return SeatView(name=regular.name, look=look, voice=voice, regular=who, stand_in=bool(seat.player))
        if not seat.player and self.phase == "gathering":
            return SeatView(name="", look=None, voice=hero.voice, open=True)
        guests = self.content.tavern.guests if self.content.tavern else ()
        name = seat.name or (guests[index] if index < len(guests) else hero.name)
        is_away, again = seat.away and self.phase != "over", seat_details(seat).again
        return SeatView(name=name, look=self._look(index), voice=hero.voice, away=is_away, again=again)

    def _look(self, index: int) -> Look | None:
        """A player's puppet. Newcomers are all alike, so a double takes the seat's colours where it has chosen none."""
        *earlier, look = (seat_details(seat).look for seat in self.match.seats[: index + 1])
        if look is None or look not in earlier:
            return look
        palettes = self.content.game.hero.palettes
        dyes = {part: colours[index % len(colours)] for part, colours in palettes.items() if colours}
        return replace(look, colours=dyes | look.colours)

    def _events_after(self, last: TableView) -> Iterator[Any]:
        match = self.match
        if last.phase == "gathering" and self.phase != "gathering":
            yield from self._all_say(GREET)
        for number, events in events_since(
            self.connection, match.id, last.version, self.kind.event_type, until=match.steps
        ):
            yield from self._spoken(events, number, self._seats)
        if last.phase != "over" and self.phase == "over":
            yield from self._all_say(WON, self._winners)
            yield from self._all_say(LOST, [seat for seat in range(len(match.seats)) if seat not in self._winners])

    def _all_say(self, cue: str, seats: Iterable[int] | None = None) -> Iterator[Any]:
        speakers = range(len(self.match.seats)) if seats is None else seats
        return self._spoken([Cue(seat=seat, name=cue, about=self.seat) for seat in speakers], 0, self._seats)

    def _spoken(self, events: Iterable[Any], step: int, seats: Sequence[SeatView]) -> Iterator[Any]:
        """The events, with a line for each cue that a regular has one for. Every seat hears the same line."""
        for event in events:
            if not isinstance(event, Cue):
                yield event
            elif lines := self._lines_for(seats[event.seat], event):
                line = lines[crc32(f"{self.match.id} {step} {event.seat}".encode()) % len(lines)]
                other = seats[self.seat if event.about is None else event.about].name
                yield Spoke(seat=event.seat, text=line.replace(OTHER, isolated(other, line)), cue=event.name)

    def _lines_for(self, speaker: SeatView, cue: Cue) -> tuple[str, ...]:
        regular = self.content.tables[self.match.kind].regulars.get(speaker.regular or "")
        return regular.lines.get(cue.name, ()) if regular else ()

    def _chat(self) -> Iterator[ChatLine]:
        phrases = self.content.tavern.phrases if self.content.tavern else {}
        for line in lines_at(self.connection, self.match.id) if table_details(self.match).lines else ():
            if text := phrases.get(line.text) if line.is_phrase else line.text:
                yield ChatLine(id=line.number, seat=line.seat, text=text)

    def _result(self) -> TableResult:
        won, rosettes = seat_details(self.match.seats[self.seat]).winnings, self.content.rosettes
        prizes = prize_views(self.content, self.match.kind)
        return TableResult(
            winners=self._winners,
            coins=won.coins,
            items=tuple(prizes[item] for item in won.items if item in prizes),
            rosettes=tuple(announcement(rosettes[name]) for name in won.rosettes if name in rosettes),
            replay=f"/tavern/{self.match.id}/replay",
        )
