"""Measures how model players do at a year of Daily Riddles."""

from collections.abc import Callable
from datetime import date, timedelta
from random import Random
from statistics import fmean

from msgspec import Struct

from webapp.game.combat.attacks import ATTACKS
from webapp.game.content import Content
from webapp.game.riddle.config import Riddle, RiddleConfig
from webapp.game.riddle.fight import RiddleFight
from webapp.game.riddle.schedule import make_riddle
from webapp.game.riddle.views import RiddleScene
from webapp.game.views.types import FightView
from webapp.studio.balance.payoffs import Decision
from webapp.studio.balance.view_players import Learner, glancer

FIRST_DAY = date(2027, 1, 4)  # any would do, since no server has these seeds
DAYS = 365
TRIES = 5  # by each player, each day


class MeanResults(Struct, frozen=True):
    """One model player's average results."""

    win: float
    score: float
    rounds: float


class DaysMeasured(Struct, frozen=True):
    name: str
    glancer: MeanResults
    learner: MeanResults
    learner_ahead: float  # the share of days on which its mean score is the higher


class YearMeasured(Struct, frozen=True):
    year: DaysMeasured
    week: tuple[DaysMeasured, ...]  # from Monday


class _Day(Struct, frozen=True):
    weekday: int
    glancer: list[RiddleFight]
    learner: list[RiddleFight]


def measure_riddles(content: Content, config: RiddleConfig, seed: int = 1) -> YearMeasured:
    """Has the glancer and the learner play a year of riddles. They see only the fight's view, and not the clue."""
    days = [_play_day(content, config, FIRST_DAY + timedelta(number), seed) for number in range(DAYS)]
    week = (
        _sum_up(weekday.name, [day for day in days if day.weekday == number])
        for number, weekday in enumerate(config.week)
    )
    return YearMeasured(_sum_up("Year", days), tuple(week))


def _play_day(content: Content, config: RiddleConfig, day: date, seed: int) -> _Day:
    riddle = make_riddle(config, content.game, day, lambda use, on: Random(f"{seed} {use} {on}").getrandbits(63))
    scene, luck = RiddleScene(content, config, day), Random(f"{seed} {day}")
    return _Day(
        day.weekday(),
        glancer=[_play(scene, riddle, glancer, luck) for _ in range(TRIES)],
        learner=[_play(scene, riddle, Learner(), luck) for _ in range(TRIES)],
    )


def _play(scene: RiddleScene, riddle: Riddle, player: Callable[[FightView], Decision], luck: Random) -> RiddleFight:
    """Plays one try. Its first pick is random, or else the learner would play the same fight every time."""
    fight = RiddleFight(riddle, scene.content.game)
    while not fight.ending:
        odds = player(scene.fight_view(fight)).picks
        fight.play(luck.choices(ATTACKS, odds if fight.rounds else None)[0])
    return fight


def _sum_up(name: str, days: list[_Day]) -> DaysMeasured:
    return DaysMeasured(
        name,
        glancer=_mean_results([fight for day in days for fight in day.glancer]),
        learner=_mean_results([fight for day in days for fight in day.learner]),
        learner_ahead=fmean(_mean_results(day.learner).score > _mean_results(day.glancer).score for day in days),
    )


def _mean_results(fights: list[RiddleFight]) -> MeanResults:
    return MeanResults(
        win=fmean(fight.ending == "won" for fight in fights),
        score=fmean(fight.score for fight in fights),
        rounds=fmean(len(fight.rounds) for fight in fights),
    )
