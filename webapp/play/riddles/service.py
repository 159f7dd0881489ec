"""Plays one player's riddles. It never reads or writes a save."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from msgspec.structs import replace
from sqlalchemy import Connection, Engine

from webapp.catalog.loading.loader import Catalog
from webapp.game.combat import history
from webapp.game.combat.attacks import Attack
from webapp.game.content import Content
from webapp.game.content_cache import cached_per_content
from webapp.game.riddle.config import Riddle, RiddleConfig
from webapp.game.riddle.fight import RiddleFight
from webapp.game.riddle.schedule import make_riddle
from webapp.game.riddle.views import RiddleScene, rule_in_words
from webapp.game.rosettes.awards import earned_between
from webapp.game.rosettes.totals import PlayerTotals
from webapp.game.turn import require
from webapp.offloading import in_thread
from webapp.play.daily_seeds import daily_seed
from webapp.play.riddles.messages import PastRiddle, RiddleResult, RiddleStatus, RiddleView, TryState
from webapp.play.riddles.totals import riddle_totals
from webapp.store import riddles
from webapp.store.players.keys import has_lapsed
from webapp.store.riddles import RiddleTry, TryKey

DAY = timedelta(days=1)
OLDEST = 365 * DAY  # that can be practised
LISTED_DAYS = 28


@cached_per_content
def _made_riddle(content: Content, secret: bytes, draft: bool, day: date) -> Riddle:
    assert content.riddle
    name = "draft riddle" if draft else "riddle"  # so that a draft gives nothing of the live one away
    return make_riddle(content.riddle, content.game, day, lambda use, on: daily_seed(secret, f"{name} {use}", on))


@dataclass(frozen=True)
class PlayerRiddles:
    """Made for one request. Methods raise `RefusalError` for what is not allowed."""

    engine: Engine
    catalog: Catalog
    config: RiddleConfig
    secret: bytes
    player: str
    today: date
    draft: bool = False

    def has_riddle(self, day: date) -> bool:
        return self.today - OLDEST <= day <= self.today

    def current_day(self) -> date:
        """Today, unless midnight came in the middle of the player's try."""
        with self.engine.connect() as connection:
            scores = riddles.scores_of(connection, self.player, self.today - DAY, self.draft)
        return self.today - DAY if scores == {self.today - DAY: None} else self.today

    def status(self) -> RiddleStatus:
        day = self.current_day()
        with self.engine.connect() as connection:
            tried = self._scored_try(connection, day)
            record = riddles.riddle_record(connection, self.player, day, self.draft)
        return RiddleStatus(
            day=day,
            difficulty=day.isoweekday(),
            difficulty_name=self.config.week[day.weekday()].name,
            state=_state(tried.score) if tried else "new",
            streak=record.streak,
        )

    def look(self, day: date) -> RiddleView:
        """The player's scored try at that day, or else the start of one, or of practice if the day has passed."""
        riddle = self._riddle(day)
        with self.engine.connect() as connection:
            tried = self._scored_try(connection, day)
            fight = self._fight(riddle, tried.picks if tried else ())
            return self._view(connection, day, fight, begun=bool(tried), practice=not tried and day < self.today)

    def begin(self, day: date) -> RiddleView:
        """Starts the scored try if the day is today. Asking again changes nothing."""
        if day == self.today:
            riddle = self._riddle(day)
            with self.engine.begin() as connection:
                require(not has_lapsed(connection, self.player), "not-now")
                riddles.begin_try(connection, self._key(day), riddle)
        return self.look(day)

    def pick(self, day: date, round_number: int, attack: Attack) -> RiddleView:
        """Plays a round of the scored try. The stranger's pick is shown only once the hero's is stored."""
        riddle = self._riddle(day)
        with self.engine.begin() as connection:
            tried = self._scored_try(connection, day)
            if tried and tried.score is None and round_number == len(tried.picks) + 1:
                fight = self._fight(riddle, picks := (*tried.picks, attack))
                lost = fight.riddle.hearts - fight.position.hero.health
                after = RiddleTry(picks, fight.score, lost) if fight.ending else RiddleTry(picks)
                totals = self._totals(connection) if fight.ending else {}
                if riddles.store_round(connection, self._key(day), after):
                    earned = earned_between(self.catalog.content, totals, self._totals(connection)) if totals else ()
                    return replace(self._view(connection, day, fight), rosettes=earned)
        return replace(self.look(day), stale=True)

    def practise(self, day: date, picks: Sequence[Attack]) -> RiddleView:
        """Plays picks from the start, and stores nothing. A day that the player can still score on is refused."""
        with self.engine.connect() as connection:
            tried = self._scored_try(connection, day)
        require(tried.score is not None if tried else day < self.today, "not-now")
        fight = self._fight(self._riddle(day), picks)
        with self.engine.connect() as connection:
            return self._view(connection, day, fight, practice=True)

    def _totals(self, connection: Connection) -> PlayerTotals:
        return riddle_totals(connection, self.player, self.today, self.draft)

    def _key(self, day: date) -> TryKey:
        return TryKey(self.player, day, self.draft)

    def _scored_try(self, connection: Connection, day: date) -> RiddleTry | None:
        """A try may be finished on the day after it began. After that, it is as if there had been none."""
        tried = riddles.find_try(connection, self._key(day))
        return tried if tried and (tried.score is not None or day >= self.today - DAY) else None

    def _riddle(self, day: date) -> Riddle:
        require(self.has_riddle(day), "no-way")
        with self.engine.connect() as connection:
            stored = riddles.stored_riddle(connection, day, self.draft)
        return stored or in_thread(_made_riddle, self.catalog.content, self.secret, self.draft, day)

    def _fight(self, riddle: Riddle, picks: Sequence[Attack]) -> RiddleFight:
        return RiddleFight(riddle, self.catalog.content.game, picks)

    def _view(
        self, connection: Connection, day: date, fight: RiddleFight, *, begun: bool = True, practice: bool = False
    ) -> RiddleView:
        weekday = self.config.week[day.weekday()]
        return RiddleView(
            day=day,
            today=self.today,
            difficulty_name=weekday.name,
            hint=weekday.hint,
            state=_state(fight.score if fight.ending else None) if begun else "new",
            step=RiddleScene(self.catalog.content, self.config, day).step(fight),
            history=history.encode(fight.rounds),
            rounds=fight.riddle.rounds,
            practice=practice,
            result=self._result(connection, day, fight) if fight.ending else None,
            past=self._past(connection) if fight.ending or not begun else (),
        )

    def _result(self, connection: Connection, day: date, fight: RiddleFight) -> RiddleResult:
        scores = riddles.scores_on(connection, day, self.draft)
        record = riddles.riddle_record(connection, self.player, self.today, self.draft)
        return RiddleResult(
            rule=rule_in_words(self.catalog.text, fight),
            score=fight.score,
            scores=tuple(scores.get(score, 0) for score in range(fight.riddle.hearts + 1)),
            streak=record.streak,
            best_streak=record.best_streak,
        )

    def _past(self, connection: Connection) -> tuple[PastRiddle, ...]:
        days = [self.today - back * DAY for back in range(LISTED_DAYS)]
        scores = riddles.scores_of(connection, self.player, days[-1], self.draft)
        return tuple(PastRiddle(day=day, score=scores.get(day)) for day in days)


def _state(score: int | None) -> TryState:
    return "playing" if score is None else "solved" if score else "failed"
