"""A draft decides nothing live, and a duel runs on the content that it began with."""

import pytest

from tests.support.folders import write
from tests.support.tourney import Tourney, mentions, write_tourney
from tests.support.worlds import item
from webapp.catalog.live_content import LiveContent
from webapp.store.duels.rankings import all_rankings, leaderboard
from webapp.store.players.erasing import erase
from webapp.store.replay_assets import find_file
from webapp.store.replays import find_recording

RIGGED = {
    "pay": [999],
    "trophies": [{"wins": 1, "item": "plume"}],
    "timers": {"offer": 3, "pick": 3, "perform": 0, "beat": 0.5, "silence": 2, "together": 1},
    "scale": {"health": 1},
    "misses": 1,
    "emotes": ["bow"],
}
STAGE = "art/stages/field.svg"


def write_rigged(folder):
    """Other terms, other gear and another drawing of the stage."""
    write_tourney(folder, **RIGGED)
    (folder / STAGE).write_text((folder / STAGE).read_text() + "<!-- redrawn -->")
    return write(folder, {"items/stick.json": item("sword", power=7)})


@pytest.fixture(scope="module")
def rigged(tmp_path_factory):
    return LiveContent(write_rigged(tmp_path_factory.mktemp("draft")))


def recording_of(tourney, tab):
    with tourney.engine.connect() as connection:
        return find_recording(connection, tab.status.duel.result.replay.removeprefix("/replay/"))


def test_a_draft_server_that_reaches_every_deadline_first_decides_nothing_in_a_live_duel(
    tourney, duelling, rigged, duel_content
):
    ann, bob = duelling
    tourney.enter("cat", worker=tourney.start_draft(rigged))
    tourney.workers = [tourney.workers[index] for index in (2, 0, 1, 0)]
    tourney.round((ann, "sword"), (bob, "sword"))
    ann.pick("sword")
    tourney.wait(16.5, step=0.5)
    assert (bob.status.duel.missed, bob.status.duel.ms, bob.verdict) == ((1, 0), 16_500, None)
    tourney.close(bob)
    tourney.wait(9)
    assert ann.verdict is None
    tourney.wait(2)
    assert (ann.verdict, ann.state.hero.coins, ann.status.duel.result.items) == (("won", "left"), 12, ())
    assert recording_of(tourney, ann).files[STAGE] == duel_content.catalog.assets[STAGE].hash


def test_a_draft_s_players_meet_only_each_other_and_earn_nothing(tourney, rigged):
    draft, ann = tourney.start_draft(rigged), tourney.enter("ann")
    bob = tourney.enter("bob", worker=draft)
    tourney.wait(2)
    assert [(tab.status.offer, tab.status.others) for tab in (ann, bob)] == [(None, 0)] * 2
    for host, guest in (ann, bob), (bob, ann):
        assert guest.send("join", code=host.send("challenge").challenge[7:]).refused == "no-challenge"
    cat = tourney.enter("cat", worker=draft)
    tourney.begin(bob, cat)
    tourney.round((bob, "shield"), (cat, "sword"))
    assert (bob.status.duel.kind, bob.verdict, bob.state.hero.coins) == ("draft", ("won", "felled"), 0)
    assert (leaderboard(tourney.engine), [one.player for one in all_rankings(tourney.engine)]) == ([], ["ann"])


def test_one_game_can_be_in_a_duel_on_each_server_and_a_crash_of_either_voids_only_its_own(tourney, duelling, rigged):
    draft = tourney.start_draft(rigged)
    twins = [tourney.open(tab.ref, draft) for tab in duelling]
    for twin in twins:
        twin.send("search", on=True)
    tourney.settle()
    tourney.begin(*twins)
    tourney.kill(draft)
    tourney.wait(7)
    assert tourney.open(twins[0].ref, draft).verdict == ("void", "server")
    assert [tab.verdict for tab in duelling] == [None, None]

    others = tourney.enter("cat", worker=draft), tourney.enter("dan", worker=draft)
    tourney.begin(*others)
    tourney.kill(0)
    tourney.wait(7)
    assert tourney.open(duelling[0].ref).verdict == ("void", "server")
    assert [tab.verdict for tab in others] == [("void", "idle")] * 2  # by their own short timer


def test_a_draft_server_leaves_a_game_alone_during_its_live_duel(tourney, duelling, rigged):
    twin = tourney.open(duelling[0].ref, tourney.start_draft(rigged))
    assert (twin.command("new-game"), twin.command("walk", node="lair")) == ("not-now", "not-now")
    assert twin.coordinator.is_duelling(twin.ref)
    duelling[1].run()
    assert (twin.coordinator.is_duelling(twin.ref), twin.command("new-game")) == (False, None)


def test_a_draft_s_duel_holds_up_the_live_game_only_while_its_server_runs(tourney, rigged):
    draft = tourney.start_draft(rigged)
    tabs = tourney.enter("ann", worker=draft), tourney.enter("bob", worker=draft)
    tourney.begin(*tabs)
    live = tourney.open(tabs[0].ref)
    assert (live.coordinator.is_duelling(live.ref), live.command("new-game")) == (True, "not-now")
    tourney.kill(draft)
    tourney.workers.pop()
    tourney.wait(7)
    assert (live.coordinator.is_duelling(live.ref), live.command("new-game")) == (False, None)


def test_a_game_played_on_a_draft_is_offered_no_rated_duel_until_new_game(tourney, rigged):
    ann = tourney.enter("ann")
    assert tourney.open(ann.ref, tourney.start_draft(rigged)).command("new-game") is None
    tourney.enter("bob")
    assert ann.status.offer.kind == "unrated"
    ann.reply(accept=False)
    assert ann.command("new-game") is None
    tourney.wait(21)
    assert ann.status.offer.kind == "rated"


def test_starting_another_live_server_leaves_duels_running(tourney, duelling):
    tourney.workers.append(tourney.new_worker())
    tourney.enter("cat", worker=2)
    tourney.wait(8)
    assert [tab.verdict for tab in duelling] == [None, None]


def test_data_deleted_on_a_draft_server_loses_a_live_duel_on_the_live_terms(tourney, duelling, rigged):
    ann, bob = duelling
    tourney.workers[tourney.start_draft(rigged)].runner.forget("ann")
    with tourney.engine.begin() as connection:
        erase(connection, "ann")
        assert not mentions(connection, "ann")
    tourney.close(ann)
    tourney.wait(1)
    assert (bob.verdict, bob.state.hero.coins) == (("won", "left"), 12)


def test_an_edit_in_the_middle_of_a_duel_changes_nothing_in_it(tmp_path, service):
    live_content = LiveContent(write_tourney(tmp_path / "content"))
    tourney, drawing = Tourney(live_content, service.saves.engine), live_content.catalog.assets[STAGE]
    ann, bob = tourney.enter("ann"), tourney.enter("bob", worker=1)
    tourney.begin(ann, bob)
    before = ann.status.duel
    live_content.open(write_rigged(tmp_path / "edited"))
    after = tourney.open(ann.ref).status.duel
    assert (after.view, after.full_ms, after.emotes) == (before.view, before.full_ms, before.emotes)
    assert (before.kept_files, after.kept_files) == ({}, {STAGE: drawing.hash})

    ann.pick("sword")
    tourney.wait(16.5, step=0.5)
    assert (bob.status.duel.missed, bob.status.duel.ms, bob.verdict) == ((1, 0), 16_500, None)
    bob.beats = False
    tourney.wait(3)
    assert (ann.status.duel.foe_away, ann.verdict) == (False, None)
    bob.run()
    tourney.settle()
    assert (ann.state.hero.coins, ann.status.duel.result.items) == (12, ())
    with tourney.engine.connect() as connection:
        assert find_file(connection, STAGE, recording_of(tourney, ann).files[STAGE]) == drawing.body
