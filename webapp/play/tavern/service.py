"""Carries out what a player asks of the tavern. Every method may raise `RefusalError`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple, assert_never

from msgspec import DecodeError, ValidationError, convert

from webapp.game.content import Content
from webapp.game.items.gear import cleaned_name
from webapp.game.tavern.config import TableConfig, TavernConfig
from webapp.game.tavern.registry import table_games
from webapp.game.turn import RefusalError, Situation, require
from webapp.game.views.hero import hero_look
from webapp.play.command_service import CommandService
from webapp.play.matches.runner import MatchRunner
from webapp.play.tavern import chat, messages, seating, unreadable
from webapp.play.tavern.details import change_seat, change_table, regulars_at, table_details
from webapp.play.tavern.kind import TableKind, terms_of
from webapp.play.tavern.messages import RoomView, SeatCommand, SitDown, TableReplay, TableTexts
from webapp.play.tavern.room import room_view
from webapp.play.tavern.seating import LockedTable, Visitor
from webapp.play.tavern.table_views import TableViewer
from webapp.store.matches.match_rows import Match, Seat, find_match, matches_of
from webapp.store.players.saves import GameRef
from webapp.store.tavern.records import add_lesson, lessons_of, totals_of

MOST_UNFINISHED = 20  # tables at which one player has a seat
KEPT_FINISHED = 20


class _Unfinished(NamedTuple):
    readable: list[Match]
    lost: list[Match]  # those that no longer decode, until the player sits down to the same game again


class TavernService:
    def __init__(self, games: CommandService, runner: MatchRunner) -> None:
        self.games, self.runner, self._engine, self._draft = games, runner, games.saves.engine, games.draft
        self._kinds = {name: TableKind(name, games) for name in table_games()}
        for kind in self._kinds.values():
            runner.add_kind(kind)

    def room(self, ref: GameRef) -> RoomView:
        with self._engine.connect() as connection:
            totals = totals_of(connection, ref.player, draft=self._draft)
        tavern, (unfinished, lost) = self._tavern(ref), self._unfinished(ref)
        kinds = {match.kind for match in lost}
        return room_view(self._content(ref), tavern, self._visitor(ref), totals, unfinished, unreadable=kinds)

    def texts(self, ref: GameRef, game: str) -> TableTexts:
        table = self._table(ref, game)
        with self._engine.connect() as connection:
            learnt = tuple(lessons_of(connection, ref.player, game))
        shown = {name: getattr(table, name) for name in TableTexts.__struct_fields__ if name != "learnt"}
        return TableTexts(**shown, learnt=learnt)

    def learn(self, ref: GameRef, game: str, lesson: str) -> None:
        require(lesson in self._table(ref, game).lessons, "malformed")
        with self._engine.begin() as connection:
            add_lesson(connection, ref.player, game, lesson)

    def find(self, ref: GameRef, code: str) -> Match:
        with self._engine.connect() as connection:
            match = find_match(connection, code, draft=self._draft) if code.isascii() and code.isprintable() else None
        if match is None:
            raise RefusalError("no-table")
        self._table(ref, match.kind)
        require(self._can_read(match), "table-unreadable")
        return match

    @contextmanager
    def viewer(self, ref: GameRef, code: str) -> Iterator[TableViewer]:
        """The table from the player's own seat."""
        match = self.find(ref, code)
        if (seat := match.seat_of(ref.player)) is None:
            raise RefusalError("no-table")
        with self._engine.connect() as connection:
            yield TableViewer(connection, self._content(ref), self._kinds[match.kind], match, seat)

    def replay(self, ref: GameRef, code: str) -> TableReplay:
        with self.viewer(ref, code) as viewer:
            require(viewer.phase == "over", "not-now")
            try:
                return viewer.replay()
            except DecodeError as error:  # of its moves, which nothing else reads
                unreadable.log_unreadable(code, viewer.match.kind, str(error))
                raise RefusalError("table-unreadable") from error

    def unfinished_like(self, ref: GameRef, wish: SitDown) -> str | None:
        """The table that the player should go back to, rather than have another made."""
        for match in self._unfinished(ref).readable:
            is_invited = table_details(match).invited
            if match.kind == wish.game and is_invited == wish.invite and not (is_invited and match.state):
                return match.id
        return None

    def make_table(self, ref: GameRef, wish: SitDown, expected: int = 0) -> str:
        table, visitor = self._table(ref, wish.game), self._visitor(ref)
        seats = [Seat() for _ in range(table_games()[wish.game].seats)]
        require(0 <= wish.seat < len(seats) and set(wish.regulars) <= set(table.regulars), "malformed")
        self._make_room(ref)
        for match in self._unfinished(ref).lost:
            if match.kind == wish.game:
                unreadable.dismiss(self.runner, match.id, ref.player)
        seats[wish.seat] = visitor.seat()
        with self.runner.create(wish.game, terms_of(table), seats) as locked:
            change_table(locked.match, invited=wish.invite, host=wish.seat, expected=expected)
            if not wish.invite or expected == 1:
                seating.begin(locked, wish.regulars)
        return locked.match.id

    def join(self, ref: GameRef, code: str) -> None:
        """Seats the player, or gives them back their own seat."""
        newcomer = None if ref.player in self.find(ref, code).players else self._visitor(ref)
        with self.runner.lock(code) as locked:
            if newcomer and ref.player not in locked.match.players:
                seating.take_seat(locked, newcomer)
            else:
                seating.come_back(locked, locked.seat_of(ref.player))

    def act(self, ref: GameRef, code: str, command: SeatCommand) -> None:
        with self.runner.lock(code) as locked:
            self._act_at(locked, ref, command)

    def _act_at(self, locked: LockedTable, ref: GameRef, command: SeatCommand) -> None:
        match, seat = locked.match, locked.seat_of(ref.player)
        match command:
            case messages.StartGame():
                require(match.state is None, "not-now")
                require(table_details(match).host == seat, "not-yours")
                seating.begin(locked)
            case messages.MakeMove():
                seating.come_back(locked, seat)
                change_seat(match.seats[seat], missed=0)
                locked.move(seat, self._read_move(match, command.move), command.turn)
            case messages.SayPhrase():
                require(command.phrase in self._tavern(ref).phrases, "malformed")
                chat.say_phrase(locked, ref.player, command.phrase)
            case messages.SendChat():
                chat.say_freely(locked, ref.player, command.text)
            case messages.TakeName():
                match.seats[seat].name = cleaned_name(command.name)
            case messages.LeaveTable():
                if match.ended is None:  # a finished table stays whole, for its replay
                    seating.give_up_seat(locked, seat)
            case _:
                assert_never(command)

    def _read_move(self, match: Match, written: object) -> object:
        try:
            return convert(written, self._kinds[match.kind].move_type, str_keys=True)
        except ValidationError as error:
            raise RefusalError("malformed") from error

    def play_again(self, ref: GameRef, code: str) -> None:
        """The first to ask makes the next table. It is made apart, since only one match can be locked at a time."""
        with self.viewer(ref, code) as viewer:
            match, seat, details = viewer.match, viewer.seat, table_details(viewer.match)
        require(match.ended is not None, "not-now")
        made = None
        if not (details.next and self._can_join(ref, details.next)):
            regulars = tuple(filter(None, regulars_at(match)))
            wish = SitDown(match.kind, details.invited, seat, self._known(ref, match.kind, regulars))
            made = self.make_table(ref, wish, expected=max(len(seating.people(match)), 1))
        with self.runner.lock(code) as locked:
            if is_first := table_details(locked.match).next == details.next:
                change_table(locked.match, next=made or details.next)
            change_seat(locked.match.seats[seat], again=True)
        if made and not is_first:
            self.act(ref, made, messages.LeaveTable())

    def _make_room(self, ref: GameRef) -> None:
        """Refuses one table too many, and clears away the oldest that the player finished alone."""
        matches = self._matches(ref)
        require(sum(match.ended is None for match in matches) < MOST_UNFINISHED, "too-many-tables")
        for match in [match for match in matches if match.ended and len(match.players) == 1][KEPT_FINISHED:]:
            with suppress(RefusalError), self.runner.lock(match.id) as locked:
                locked.discard()

    def _can_join(self, ref: GameRef, code: str) -> bool:
        with self._engine.connect() as connection:
            match = find_match(connection, code, draft=self._draft)
        if match is None or match.ended is not None or not self._can_read(match):
            return False
        return match.state is None or ref.player in match.players

    def _known(self, ref: GameRef, game: str, regulars: Sequence[str]) -> tuple[str, ...]:
        return tuple(who for who in regulars if who in self._table(ref, game).regulars)

    def _visitor(self, ref: GameRef) -> Visitor:
        """The player as their own game has them. One who has not named a hero goes by the name at their last table."""
        content, (_, state) = self._content(ref), self.games.load(ref)
        name = state.hero.name
        if name == self.games.live_content.catalog.content.game.hero.name:
            seats = (seat for match in self._matches(ref) for seat in match.seats)
            name = next((seat.name for seat in seats if seat.player == ref.player), "")
        return Visitor(ref, name, hero_look(Situation(content, state)))

    def _stored(self, ref: GameRef) -> list[Match]:
        with self._engine.connect() as connection:
            return matches_of(connection, ref.player, draft=self._draft, kinds=list(self._content(ref).tables))

    def _can_read(self, match: Match) -> bool:
        return unreadable.can_read(self._kinds[match.kind], match)

    def _matches(self, ref: GameRef) -> list[Match]:
        return [match for match in self._stored(ref) if self._can_read(match)]

    def _unfinished(self, ref: GameRef) -> _Unfinished:
        found = _Unfinished([], [])
        for match in self._stored(ref):
            is_readable = self._can_read(match)
            if match.ended is None and is_readable:
                found.readable.append(match)
            elif match.ended is None and not unreadable.is_dismissed(match, ref.player):
                found.lost.append(match)
        return found

    def _content(self, ref: GameRef) -> Content:
        return self.games.live_content.catalog.in_language(ref.language).content

    def _tavern(self, ref: GameRef) -> TavernConfig:
        content = self._content(ref)
        if not (content.tavern and content.tables):
            raise RefusalError("no-table")
        return content.tavern

    def _table(self, ref: GameRef, game: str) -> TableConfig:
        self._tavern(ref)
        if (table := self._content(ref).tables.get(game)) is None:
            raise RefusalError("no-table")
        return table
