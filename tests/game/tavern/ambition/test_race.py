"""The cards, the path, the end of the game, and what stays secret."""

from collections import Counter

import pytest
from msgspec import ValidationError, convert, to_builtins

from tests.game.tavern.ambition.tables import GRAB, KEEP_HELP, SHARE, TAKE_HURT, Table, helps, hurts
from tests.game.tavern.laws import assert_hidden, assert_moves_look_alike, positions, shipped_rules
from webapp.game.dice import Dice
from webapp.game.tavern.games.ambition import GAME
from webapp.game.turn import RefusalError


def test_four_players_start_on_1_with_three_cards():
    players = shipped_rules("ambition").set_up(5).players
    assert [(player.space, len(player.hand)) for player in players] == [(1, 3)] * 4


def test_half_the_cards_are_quandaries_and_a_quarter_each_help_and_hurt():
    rules = shipped_rules("ambition")
    cards = Counter(card for seed in range(400) for player in rules.set_up(seed).players for card in player.hand)
    shares = {card: count / cards.total() for card, count in cards.items()}
    assert shares == pytest.approx({"quandary": 0.5, "help": 0.25, "hurt": 0.25}, abs=0.02)


def test_only_the_card_played_is_replaced():
    table, drawn = Table(), set()
    for seat in range(4):
        table.move(seat, KEEP_HELP)
    for player in table.state.players:
        first, new, last = player.hand
        assert (first, last) == ("quandary", "hurt")
        drawn.add(new)
    assert drawn != {"help"}


@pytest.mark.parametrize(
    ("plays", "moved"),
    [
        pytest.param([SHARE], [5, 1, 1, 1], id="a lone share"),
        pytest.param([GRAB], [10, 1, 1, 1], id="a lone grab"),
        pytest.param([SHARE] * 4, [5, 5, 5, 5], id="all share"),
        pytest.param([GRAB, SHARE, SHARE], [10, -2, -2, 1], id="one grabs"),
        pytest.param([GRAB, GRAB, SHARE], [1, 1, -2, 1], id="two grab"),
        pytest.param([helps(2)], [0, 1, 11, 1], id="a help given"),
        pytest.param([KEEP_HELP], [1, 1, 1, 1], id="a help kept"),
        pytest.param([TAKE_HURT], [-1, 1, 1, 1], id="a hurt taken"),
        pytest.param([hurts(3)], [0, 1, 1, -4], id="a hurt dealt"),
        pytest.param([SHARE, hurts(2)], [5, 0, -4, 1], id="only a quandary spoils a quandary"),
        pytest.param([SHARE, helps(0), hurts(0), hurts(0)], [5, 0, 0, 0], id="moves add up"),
    ],
)
def test_what_the_cards_do(plays, moved):
    assert [space - 40 for space in Table().turn(*plays)] == moved


def test_nobody_goes_below_1_and_the_tailwind_comes_after():
    assert Table(3).turn(TAKE_HURT, hurts(0), hurts(0))[0] == 2


def test_moves_are_added_up_before_either_end_of_the_path_counts():
    assert Table(1).turn(TAKE_HURT, hurts(0), helps(0))[0] == 1 - 1 - 5 + 10 + 1
    assert Table(95).turn(SHARE, hurts(0))[0] == 95 - 1


@pytest.mark.parametrize(("landed", "end"), [(2, 3), (29, 30), (30, 30), (59, 59), (60, 59), (99, 98), (100, 100)])
def test_the_slopes_move_whoever_lands_on_them(landed, end):
    assert Table(landed - 1).turn(KEEP_HELP)[0] == end


def test_a_player_who_is_home_plays_no_more_and_cannot_be_chosen():
    table = Table(97)
    table.turn(GRAB)
    assert table.rules.waiting_for(table.state) == [1, 2, 3]
    assert not table.view(0).options and not table.rules.result(table.state)
    for seat, move in (0, SHARE), (1, helps(0)), (1, hurts(0)):
        with pytest.raises(RefusalError):
            table.move(seat, move)


@pytest.mark.parametrize("play", [helps(None), hurts(None)])
def test_with_nobody_left_to_choose_the_card_does_nothing(play):
    table = Table(40, 99, 99, 99)
    table.turn()
    assert table.turn(play) == [41, 100, 100, 100]


@pytest.mark.parametrize("play", [helps(0), hurts(0), helps(None), hurts(4), helps(-1)])
def test_a_help_or_hurt_needs_another_player(play):
    with pytest.raises(RefusalError):
        Table().move(0, play)


def test_a_card_must_be_held():
    table = Table()
    table.state.players[0].hand = ("help", "help", "hurt")
    with pytest.raises(RefusalError):
        table.move(0, SHARE)


def test_a_choice_can_be_changed_until_the_last_player_chooses():
    table = Table()
    table.move(0, GRAB)
    table.move(0, SHARE)
    assert table.turn()[0] == 45


def test_all_four_can_win():
    table = Table(99, 99, 99, 90)
    table.turn()
    table.turn(*[GRAB] * 4)
    assert table.rules.result(table.state).winners == (0, 1, 2, 3)
    assert [racer.place for racer in table.view().racers] == [1, 1, 1, 4]


def test_the_game_ends_after_turn_75_and_only_those_home_win():
    table = Table(40, 95)
    table.state.turn = 74
    table.turn()
    assert not table.rules.result(table.state)
    table.turn(KEEP_HELP, SHARE)
    assert table.rules.result(table.state).winners == (1,)
    assert table.rules.turn(table.state) == 75


def test_when_time_runs_out_choices_stand_and_the_rest_do_good_and_keep_their_word():
    table = Table()
    table.agree(0, "plea", 1)
    table.move(0, GRAB)
    plays = [outcome.play for outcome in table.rules.time_out(table.state).state.last.outcomes]
    assert plays == [GRAB, helps(0), SHARE, SHARE]


def test_hands_choices_and_dice_are_hidden():
    def with_other_secrets(state, seat):
        other = state.copy()
        other.dice = Dice(state.dice.seed + 1)
        for player in other.players[:seat] + other.players[seat + 1 :]:
            player.hand = ("hurt",) * 3
            player.choice = player.choice and TAKE_HURT
        return other

    assert_hidden(shipped_rules("ambition"), ["forgiving", "grudging", "flattering", "miser"], with_other_secrets)


def test_every_choice_looks_alike_to_the_others():
    rules, tried = shipped_rules("ambition"), 0
    for state, seat, _ in positions(rules, ["calm", "saint", "flattering", "grudging"], 2):
        if len(rules.waiting_for(state)) > 1 and state.turn % 4 == 0:
            assert_moves_look_alike(rules, state, seat, [option.play for option in rules.view(state, seat).options], 4)
            tried += 1
    assert tried


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"deck": {"help": 0}}, "`deck` needs a card"),
        ({"promise_turns": {"share": 3}}, "lacks claim, plea"),
        ({"temperaments": {}}, "lacks calm"),
        ({"slopes": [{"first": 90, "last": 99, "steps": 1}]}, "carry nobody to the `goal`"),
    ],
)
def test_numbers_that_cannot_be_played_are_refused(change, complaint):
    with pytest.raises(ValidationError, match=complaint):
        convert(to_builtins(shipped_rules("ambition").config) | change, GAME.config)
