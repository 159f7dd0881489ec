"""Puff's targets, and the three faults that its designer met. None of these seeds was used in tuning."""

from functools import cache

import pytest

from tests.game.tavern.laws import shipped_rules
from webapp.game.dice import Dice
from webapp.game.tavern.bots import play_out
from webapp.game.tavern.games.puff.messages import PuffGo, PuffStruck
from webapp.studio.table_balance import measure_table

FIRST_SEED = 50_000


@cache
def even_games():
    rules = shipped_rules("puff")
    return [[each.step for each in play_out(rules, ["sharp"] * 2, FIRST_SEED + game)] for game in range(200)]


@pytest.mark.long
def test_each_side_wins_about_half_between_equal_bots():
    for side in "blue", "red":
        assert 0.4 <= sum(game[-1].state.winner == side for game in even_games()) / len(even_games()) <= 0.6


@pytest.mark.long
def test_a_bot_that_minds_its_stamina_beats_one_that_does_not():
    rules = shipped_rules("puff")
    as_blue = measure_table(rules, ["sharp", "heedless"], 120, FIRST_SEED).wins[0]
    as_red = measure_table(rules, ["heedless", "sharp"], 120, FIRST_SEED).wins[1]
    assert (as_blue + as_red) / 2 >= 0.7


@pytest.mark.long
def test_stamina_runs_short_even_for_bots_that_mind_it():
    def runs_short(game):
        return any(event.roll.lost for step in game for event in step.events if isinstance(event, PuffStruck))

    assert sum(map(runs_short, even_games())) / len(even_games()) > 0.9


@pytest.mark.long
def test_the_red_knight_often_falls():
    fell = [all(figure.kind != "red" for figure in game[-1].state.figures) for game in even_games()]
    assert sum(fell) / len(fell) > 0.4


def test_the_shield_knight_has_the_least_stamina_of_his_side():
    blue = {kind: rule.stamina for kind, rule in shipped_rules("puff").config.figures.items() if rule.side == "blue"}
    assert blue.pop("shield") < min(blue.values())


def flee(rules, state, view):
    """Keeps as far from the enemy as it can, and attacks only from there."""
    distance = rules.boards[state.board].distance
    enemies = [figure.square for figure in view.figures if figure.side != view.side]
    option = max(view.options, key=lambda each: (min(distance[each.to][enemy] for enemy in enemies), len(each.aims)))
    aim = max(option.aims, key=lambda each: each.percent, default=None)
    return PuffGo(figure=option.figure, to=option.to, attack=aim and aim.attack, target=aim and aim.target)


@pytest.mark.parametrize("runner", [0, 1])
def test_a_side_that_keeps_running_away_soon_loses(runner):
    rules = shipped_rules("puff")
    for seed in range(FIRST_SEED, FIRST_SEED + 10):
        state, dice = rules.set_up(seed), Dice(~seed)
        while not rules.result(state):
            seat = rules.waiting_for(state)[0]
            view = rules.view(state, seat)
            move = flee(rules, state, view) if seat == runner and view.options else rules.bot_move(view, "sharp", dice)
            state = rules.apply(state, seat, move).state
        assert rules.result(state).winners == (1 - runner,)
        assert state.victory != "time"
