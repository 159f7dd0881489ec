"""A copy plays on from a link's moment, apart from every other game."""

from tests.play.games import PICK, SIGN
from webapp.store.saves import Seat

ANN = Seat.own("ann")


def linked(table):
    table.play(ANN, {"version": 0, "command": SIGN})
    return table.links.make("scratch", table.saves.load(ANN).state, "ann")


def test_a_copy_starts_at_the_moment_and_touches_no_other_game(table):
    copy = Seat.copy("ann", linked(table).id)
    own = table.look(ANN)
    assert table.look(copy).view == own.view
    table.play(copy, {"version": 0, "command": PICK})
    assert table.look(copy).view.fight.round == 2
    assert table.look(ANN) == own


def test_new_game_takes_a_copy_back_to_its_moment(table):
    link = linked(table)
    copy = Seat.copy("bob", link.id)
    table.play(copy, {"version": 0, "command": PICK})
    table.play(copy, {"version": 1, "command": {"type": "new-game"}})
    assert table.saves.load(copy).state == link.state
