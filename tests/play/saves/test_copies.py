"""A copy plays on from a link's moment, apart from every other game."""

from tests.play.games import PICK, SIGN
from webapp.play.saves.save_files import read_file, write_file
from webapp.store.db.tables import links
from webapp.store.players.saves import GameRef

ANN = GameRef.own("ann")


def linked(service):
    service.play(ANN, {"version": 0, "command": SIGN})
    return service.links.make("scratch", service.saves.load(ANN).state, "ann")


def test_a_copy_starts_at_the_moment_and_touches_no_other_game(service):
    copy = GameRef.copy("ann", linked(service).id)
    own = service.look(ANN)
    assert service.look(copy).view == own.view
    service.play(copy, {"version": 0, "command": PICK})
    assert service.look(copy).view.fight.round == 2
    assert service.look(ANN) == own


def test_new_game_takes_a_copy_back_to_its_moment(service):
    link = linked(service)
    copy = GameRef.copy("bob", link.id)
    service.play(copy, {"version": 0, "command": PICK})
    service.play(copy, {"version": 1, "command": {"type": "new-game"}})
    assert service.saves.load(copy).state == link.state


def test_a_copy_whose_link_was_deleted_never_becomes_a_new_game(service):
    link = linked(service)
    played, unplayed = GameRef.copy("bob", link.id), GameRef.copy("cat", link.id)
    service.play(played, {"version": 0, "command": PICK})
    before = service.saves.load(played)
    with service.saves.engine.begin() as connection:
        connection.execute(links.delete())
    assert service.play(played, {"version": 1, "command": {"type": "new-game"}}).refused == "no-link"
    assert service.saves.load(played) == before
    for answer in service.look(unplayed), service.play(unplayed, {"version": 0, "command": SIGN}):
        assert (answer.refused, answer.view) == ("no-link", None)


def test_a_copy_or_a_file_offers_a_replay_only_of_a_fight_that_ended_in_it(service):
    def finish(ref):
        while not (snapshot := service.look(ref)).view.overlay:
            service.play(ref, {"version": snapshot.version, "command": PICK})
        return snapshot.view.overlay

    assert not finish(GameRef.copy("bob", linked(service).id)).no_replay
    assert not finish(ANN).no_replay
    ended = service.saves.load(ANN).state
    assert service.look(GameRef.copy("bob", service.links.make("share", ended, "ann").id)).view.overlay.no_replay
    assert read_file(service.live_content.catalog.content, write_file(ended)).fight.ended_elsewhere
