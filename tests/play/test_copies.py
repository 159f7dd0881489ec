"""A copy plays on from a link's moment, apart from every other game."""

from tests.play.games import PICK, SIGN
from webapp.play.save_files import read_file, write_file
from webapp.store.saves import Seat
from webapp.store.tables import links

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


def test_a_copy_whose_link_was_deleted_never_becomes_a_new_game(table):
    link = linked(table)
    played, unplayed = Seat.copy("bob", link.id), Seat.copy("cat", link.id)
    table.play(played, {"version": 0, "command": PICK})
    before = table.saves.load(played)
    with table.saves.engine.begin() as connection:
        connection.execute(links.delete())
    assert table.play(played, {"version": 1, "command": {"type": "new-game"}}).refused == "no-link"
    assert table.saves.load(played) == before
    for answer in table.look(unplayed), table.play(unplayed, {"version": 0, "command": SIGN}):
        assert (answer.refused, answer.view) == ("no-link", None)


def test_a_copy_or_a_file_offers_a_replay_only_of_a_fight_that_ended_in_it(table):
    def finish(seat):
        while not (snapshot := table.look(seat)).view.overlay:
            table.play(seat, {"version": snapshot.version, "command": PICK})
        return snapshot.view.overlay

    assert not finish(Seat.copy("bob", linked(table).id)).no_replay
    assert not finish(ANN).no_replay
    ended = table.saves.load(ANN).state
    assert table.look(Seat.copy("bob", table.links.make("share", ended, "ann").id)).view.overlay.no_replay
    assert read_file(table.shelf.catalog.content, write_file(ended)).fight.ended_elsewhere
