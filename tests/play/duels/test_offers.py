"""The switch, offers, challenge links and the sparring bot."""

import pytest
from sqlalchemy import func, select

from tests.support.tourney import Tourney, write_tourney
from webapp.catalog.live_content import LiveContent
from webapp.game.combat.attacks import counter
from webapp.store.db.tables import games
from webapp.store.duels.rankings import leaderboard
from webapp.store.duels.tables import duellists
from webapp.store.matches.tables import presence
from webapp.store.players.saves import GameRef


def code_of(tab):
    return tab.send("challenge").challenge.removeprefix("/?duel=")


def test_the_switch_appears_when_its_condition_holds_and_goes_off_with_a_new_game(tmp_path, service):
    tourney = Tourney(
        LiveContent(write_tourney(tmp_path / "content", opens={"done": "world/lair"})), service.saves.engine
    )
    ann = tourney.enter("ann", level=3)
    assert (ann.status.open, ann.status.refused) == (False, "not-now")
    ann.command("walk", node="lair")
    while not ann.state.fight.ending:
        ann.command("pick", attack=counter(ann.state.fight.plan))
    while not ann.command("continue"):
        pass
    tourney.settle()
    assert ann.status.open and ann.send("search", on=True).searching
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
    second = tourney.open(ann.ref, worker=1)
    tourney.close(ann)
    assert second.status.offer and bob.status.offer
    tourney.close(second)
    assert (bob.status.offer, bob.status.notice) == (None, "declined")
    back = tourney.open(ann.ref)
    assert (back.status.searching, back.status.notice) == (False, "dropped")
    assert back.send("dismiss").notice is None


def test_a_lone_searcher_hears_nothing_and_may_spar_after_a_while(tourney):
    ann = tourney.enter("ann")
    assert (ann.status.others, ann.status.spar_ms, ann.send("spar").refused) == (0, 20_000, "not-now")
    pushes = ann.pushes
    tourney.wait(20, step=5)
    assert ann.pushes == pushes
    duel = ann.send("spar").duel
    assert (duel.kind, duel.view.fight.foe.name, duel.foe_picked) == ("sparring", "Sparring bot", True)
    while not ann.verdict:
        ann.pick("sword")
    assert (ann.status.duel.result.coins, ann.status.duel.result.rating, leaderboard(tourney.engine)) == (0, None, [])
    assert (ann.send("dismiss").spar_ms, ann.send("spar").refused) == (20_000, "not-now")


def test_a_switch_that_is_off_shows_how_many_are_searching(tourney):
    ann, bob = tourney.enter("ann", searching=False), tourney.enter("bob", worker=1)
    tourney.wait(1)
    assert (ann.status.others, bob.status.others) == (1, 0)
    bob.send("search", on=False)
    tourney.wait(1)
    assert ann.status.others == 0


def test_a_copy_plays_unrated_and_never_meets_its_own_player(tourney):
    ann = tourney.enter("ann")
    link = ann.coordinator.service.links.make("scratch", ann.state, "ann")
    copy = tourney.open(GameRef.copy("ann", link.id))
    copy.send("search", on=True)
    tourney.wait(1)
    assert (ann.status.searching, copy.status.searching, copy.status.offer) == (False, True, None)
    bob = tourney.enter("bob")
    assert ann.send("search", on=True).refused == "busy"
    tourney.begin(copy, bob)
    result = copy.run().duel.result
    assert (bob.status.duel.kind, result.rating, leaderboard(tourney.engine)) == ("unrated", None, [])


def test_a_newcomer_leaves_no_row_by_looking_at_a_link_and_can_fight_at_once(tourney):
    ann = tourney.enter("ann", searching=False)
    code, guest = code_of(ann), tourney.open(GameRef.own("new"), worker=1)
    assert guest.send("peek", code=code).invitation.name == "Ann"
    with tourney.engine.connect() as connection:
        assert [connection.scalar(select(func.count(t.c.player))) for t in (duellists, presence, games)] == [1, 1, 1]
    assert guest.send("join", code=code).offer.accepted
    tourney.settle()
    tourney.begin(ann)
    assert guest.status.duel.kind == "challenge"


def test_a_link_outlives_its_makers_tab_and_no_stranger_pulls_its_guest_out(tourney):
    ann = tourney.enter("ann", searching=False)
    code = code_of(ann)
    tourney.close(ann)
    bob, cat = tourney.enter("bob"), tourney.enter("cat")
    assert bob.send("join", code=code).awaiting.name == "Ann"
    tourney.wait(25, step=5)
    assert (bob.status.offer, cat.status.offer) == (None, None)
    tourney.begin(tourney.open(ann.ref))
    tourney.wait(5)
    assert (bob.status.duel.kind, bob.status.offer, cat.status.offer) == ("challenge", None, None)


def test_a_link_is_no_use_to_its_maker_or_after_a_day(tourney):
    ann, bob = tourney.enter("ann", searching=False), tourney.enter("bob", searching=False)
    code = code_of(ann)
    assert ann.send("join", code=code).refused == "own-challenge"
    tourney.now += 86_400
    assert bob.send("join", code=code).refused == bob.send("peek", code="unknown").refused == "no-challenge"


def test_a_waiting_friend_is_still_waiting_after_a_reload_and_is_not_offered_while_away(tourney):
    ann, bob = tourney.enter("ann", searching=False), tourney.enter("bob", worker=1, searching=False)
    code = code_of(ann)
    ann.command("walk", node="lair")
    bob.send("join", code=code)
    tourney.close(bob)
    bob = tourney.open(bob.ref)
    assert bob.status.awaiting.name == "Ann"
    tourney.close(bob)
    ann.command("run")
    tourney.wait(30, step=5)
    assert ann.status.offer is None
    assert tourney.open(bob.ref).status.offer.id == ann.status.offer.id


def test_a_challenge_stands_while_either_friend_reloads(tourney):
    ann, bob = tourney.enter("ann", searching=False), tourney.enter("bob", worker=1, searching=False)
    bob.send("join", code=code_of(ann))
    for tab in ann, bob:
        tourney.close(tab)
    ann, bob = tourney.open(ann.ref), tourney.open(bob.ref)
    tourney.begin(ann)
    assert bob.status.duel.kind == "challenge"


def test_a_friend_is_told_when_the_link_that_they_wait_on_runs_out(tourney):
    ann, bob = tourney.enter("ann", searching=False), tourney.enter("bob", searching=False)
    code = code_of(ann)
    tourney.close(ann)
    bob.send("join", code=code)
    tourney.close(bob)
    tourney.now += 86_400
    back = tourney.open(bob.ref).status
    assert (back.awaiting, back.notice) == (None, "expired")


@pytest.mark.parametrize("stays_open", ["own", "copy", "both"])
def test_using_the_switch_in_a_copy_leaves_the_link_and_the_record_with_the_own_game(tourney, duelling, stays_open):
    ann, bob = duelling
    bob.run()
    for tab in duelling:
        tab.send("search", on=False)
        tab.send("dismiss")
    code, record = code_of(ann), ann.status.record
    copy = tourney.open(GameRef.copy("ann", ann.coordinator.service.links.make("share", ann.state, "ann").id), worker=1)
    if stays_open == "copy":
        tourney.close(ann)
    copy.send("search", on=True)
    tourney.settle()
    assert (ann.status.record, record.wins) == (record, 1)
    copy.send("search", on=False)
    if stays_open != "both":
        tourney.close(copy)
    ann = tourney.open(ann.ref) if stays_open == "copy" else ann
    tourney.wait(1)
    bob.send("join", code=code)
    tourney.settle()
    assert (ann.status.offer.kind, ann.status.record, copy.status.offer) == ("challenge", record, None)


def test_a_link_made_in_a_copy_is_answered_there_until_the_copy_is_closed(tourney):
    ann, bob = tourney.enter("ann", searching=False), tourney.enter("bob", searching=False)
    copy = tourney.open(GameRef.copy("ann", ann.coordinator.service.links.make("share", ann.state, "ann").id))
    code = code_of(copy)
    tourney.wait(1)
    bob.send("join", code=code)
    assert (bool(copy.status.offer), ann.status.offer) == (True, None)
    copy.reply(False)
    tourney.wait(1)
    tourney.close(copy)
    bob.send("join", code=code)
    tourney.wait(21, step=3)
    assert ann.status.offer.kind == "challenge"
