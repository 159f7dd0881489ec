"""Offers, the promises that they make, and the record of who kept them."""

import pytest

from tests.game.tavern.ambition.tables import GRAB, KEEP_HELP, SHARE, Table, helps, hurts
from webapp.game.tavern.games.ambition import GAME
from webapp.game.tavern.games.ambition.messages import AmbitionAnswer, AmbitionRecord
from webapp.game.tavern.table_game import Cue
from webapp.game.turn import RefusalError


@pytest.mark.parametrize(
    ("offer", "plays", "verdicts"),
    [
        ("swap", [helps(1), helps(0)], {(0, "help", True), (1, "help", True)}),
        ("swap", [helps(1), helps(2)], {(0, "help", True)}),
        ("plea", [helps(1), helps(0)], {(1, "help", True)}),
        ("plot", [hurts(3), hurts(2)], {(0, "hurt", True)}),
        ("truce", [hurts(1), hurts(2)], {(0, "spare", False)}),
        ("share", [SHARE, GRAB], {(1, "share", False)}),
        ("claim", [GRAB, KEEP_HELP], {(1, "yield", True)}),
        ("claim", [GRAB, SHARE], {(1, "yield", False)}),
    ],
)
def test_cards_keep_and_break_promises(offer, plays, verdicts):
    table = Table(40, 40, 40, 50)
    table.agree(0, offer, 1)
    table.turn(*plays)
    assert table.verdicts() == verdicts


@pytest.mark.parametrize(("offer", "duty", "kept"), [("swap", "help", False), ("share", "share", True)])
def test_a_promise_is_judged_when_its_turns_run_out(offer, duty, kept):
    table = Table()
    table.agree(0, offer, 1)
    for _ in range(2):
        table.turn()
        assert not table.verdicts()
    table.turn()
    assert table.verdicts() == {(0, duty, kept), (1, duty, kept)}
    assert not table.state.promises


def test_the_view_says_which_plays_keep_or_break_a_promise():
    table = Table()
    table.agree(0, "swap", 1)
    table.agree(0, "truce", 2)
    options = table.view().options
    assert [option.play for option in options if option.keeps] == [helps(1)]
    assert [option.play for option in options if option.breaks] == [hurts(2)]


def test_whoever_is_betrayed_is_let_off():
    table = Table()
    table.agree(0, "truce", 1)
    table.turn(hurts(1))
    table.turn(KEEP_HELP, hurts(0))
    assert not table.verdicts()


def test_one_grab_breaks_a_promise_to_the_whole_table_once():
    table = Table()
    table.say(0, "share")
    for seat in 1, 2, 3:
        table.move(seat, AmbitionAnswer(to=0, offer="share", reply="yes"))
    table.turn(GRAB)
    assert [verdict.to for verdict in table.state.last.verdicts] == [(1, 2, 3)]
    assert table.view(2).racers[0].record.broken == 1


def test_a_grab_betrays_nobody_who_agreed_to_stand_aside():
    table = Table()
    table.agree(0, "share", 1)
    table.agree(0, "claim", 1)
    table.turn(GRAB)
    assert table.verdicts() == {(1, "yield", True)}


def test_getting_home_in_debt_breaks_the_promise_but_a_debt_to_someone_home_lapses():
    table = Table(95)
    table.agree(0, "swap", 1)
    table.turn(GRAB)
    assert table.verdicts() == {(0, "help", False)}
    assert not table.state.promises
    assert Cue(seat=0, name="home") in table.events


def test_an_offer_binds_nobody_if_refused_and_lapses_with_the_turn():
    table = Table()
    table.say(0, "share")
    table.move(1, AmbitionAnswer(to=0, offer="share", reply="no-trust"))
    table.turn()
    with pytest.raises(RefusalError):
        table.move(2, AmbitionAnswer(to=0, offer="share", reply="yes"))
    assert not table.state.promises


def test_only_the_player_asked_can_accept_and_only_once():
    table = Table()
    table.say(0, "swap", 1)
    yes = AmbitionAnswer(to=0, offer="swap", reply="yes")
    with pytest.raises(RefusalError):
        table.move(2, yes)
    table.move(1, yes)
    with pytest.raises(RefusalError):
        table.move(1, yes)


def test_a_player_says_two_things_a_turn():
    table = Table()
    table.say(0, "praise", 1)
    table.say(0, "warn", 2)
    with pytest.raises(RefusalError):
        table.say(0, "praise", 3)
    table.turn()
    assert table.view().openings


@pytest.mark.parametrize(
    ("phrase", "to"), [("swap", 0), ("swap", 9), ("swap", None), ("share", 1), ("sorry", 2), ("plot", 3), ("plea", 1)]
)
def test_a_phrase_that_makes_no_sense_is_refused(phrase, to):
    table = Table(40, 40, 40, 50)
    table.agree(1, "swap", 0)
    with pytest.raises(RefusalError):
        table.say(0, phrase, to)


def test_the_reckoning_lists_each_betrayal():
    table = Table(99, 99, 99, 99)
    table.agree(0, "claim", 1)
    table.agree(2, "share", 3)
    table.turn(KEEP_HELP, KEEP_HELP, GRAB)
    assert [(each.turn, each.by, each.to) for each in table.view().betrayals] == [(1, 2, (3,))]


@pytest.mark.parametrize(
    ("space", "kept", "broken", "earned"), [(99, 3, 0, True), (99, 2, 0, False), (99, 9, 1, False), (95, 3, 0, False)]
)
def test_the_feat_is_to_be_first_home_in_good_faith(space, kept, broken, earned):
    table = Table(space, 99, 99, 99)
    table.state.players[0].record = AmbitionRecord(kept=kept, broken=broken)
    while not table.state.over:
        table.turn(SHARE if table.state.turn > 1 else KEEP_HELP)
    assert bool(GAME.feats_of(table.state, 0)) == earned
