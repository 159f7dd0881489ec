"""The plain bots, and the regulars' temperaments."""

import pytest

from tests.game.tavern.ambition.tables import GRAB, KEEP_HELP, Table, helps, hurts
from tests.game.tavern.laws import shipped_rules
from tests.support.shipped import shipped
from webapp.game.dice import Dice
from webapp.game.tavern.bots import bot_moves, play_out
from webapp.game.tavern.games.ambition import GAME
from webapp.game.tavern.games.ambition.messages import AmbitionAnswered, AmbitionPlay, AmbitionSaid, AmbitionSay
from webapp.game.tavern.games.ambition.talk import PHRASES
from webapp.studio.table_balance import measure_table

REGULARS = ["forgiving", "grudging", "flattering", "calm"]


def reply_to(table, phrase, strategy):
    """Seat 0 puts an offer to the regular in seat 1."""
    table.say(0, phrase, None if phrase in ("share", "claim") else 1)
    answer = table.bot(1, strategy)
    table.move(1, answer)
    return answer.reply


def plays_of(table, strategy):
    """What the regular in seat 1 might play."""
    return {table.bot(1, strategy, seed) for seed in range(20)}


def betrayed():
    table = Table()
    table.agree(0, "truce", 1)
    table.turn(hurts(1))
    return table


@pytest.mark.parametrize(("bot", "way"), [("saint", "good"), ("miser", "me")])
def test_a_plain_bot_plays_any_card_at_anyone_but_always_one_way(bot, way):
    table = Table()
    assert {table.bot(1, bot, seed) for seed in range(60)} == {
        option.play for option in table.view(1).options if option.play.way == way
    }


def test_saints_all_get_home_and_misers_do_not():
    rules = shipped_rules("ambition")
    assert measure_table(rules, ["saint"] * 4, 4).wins == [1] * 4
    assert measure_table(rules, ["miser"] * 4, 4).wins == [0] * 4


@pytest.mark.parametrize("strategy", REGULARS)
def test_a_regular_who_has_chosen_chooses_again_to_keep_a_new_promise(strategy):
    table = Table()
    table.move(1, GRAB)
    assert not isinstance(table.bot(1, strategy), AmbitionPlay)
    assert reply_to(table, "swap", strategy) == "yes"
    assert plays_of(table, strategy) == {helps(0)}


@pytest.mark.parametrize("strategy", REGULARS)
def test_a_regular_leaves_a_quandary_to_whoever_asks_but_not_every_turn(strategy):
    table = Table()
    assert reply_to(table, "claim", strategy) == "yes"
    assert all(play.card != "quandary" for play in plays_of(table, strategy))
    for _ in range(2):
        table.turn()
        reply = reply_to(table, "claim", strategy)
    assert reply == "no"


def test_regulars_who_have_chosen_speak_to_a_player_who_is_still_thinking_but_once_a_turn():
    rules, approaches = shipped_rules("ambition"), []
    for seed in range(30):
        state = rules.set_up(seed)
        state.turn = seed + 1
        moves = bot_moves(rules, state, dict(enumerate(REGULARS[:3], 1)), Dice(seed))
        said = [(seat, move, step.state) for seat, move, step in moves if isinstance(move, AmbitionSay)]
        approaches.append(sum(move.to == 0 for seat, move, after in said if after.players[seat].choice))
    assert set(approaches) == {0, 1}


def test_a_regular_says_why_not():
    table = Table(55)
    table.state.players[1].hand = ("quandary",) * 3
    assert reply_to(table, "swap", "calm") == "no-card"
    assert reply_to(table, "claim", "calm") == "no-need"
    assert reply_to(betrayed(), "swap", "calm") == "no-trust"


@pytest.mark.parametrize(("strategy", "reply"), [("forgiving", "yes"), ("grudging", "no-trust")])
def test_one_regular_forgives_and_one_bears_grudges(strategy, reply):
    table = betrayed()
    assert reply_to(table, "swap", strategy) == "no-trust"
    table.say(0, "sorry", 1)
    table.turn()
    assert reply_to(table, "swap", strategy) == reply

    table = betrayed()
    for _ in range(12):
        table.turn()
    assert reply_to(table, "swap", strategy) == reply


def test_a_regular_will_not_swap_with_someone_who_owes_a_help_or_has_cheated_another():
    table = Table()
    table.agree(0, "swap", 2)
    assert reply_to(table, "swap", "calm") == "no"
    for _ in range(3):
        table.turn()
    assert reply_to(table, "swap", "calm") == "no-trust"


def test_a_grudge_is_paid_with_a_hurt():
    table = betrayed()
    table.state.players[1].hand = ("help", "hurt", "hurt")
    table.say(2, "praise", 3)  # so that the regular does not speak first
    assert plays_of(table, "grudging") == {hurts(0)}


@pytest.mark.parametrize("remark", ["praise", "warn"])
def test_the_flatterer_is_vain_and_easily_scared(remark):
    table = Table()
    table.turn(hurts(1), KEEP_HELP)
    table.state.players[0].space = table.state.players[1].space
    assert reply_to(table, "swap", "flattering") == "no-trust"
    table.say(0, remark, 1)
    table.turn()
    assert reply_to(table, "swap", "flattering") == "yes"


@pytest.mark.parametrize(("strategy", "cheats"), [("flattering", True), ("calm", False)])
def test_near_the_end_the_flatterer_agrees_and_then_cheats(strategy, cheats):
    table = Table(80, 80)
    assert reply_to(table, "share", strategy) == "yes"
    assert (GRAB in plays_of(table, strategy)) == cheats


def test_the_regulars_use_every_phrase_among_themselves():
    rules, heard = shipped_rules("ambition"), set()
    for seed in range(6):
        for _, _, step in play_out(rules, REGULARS, seed):
            for event in step.events:
                match event:
                    case AmbitionSaid(phrase=word) | AmbitionAnswered(reply=word):
                        heard.add(word)
    assert set(heard) >= {*PHRASES, "yes", "no", "no-card", "no-trust", "no-need"}


def test_each_regular_has_lines_for_all_but_the_phrases_that_they_never_use():
    content = shipped().tables["ambition"]
    for regular in content.regulars.values():
        unused = set(PHRASES) - set(content.rules.temperaments[regular.strategy].habits)
        assert set(GAME.cues) - set(regular.lines) == unused
