"""Gear, turns and endings in Puff, and what its views keep back."""

import pytest
from msgspec import ValidationError, convert
from msgspec.structs import replace

from tests.game.tavern.laws import assert_hidden, assert_moves_look_alike, positions, shipped_rules
from tests.game.tavern.puff.skirmishes import LIGHT, RULES, begin, outfit, rules_for
from webapp.game.dice import Dice
from webapp.game.tavern.games.puff.config import PuffConfig
from webapp.game.tavern.games.puff.messages import PuffEquip, PuffGear, PuffGo, PuffStruck
from webapp.game.tavern.games.puff.rules import MOST_TRIES
from webapp.game.turn import RefusalError

BOTS = ["sharp", "bold"]


def everyone_rests(rules, state):
    while not rules.result(state):
        state = rules.time_out(state).state
    return state


@pytest.mark.parametrize("gear", [{}, {"red": LIGHT}, {"twin": PuffGear(armour="silk", weapon="ash")}])
def test_gear_must_be_known_and_for_exactly_ones_own_figures(gear):
    rules = rules_for("T.R ..o")
    with pytest.raises(RefusalError):
        rules.apply(rules.set_up(1), 0, PuffEquip(gear=gear))


def test_a_side_that_runs_out_of_time_wears_the_gear_that_was_picked_for_it():
    rules = rules_for("T.R ..o")
    view = rules.view(rules.time_out(rules.set_up(1)).state, 0)
    usual = {kind.id: kind.usual_gear for kind in view.kinds}
    assert [figure.gear for figure in view.figures] == [usual[figure.kind] for figure in view.figures]
    assert LIGHT not in usual.values()


def test_gear_that_was_tried_on_is_shown_to_its_side_and_worn_when_time_runs_out():
    rules = rules_for("T.R ..o")
    tried = replace(outfit(rules, "blue", LIGHT), ready=False)
    state = rules.apply(rules.set_up(1), 0, tried).state
    assert (rules.waiting_for(state), rules.view(state, 0).gear) == ([0, 1], tried.gear)
    figures = rules.time_out(state).state.figures
    assert {figure.side: figure.gear == LIGHT for figure in figures} == {"blue": True, "red": False}


def test_gear_cannot_be_tried_on_for_ever_but_can_still_be_chosen():
    rules = rules_for("T.R ..o")
    state, chosen = rules.set_up(1), outfit(rules, "blue", LIGHT)
    for _ in range(MOST_TRIES):
        state = rules.apply(state, 0, replace(chosen, ready=False)).state
    with pytest.raises(RefusalError):
        rules.apply(state, 0, replace(chosen, ready=False))
    assert rules.waiting_for(rules.apply(state, 0, chosen).state) == [1]


@pytest.mark.parametrize("ready", [False, True])
def test_gear_is_secret_until_both_have_chosen(ready):
    rules, heavy = rules_for("T.R ..o"), PuffGear(armour="plate", weapon="iron")
    choices = [replace(outfit(rules, "blue", gear), ready=ready) for gear in (LIGHT, heavy)]
    assert_moves_look_alike(rules, rules.set_up(1), 0, choices, seats=2)


def test_no_view_tells_of_the_dice_to_come():
    assert_hidden(shipped_rules("puff"), BOTS, lambda state, _seat: replace(state, dice=Dice(99)))


def test_sides_alternate_until_every_figure_has_had_one_go():
    rules = rules_for("T.Rmm ....o")
    state, seats = begin(rules), []
    while state.round < 3:
        seats += rules.waiting_for(state)
        state = rules.time_out(state).state
    assert seats == [0, 1, 1, 1] * 2


@pytest.mark.parametrize(
    "go",
    [
        PuffGo(figure=0, to=1),  # has had its go
        PuffGo(figure=2, to=2),  # the enemy's
        PuffGo(figure=9, to=0),
        PuffGo(figure=1, to=-1),
        PuffGo(figure=1, to=1),  # a friend is there
        PuffGo(figure=1, to=0, attack="slash", target=2),  # out of reach
        PuffGo(figure=1, to=0, attack="slash", target=0),  # a friend
        PuffGo(figure=1, to=0, attack="slash"),
        PuffGo(figure=1, to=0, target=2),
    ],
)
def test_an_illegal_go_is_refused(go):
    rules = rules_for("TBR ..o")
    with pytest.raises(RefusalError):
        rules.apply(begin(rules, bow={"ready": False}), 0, go)


def test_every_go_on_offer_is_legal_at_the_cost_and_odds_shown():
    rules, tried = shipped_rules("puff"), 0
    for state, seat, _ in positions(rules, BOTS, 3):
        for option in rules.view(state, seat).options:
            go = PuffGo(figure=option.figure, to=option.to)
            assert rules.apply(state, seat, go).events[0].figure.stamina == option.stamina
            for aim in option.aims:
                events = rules.apply(state, seat, replace(go, attack=aim.attack, target=aim.target)).events
                hit = next(each for each in events if isinstance(each, PuffStruck) and each.target.id == aim.target)
                played = (hit.figure.stamina, hit.roll.dice, hit.defence, hit.damage)
                assert played == (aim.stamina, aim.dice, aim.defence, aim.damage)
                tried += 1
    assert tried > 100


def test_felling_the_last_enemy_wins_at_once():
    rules = rules_for("Tm. ..o")
    state, flurry = begin(rules, minion={"health": 1}), PuffGo(figure=0, to=0, attack="flurry", target=1)
    ends = [rules.apply(replace(state, dice=Dice(seed)), 0, flurry).state for seed in range(40)]
    assert {(len(end.figures), end.winner, end.victory) for end in ends} == {(1, "blue", "rout"), (2, None, None)}


def test_rounds_ended_alone_on_the_mat_win_the_pie():
    rules = rules_for("T.R .oo")
    end = everyone_rests(rules, begin(rules, red={"square": 5}))
    assert (rules.result(end).winners, end.victory, end.round) == ((1,), "pie", 2)


@pytest.mark.parametrize(("red_slices", "red_health", "winners"), [(1, 1, (1,)), (0, 9, (0,)), (0, 10, ())])
def test_a_shared_mat_gives_no_slice_and_the_last_round_counts_slices_then_health(red_slices, red_health, winners):
    rules = rules_for("T.R .oo")
    state = begin(rules, twin={"square": 4}, red={"square": 5, "health": red_health})
    end = everyone_rests(rules, replace(state, slices={"blue": 0, "red": red_slices}))
    assert (rules.result(end).winners, end.victory, end.round) == (winners, "time", 4)


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"boards": [["SBTRm", "o"]]}, "rectangle"),
        ({"boards": [["SBTRm", "o...x"]]}, "has 'x'"),
        ({"boards": [["SBTRm", "....."]]}, "has no 'o'"),
        ({"boards": [["SBTR.", "o...."]]}, "has no 'm'"),
        ({"weapons": {"anvil": {"damage": 1, "weight": 6}}}, "heaviest gear"),
        ({"figures": {"twin": RULES["figures"]["twin"]}}, "each side"),
    ],
)
def test_numbers_that_cannot_be_played_are_refused(changes, problem):
    with pytest.raises(ValidationError, match=problem):
        convert({**RULES, "boards": [["SBTRm", "o...."]], **changes}, PuffConfig)
