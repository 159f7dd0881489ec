"""The switch, offers, challenge links and the sparring bot."""

from sqlalchemy import func, select

from tests.support.tourney import Tourney, write_tourney
from webapp.catalog.shelf import Shelf
from webapp.game.attacks import counter
from webapp.store.duel_tables import duellists, presence
from webapp.store.rankings import leaderboard
from webapp.store.saves import Seat
from webapp.store.tables import games


def code_of(tab):
    return tab.order("challenge").challenge.removeprefix("/?duel=")


def test_the_switch_appears_when_its_condition_holds_and_goes_off_with_a_new_game(tmp_path, table):
    tourney = Tourney(Shelf(write_tourney(tmp_path / "content", opens={"done": "world/lair"})), table.saves.engine)
    ann = tourney.enter("ann", level=3)
    assert (ann.status.open, ann.status.refused) == (False, "not-now")
    ann.command("walk", node="lair")
    while not ann.state.fight.ending:
        ann.command("pick", attack=counter(ann.state.fight.plan))
    while not ann.command("continue"):
        pass
    tourney.settle()
    assert ann.status.open and ann.order("search", on=True).searching
    ann.command("new-game")
    tourney.settle()
    assert not ann.status.open and not ann.status.searching


def test_after_a_decline_the_other_is_told_and_the_two_are_kept_apart_for_a_while(tourney, offered):
    ann, bob = offered
    assert (ann.status.offer.rival.name, ann.status.offer.rival.level, ann.status.offer.kind) == ("Bob", 3, "rated")
    ann.reply(False)
    tourney.wait(19, step=5)
    assert [(tab.status.offer, tab.status.searching, tab.status.notice) for tab in offered] == [
        (None, True, None),
        (None, True, "declined"),
    ]
    tourney.wait(1)
    assert ann.status.offer.id == bob.status.offer.id


def test_silence_is_a_decline(tourney, offered):
    ann, bob = offered
    ann.reply()
    tourney.wait(14, step=5)
    assert bob.status.offer
    tourney.wait(1)
    assert (ann.status.notice, bob.status.notice, bob.status.offer) == ("declined", "lapsed", None)


def test_nobody_is_offered_during_a_fight_and_walking_into_one_declines(tourney, offered):
    ann, bob = offered
    ann.command("walk", node="lair")
    tourney.wait(30, step=5)
    assert (bob.status.notice, bob.status.offer, bob.status.others) == ("declined", None, 1)
    ann.command("run")
    ann.command("continue")
    tourney.wait(0.2)
    assert ann.status.offer and bob.status.offer


def test_only_the_last_tab_to_close_is_a_disconnection(tourney, offered):
    ann, bob = offered
    second = tourney.open(ann.seat, worker=1)
    tourney.close(ann)
    assert second.status.offer and bob.status.offer
    tourney.close(second)
    assert (bob.status.offer, bob.status.notice) == (None, "declined")
    back = tourney.open(ann.seat)
    assert (back.status.searching, back.status.notice) == (False, "dropped")
    assert back.order("dismiss").notice is None


def test_a_lone_searcher_hears_nothing_and_may_spar_after_a_while(tourney):
    ann = tourney.enter("ann")
    assert (ann.status.others, ann.status.spar_ms, ann.order("spar").refused) == (0, 20_000, "not-now")
    pushes = ann.pushes
    tourney.wait(20, step=5)
    assert ann.pushes == pushes
    duel = ann.order("spar").duel
    assert (duel.kind, duel.view.fight.foe.name, duel.foe_picked) == ("sparring", "Sparring bot", True)
    while not ann.verdict:
        ann.pick("sword")
    assert (ann.status.duel.result.coins, ann.status.duel.result.rating, leaderboard(tourney.engine)) == (0, None, [])
    assert (ann.order("dismiss").spar_ms, ann.order("spar").refused) == (20_000, "not-now")


def test_a_switch_that_is_off_shows_how_many_are_searching(tourney):
    ann, bob = tourney.enter("ann", searching=False), tourney.enter("bob", worker=1)
    tourney.wait(1)
    assert (ann.status.others, bob.status.others) == (1, 0)
    bob.order("search", on=False)
    tourney.wait(1)
    assert ann.status.others == 0


def test_a_copy_plays_unrated_and_never_meets_its_own_player(tourney):
    ann = tourney.enter("ann")
    link = ann.hall.table.links.make("scratch", ann.state, "ann")
    copy = tourney.open(Seat.copy("ann", link.id))
    copy.order("search", on=True)
    tourney.wait(1)
    assert (ann.status.searching, copy.status.searching, copy.status.offer) == (False, True, None)
    bob = tourney.enter("bob")
    assert ann.order("search", on=True).refused == "busy"
    tourney.begin(copy, bob)
    result = copy.run().duel.result
    assert (bob.status.duel.kind, result.rating, leaderboard(tourney.engine)) == ("unrated", None, [])


def test_a_newcomer_leaves_no_row_by_looking_at_a_link_and_can_fight_at_once(tourney):
    ann = tourney.enter("ann", searching=False)
    code, guest = code_of(ann), tourney.open(Seat.own("new"), worker=1)
    assert guest.order("peek", code=code).invitation.name == "Ann"
    with tourney.engine.connect() as connection:
        assert [connection.scalar(select(func.count(t.c.player))) for t in (duellists, presence, games)] == [1, 1, 1]
    assert guest.order("join", code=code).offer.accepted
    tourney.settle()
    tourney.begin(ann)
    assert guest.status.duel.kind == "challenge"


def test_a_link_outlives_its_makers_tab_and_no_stranger_pulls_its_guest_out(tourney):
    ann = tourney.enter("ann", searching=False)
    code = code_of(ann)
    tourney.close(ann)
    bob, cat = tourney.enter("bob"), tourney.enter("cat")
    assert bob.order("join", code=code).awaiting.name == "Ann"
    tourney.wait(25, step=5)
    assert (bob.status.offer, cat.status.offer) == (None, None)
    tourney.begin(tourney.open(ann.seat))
    tourney.wait(5)
    assert (bob.status.duel.kind, bob.status.offer, cat.status.offer) == ("challenge", None, None)


def test_a_link_is_no_use_to_its_maker_or_after_a_day(tourney):
    ann, bob = tourney.enter("ann", searching=False), tourney.enter("bob", searching=False)
    code = code_of(ann)
    assert ann.order("join", code=code).refused == "own-challenge"
    tourney.now += 86_400
    assert bob.order("join", code=code).refused == bob.order("peek", code="unknown").refused == "no-challenge"
