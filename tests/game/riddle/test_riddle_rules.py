"""The Daily Riddle's rules: how a try goes, which rule a day has, the solver's proof, and the rule in words."""

from collections import Counter
from datetime import date, timedelta
from functools import partial
from itertools import cycle, pairwise
from random import Random

import pytest
from msgspec.structs import replace

from tests.support.shipped import shipped
from webapp.catalog.loading.loader import load_catalog
from webapp.folders import SHIPPED_CONTENT
from webapp.game.combat.attacks import ATTACKS
from webapp.game.combat.enemies import Quirk
from webapp.game.riddle.config import Riddle
from webapp.game.riddle.fight import RiddleFight
from webapp.game.riddle.rule_pools import rule_pools
from webapp.game.riddle.schedule import RESTING_WEEKS, make_riddle, rule_of
from webapp.game.riddle.solver import Proof, prove
from webapp.game.riddle.views import rule_in_words
from webapp.game.turn import RefusalError
from webapp.play.daily_seeds import daily_seed

MONDAY = date(2027, 1, 4)
SEEDS = partial(daily_seed, b"one secret")
GAME = shipped().game


def days(count):
    return [MONDAY + timedelta(number) for number in range(count)]


def rule(kind, *pattern, **more):
    return Quirk(kind, strength=100, pattern=pattern, **more)


def fight(quirk, *picks, hearts=8, health=14, rounds=45, seed=1):
    return RiddleFight(Riddle(quirk, seed, hearts, health, rounds), GAME, picks)


SWORDS = rule("pattern", "sword")


@pytest.mark.parametrize(
    ("picks", "ending", "score"),
    [
        (["shield", "sorcery"], None, 0),
        (["shield", "shield"], "won", 2),
        (["shield", "sorcery", "sword", "shield"], "won", 1),
        (["shield", "sorcery", "sorcery"], "lost", 0),
        (["sword", "sword", "shield", "sword"], "escaped", 0),
    ],
)
def test_the_score_is_the_hearts_kept_by_a_win(picks, ending, score):
    played = fight(SWORDS, *picks, hearts=2, health=2, rounds=4)
    assert (played.ending, played.score) == (ending, score)


def test_nothing_is_played_after_the_end():
    with pytest.raises(RefusalError):
        fight(SWORDS, "shield", "sword", health=1)


def test_an_attack_rests_for_a_round_after_two_running():
    picks = ["shield", "shield", "sword", "shield"]
    assert [fight(SWORDS, *picks[:count]).barred for count in range(5)] == [None, None, "shield", None, None]
    with pytest.raises(RefusalError):
        fight(SWORDS, "shield", "shield", "shield")


def test_the_seed_decides_only_an_opening_that_the_rule_leaves_open():
    def answers(seed, opening):
        return [past.foe for past in fight(rule("copy"), opening, "shield", "sorcery", seed=seed).rounds]

    assert {answers(seed, "sword")[0] for seed in range(20)} == set(ATTACKS)
    assert all(len({answers(seed, opening)[0] for opening in ATTACKS}) == 1 for seed in range(20))
    assert all(answers(seed, "sword")[1:] == ["sword", "shield"] for seed in range(20))


def test_no_rule_comes_twice_within_a_year():
    last_seen, gaps = {}, []
    for day in days(3 * 365):
        quirk = rule_of(day, SEEDS)
        if quirk in last_seen:
            gaps.append((day - last_seen[quirk]).days)
        last_seen[quirk] = day
    assert min(gaps) > 366


def test_every_weekday_has_rules_to_spare_that_no_other_has():
    assert min(map(len, rule_pools())) >= RESTING_WEEKS + 10
    assert max(Counter(quirk for pool in rule_pools() for quirk in pool).values()) == 1


def test_rules_gain_habits_through_the_week():
    habits = [{len(quirk.rules) for quirk in pool} for pool in rule_pools()]
    assert habits == [{1, 2}, {2}, {2}, {2}, {2}, {3}, {3}]


def test_no_rule_from_tuesday_to_friday_falls_into_one_attack_or_a_short_pattern():
    def ends_in_a_pattern(quirk, seed):
        tried, luck = fight(quirk, hearts=99, health=99, seed=seed), Random(seed)
        for _ in range(24):
            tried.play(luck.choice([attack for attack in ATTACKS if attack != tried.barred]))
        picks = [past.foe for past in tried.rounds]
        return picks[8:] in (picks[5:-3], picks[4:-4])

    rules = [quirk for pool in rule_pools()[1:5] for quirk in pool]
    assert [quirk for quirk in rules if all(ends_in_a_pattern(quirk, seed) for seed in range(4))] == []


def test_neither_another_secret_nor_an_earlier_year_gives_the_order_away():
    other = partial(daily_seed, b"another secret")
    assert sum(rule_of(day, SEEDS) == rule_of(day, other) for day in days(70)) < 5
    mondays = [rule_of(MONDAY + timedelta(weeks=week), SEEDS) for week in range(200)]
    assert len(set(pairwise(mondays))) > 190


def test_the_solver_pays_for_what_it_does_not_know():
    riddle = Riddle(rule("pattern", "sword", "shield"), 1, hearts=8, health=4, rounds=45)
    knowing = prove(riddle, GAME, [riddle.rule])
    assert knowing == Proof(hearts_lost=1, rounds=5)  # by the worst opening
    misled = [rule("pattern", "sword", "sorcery", last) for last in ATTACKS]
    assert prove(riddle, GAME, [*misled, riddle.rule]).rounds > knowing.rounds


def test_a_day_gets_the_hearts_and_rounds_that_the_solver_needs():
    mean = replace(shipped().riddle, hearts=1, rounds=10)
    for day in days(7):
        riddle = make_riddle(mean, GAME, day, SEEDS)
        proof = prove(riddle, GAME, rule_pools()[day.weekday()])
        assert (riddle.hearts, riddle.rounds) == (proof.hearts_lost + 1, proof.rounds)


def test_the_shipped_days_need_no_more_than_is_written():
    config = shipped().riddle
    riddles = [make_riddle(config, GAME, day, SEEDS) for day in days(56)]
    assert {(riddle.hearts, riddle.rounds) for riddle in riddles} == {(config.hearts, config.rounds)}


@pytest.mark.soak
@pytest.mark.parametrize("weekday", range(7))
def test_every_rule_is_solved_with_a_heart_to_spare(weekday):
    config, pool = shipped().riddle, rule_pools()[weekday]
    for seed, quirk in enumerate(pool):
        proof = prove(Riddle(quirk, seed, config.hearts, config.health, config.rounds), GAME, pool)
        assert proof.hearts_lost < config.hearts - 1 and proof.rounds <= config.rounds, quirk


@pytest.fixture(scope="module")
def text():
    return load_catalog(SHIPPED_CONTENT).text


def test_the_rule_is_told_with_the_rounds_that_each_line_decided(text):
    quirk = rule("copy", when="hero-sword", otherwise=(rule("pattern", "shield", when="even-round"), rule("cycle")))
    lines = rule_in_words(text, fight(quirk, "sorcery", "shield", "sword", "sword", "shield", "sorcery"))
    assert [(line.when, line.does, line.picks, line.rounds) for line in lines] == [
        ("After you pick Sword:", "it copies your last pick.", (), (4, 5)),
        ("In even rounds:", "it picks", ("shield",), (2, 6)),
        ("Otherwise:", "it picks what beats its own last pick.", (), (3,)),
    ]


def test_every_rule_has_words_that_account_for_each_round_after_the_first(text):
    luck = Random(1)
    for quirk in (quirk for pool in rule_pools() for quirk in pool):
        picks = cycle(luck.sample(ATTACKS, 3))
        lines = rule_in_words(text, fight(quirk, *(next(picks) for _ in range(4))))
        assert sorted(number for line in lines for number in line.rounds if number > 1) == [2, 3, 4]
