"""The smallest kind of match, on workers whose clock is wound by hand."""

from msgspec import Struct, json

from webapp.game.matches.rules import MatchResult, Step
from webapp.game.turn import require
from webapp.play.command_service import CommandService
from webapp.play.matches.kind import MatchKind
from webapp.play.matches.runner import MatchRunner
from webapp.store.matches.match_rows import Seat, find_match
from webapp.store.players.saves import GameRef, Saves


class RaceState(Struct, frozen=True):
    total: int
    turn: int = 1
    last: int | None = None


class RaceRules(Struct, frozen=True):
    """Seats take turns to add 1, 2 or 3, and whoever reaches the goal wins. An event is the new total."""

    seats: int
    goal: int

    def set_up(self, seed):
        return RaceState(0)

    def turn(self, state):
        return state.turn

    def waiting_for(self, state):
        return [(state.turn - 1) % self.seats]

    def apply(self, state, seat, move):
        require(seat in self.waiting_for(state) and 1 <= move <= 3, "not-now")
        return Step(RaceState(state.total + move, state.turn + 1, seat), [state.total + move])

    def time_out(self, state):
        return Step(RaceState(state.total, state.turn + 1, state.last))

    def view(self, state, seat):
        return seat in self.waiting_for(state)

    def bot_move(self, view, strategy, dice):
        return (1 if strategy == "slow" else dice.one_of([1, 2, 3])) if view else None

    def result(self, state):
        return MatchResult((state.last,)) if state.total >= self.goal else None


class Race(MatchKind):
    name, state_type, move_type = "race", RaceState, int
    prize = (5, {})

    def rules(self, terms):
        return json.decode(terms, type=RaceRules)

    def leave(self, locked, seat):
        locked.match.seats[seat].bot = "slow"

    def finish(self, locked, result):
        locked.award(result.winners[0], *self.prize)

    def on_silence(self, locked, now):
        for seat in locked.match.seats:
            if seat.away and now - seat.heard >= 10:
                seat.bot = "slow"


class Listener:
    def __init__(self):
        self.players, self.paid, self.everyone = set(), set(), False

    def note(self, news):
        self.players.update(news.players)
        self.paid.update(news.paid)
        self.everyone |= news.everyone

    def deliver(self):
        pass

    def take(self):
        players, self.players = self.players, set()
        return players


class Track:
    def __init__(self, live_content, engine):
        self.live_content, self.engine, self.now = live_content, engine, 1_000_000.0
        self.workers = [self.new_worker(), self.new_worker()]

    def new_worker(self, draft=False):
        service = CommandService(self.live_content, Saves(self.engine), "secret", draft=draft)
        runner = MatchRunner(service, clock=lambda: self.now)
        runner.add_kind(Race())
        runner.watchers.append(Listener())
        return runner

    def start(self, *who, goal=10, **settings):
        """A name in brackets is a bot's strategy."""
        seats = [
            Seat(bot=name[1:-1]) if name[0] == "(" else Seat(name, GameRef.own(name).game, name.title()) for name in who
        ]
        with self.workers[0].create("race", json.encode(RaceRules(len(seats), goal)), seats, **settings) as locked:
            locked.begin()
        return locked.match.id

    def move(self, match_id, player, move, turn=None, worker=0):
        with self.workers[worker].lock(match_id) as locked:
            locked.move(locked.seat_of(player), move, turn or locked.match.turn)

    def find(self, match_id):
        with self.engine.connect() as connection:
            return find_match(connection, match_id, draft=False)

    def state(self, match_id):
        return Race().state_of(self.find(match_id))

    def hero(self, player):
        return self.workers[0].service.load(GameRef.own(player))[1].hero

    def wait(self, seconds, beating=()):
        for _ in range(seconds):
            self.now += 1
            for match_id, player in beating:
                self.workers[0].hear(match_id, player)
            for runner in self.workers:
                runner.sweep()
