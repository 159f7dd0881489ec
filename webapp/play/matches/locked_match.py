"""One match, while a transaction has it to itself."""

from time import thread_time
from typing import Any, Generic

from msgspec import json

from webapp.game.dice import Dice
from webapp.game.matches.rules import Move, State, Step
from webapp.game.turn import RefusalError, require
from webapp.play.matches.kind import MatchKind
from webapp.play.matches.transaction import Transaction
from webapp.store.matches.match_rows import Match, MatchRows, delete_match, write_match
from webapp.store.matches.prizes import Prize, add_prize
from webapp.store.matches.steps import StoredStep, add_steps

BOT_SECONDS = 0.02  # of CPU in one transaction


class LockedMatch(Generic[State, Move]):
    """Change `match` in place or through these methods, and `store` writes it."""

    def __init__(self, txn: Transaction, kind: MatchKind[State, Move, Any], match: Match, *, is_new: bool = False):
        self.txn, self.connection, self.now = txn, txn.connection, txn.now
        self.kind, self.match, self.rules = kind, match, kind.rules(match.terms)
        if is_new:  # at once, so that other rows can refer to it
            for seat in match.seats:
                seat.heard = self.now
            write_match(self.connection, match, None, self.now, draft=txn.draft)
        self._stored, self._players = MatchRows.of(match), match.players
        self._state = None if match.state is None else kind.state_of(match)
        self._steps: list[StoredStep] = []
        self._touched, self._discarded = is_new, False

    @property
    def state(self) -> State:
        if self._state is None:
            raise RefusalError("not-now")
        return self._state

    @property
    def under_way(self) -> bool:
        return self._state is not None and self.match.ended is None

    def seat_of(self, player: str) -> int:
        if (number := self.match.seat_of(player)) is None:
            raise RefusalError("not-now")
        return number

    def begin(self) -> None:
        require(self._state is None, "not-now")
        self._enter(self.rules.set_up(self.match.seed))

    def move(self, seat: int, move: Move, turn: int) -> None:
        """Plays a move that was meant for that turn. Raises `RefusalError`."""
        require(self.under_way and turn == self.match.turn, "not-now")
        step = self.rules.apply(self.state, seat, move)
        self.match.seats[seat].heard = self.now
        self._take(step, seat, json.encode(move))

    def apply_deadlines(self, agreed: float) -> None:
        """Deals with silent seats, and then with a turn that has run out by `agreed`."""
        match = self.match
        if match.ended is not None:
            return
        for seat in match.seats:
            watched = seat.player is not None and seat.bot is None
            seat.away = watched and match.away_after is not None and seat.heard <= agreed - match.away_after
        if any(seat.away for seat in match.seats):
            self.kind.on_silence(self, agreed)
        if match.due is not None and match.due <= agreed and not self._discarded:
            match.due = self._turn_end()  # in case the rules stay in this turn
            late = self.rules.waiting_for(self.state)
            self._take(self.rules.time_out(self.state))
            if self.under_way:
                self.kind.on_timeout(self, late)

    def set_timer(self, seconds: float | None) -> None:
        """Changes how long a turn lasts, and starts the present one's timer again."""
        self.match.turn_seconds = seconds
        self.match.due = self._turn_end() if self.under_way else None

    def award(
        self, seat: int, coins: int = 0, items: dict[str, int] | None = None, details: dict[str, Any] | None = None
    ) -> None:
        """Owes the seat's player their one prize of this match, if there is a player and anything to give."""
        winner, match = self.match.seats[seat], self.match
        if winner.player and (coins or items or details):
            prize = Prize(winner.player, match.id, match.kind, winner.game, coins, items or {}, details or {})
            add_prize(self.connection, prize, draft=self.txn.draft)
            self.txn.awarded = True

    def touch(self) -> None:
        """Has the players told of a change that is outside the match's own rows."""
        self._touched = True

    def discard(self) -> None:
        self._discarded = True

    def store(self) -> None:
        """Lets the bots move, and writes whatever has changed."""
        if self._discarded:
            delete_match(self.connection, self.match.id)
            self.txn.told |= self._players
            return
        self._welcome_newcomers()
        self._move_bots()
        if self._steps or (self.match.state is None and self._state is not None):
            self.match.state = json.encode(self._state)
        if self._touched or MatchRows.of(self.match) != self._stored:
            write_match(self.connection, self.match, self._stored, self.now, draft=self.txn.draft)
            add_steps(self.connection, self.match.id, self._steps)
            self.txn.told |= self._players | self.match.players

    def _welcome_newcomers(self) -> None:
        """Starts the silence of each seat that has changed hands afresh."""
        earlier = [(seat["player"], seat["bot"]) for seat in self._stored.seats]
        for number, seat in enumerate(self.match.seats):
            if number >= len(earlier) or earlier[number] != (seat.player, seat.bot):
                seat.heard, seat.away = self.now, False

    def _move_bots(self) -> None:
        """Each bot's dice depend only on the step and the seat, so a pause changes no move."""
        began, self.match.bots_waiting = thread_time(), False
        while self.under_way and (chosen := self._next_bot_move()):
            self.move(*chosen, self.match.turn)
            if thread_time() - began > BOT_SECONDS:
                self.match.bots_waiting = self.under_way
                return

    def _next_bot_move(self) -> tuple[int, Move] | None:
        match = self.match
        for number, seat in enumerate(match.seats):
            if seat.bot is not None:
                dice = Dice(match.seed + 1 + match.steps * len(match.seats) + number)
                if (move := self.rules.bot_move(self.rules.view(self.state, number), seat.bot, dice)) is not None:
                    return number, move
        return None

    def _take(self, step: Step[State, Any], seat: int | None = None, move: bytes | None = None) -> None:
        self.match.steps += 1
        self._steps.append(StoredStep(self.match.steps, seat, move, json.encode(list(step.events))))
        self._enter(step.state)

    def _enter(self, state: State) -> None:
        self._state, match = state, self.match
        if (turn := self.rules.turn(state)) != match.turn:
            match.turn, match.due = turn, self._turn_end()
        if result := self.rules.result(state):
            match.ended, match.due = self.now, None
            self.kind.finish(self, result)

    def _turn_end(self) -> float | None:
        return None if self.match.turn_seconds is None else self.now + self.match.turn_seconds
