"""Every way that a duel ends, and what it pays."""

import pytest
from click.testing import CliRunner
from msgspec import json
from msgspec.structs import replace

from tests.support.folders import write
from tests.support.tourney import Tourney, mentions, start_game, write_tourney
from tests.support.worlds import item
from webapp.catalog.live_content import LiveContent
from webapp.cli import sss
from webapp.store.duels.rankings import leaderboard
from webapp.store.players.erasing import erase
from webapp.store.replays import find_recording, recent_replays


def standings(tourney):
    return [(one.listed_name, one.wins, one.losses) for one in leaderboard(tourney.engine)]


def test_a_win_pays_and_rates_once_and_moves_nobody(tourney, duelling):
    ann, bob = duelling
    before = ann.state, bob.state
    assert ann.command("walk", node="lair") == bob.command("new-game") == "not-now"
    while not ann.verdict:
        tourney.round((ann, "shield"), (bob, "sword"))
    tourney.wait(3)
    won, lost = ann.status.duel.result, bob.status.duel.result
    assert (ann.verdict, bob.verdict) == (("won", "felled"), ("lost", "felled"))
    assert (won.coins, won.rating, won.change, lost.coins, lost.change) == (12, 1053, 53, 0, -53)
    assert (ann.state, bob.state) == (replace(before[0], hero=replace(before[0].hero, coins=12)), before[1])
    assert [view.hero.coins for view in ann.views] == [12]
    assert standings(tourney) == [("Ann", 1, 0), ("Bob", 0, 1)]
    with tourney.engine.connect() as connection:
        tape = find_recording(connection, lost.replay.removeprefix("/replay/"))
    assert (tape.fight, tape.rounds, len(tape.passages)) == (bob.status.duel.view.fight, 4, 5)
    assert ann.command("walk", node="lair") is None


def test_after_new_game_the_rating_keeps_its_name_until_the_new_hero_has_one(tourney, duelling):
    ann, bob = duelling
    bob.run()
    tourney.settle()
    ann.command("new-game")
    ann.send("dismiss")
    assert standings(tourney)[0] == ("Ann", 1, 0)
    start_game(ann.coordinator.service.saves, tourney.live_content.catalog.content, ann.ref, name="Annie")
    ann.coordinator.refresh(ann.ref)
    assert standings(tourney)[0] == ("Annie", 1, 0)


def test_beating_the_same_rival_pays_less_and_less_and_wins_bring_a_trophy(tourney, offered):
    ann, bob = offered
    pay = []
    for _ in range(6):
        tourney.begin(ann, bob)
        bob.run()
        tourney.settle()
        pay.append((ann.status.duel.result.coins, *(item.id for item in ann.status.duel.result.items)))
        ann.send("dismiss")
        bob.send("dismiss")
        tourney.settle()
    assert pay == [(12,), (6, "plume"), (3,), (1,), (0,), (0,)]
    assert (ann.state.hero.coins, ann.state.hero.items.count("plume")) == (22, 1)


def test_a_trophy_that_stacks_adds_a_piece_once(tmp_path, service):
    folder = write_tourney(tmp_path / "content", trophies=[{"wins": wins, "item": "feather"} for wins in (1, 2)])
    tourney = Tourney(LiveContent(write(folder, {"items/feather.json": item(stacks=True)})), service.saves.engine)
    ann, bob, held = tourney.enter("ann"), tourney.enter("bob"), []
    for _ in range(3):
        tourney.begin(ann, bob)
        bob.run()
        held.append(ann.state.hero.count("feather"))
        ann.send("dismiss")
        bob.send("dismiss")
    assert held == [1, 2, 2]


def test_a_duel_forfeited_in_round_two_is_listed_as_won_in_it(tourney, duelling):
    ann, bob = duelling
    tourney.round((ann, "sword"), (bob, "sword"))
    bob.run()
    with tourney.engine.connect() as connection:
        assert [(replay.ending, replay.rounds) for replay in recent_replays(connection, player="ann")] == [("won", 2)]


def test_rivals_are_kept_apart_for_five_minutes_while_others_search(tourney, duelling):
    ann, bob = duelling
    bob.run()
    tourney.enter("cat").command("walk", node="lair")
    for tab in duelling:
        tab.send("dismiss")
    tourney.wait(299, step=5)
    assert ann.status.offer is None
    tourney.wait(1)
    assert ann.status.offer.rival.name == "Bob"


def test_a_pick_is_final_and_a_late_one_counts_for_no_other_round(tourney, duelling):
    ann, bob = duelling
    assert (ann.pick("sword").duel.picked, ann.pick("shield").refused) == ("sword", "not-now")
    tourney.round((bob, "sword"))
    assert ann.send("pick", duel=ann.status.duel.id, round=1, attack="shield").refused == "not-now"
    assert (ann.status.duel.picked, ann.status.duel.events[0].picks) == (None, ("sword", "sword"))


def test_a_missed_timer_loses_the_round_and_three_lose_the_duel(tourney, duelling):
    ann, bob = duelling
    for missed in 1, 2, 3:
        ann.pick("sorcery")
        tourney.wait(16.5, step=4)
        assert (bob.status.duel.missed, bob.status.duel.events[0].result) == ((missed, 0), "loss")
    assert (ann.verdict, bob.verdict) == (("won", "idle"), ("lost", "idle"))


def test_when_both_stop_picking_it_counts_for_nobody(tourney, duelling):
    tourney.wait(60, step=4)
    assert [tab.verdict for tab in duelling] == [("void", "idle")] * 2
    assert (duelling[0].status.duel.view.fight.hero.health, standings(tourney)) == (10, [])


def test_a_reload_keeps_the_duel_and_the_pick(tourney, duelling):
    ann, bob = duelling
    ann.pick("sword")
    tourney.close(ann)
    tourney.wait(9)
    assert bob.status.duel.foe_away
    back = tourney.open(ann.ref, worker=1)
    tourney.wait(3)
    assert (back.status.duel.picked, back.verdict, bob.status.duel.foe_away) == ("sword", None, False)


@pytest.mark.parametrize("closes", [True, False])
def test_ten_seconds_of_silence_lose_and_the_leaver_is_told_on_return(tourney, duelling, closes):
    ann, bob = duelling
    ann.beats = False
    if closes:
        tourney.close(ann)
    tourney.wait(10, step=2)
    back = tourney.open(ann.ref)
    assert (bob.verdict, back.verdict, back.status.searching) == (("won", "left"), ("lost", "left"), False)


@pytest.mark.parametrize(("gap", "outcomes"), [(5, ["void", "void"]), (6, ["lost", "won"])])
def test_two_who_go_within_five_seconds_of_each_other_count_for_nobody(tourney, duelling, gap, outcomes):
    ann, bob = duelling
    tourney.close(ann)
    tourney.wait(gap)
    tourney.close(bob)
    tourney.now += 60
    assert [tourney.open(tab.ref).verdict[0] for tab in duelling] == outcomes


def test_a_worker_that_dies_just_before_a_last_timer_costs_nobody_rating(tourney, duelling):
    ann, bob = duelling
    for seconds in 16.5, 16.5, 15:
        ann.pick("sword")
        tourney.wait(seconds, step=4)
    tourney.kill(1)
    tourney.wait(7)
    back = tourney.open(bob.ref)
    assert (ann.verdict, back.verdict, standings(tourney)) == (("void", "server"), ("void", "server"), [])
    assert (ann.status.searching, back.status.searching, back.status.notice) == (True, False, "server")


def test_a_server_that_stops_tells_its_duellists_first(tourney, duelling):
    duelling[0].coordinator.runner.retire()
    assert duelling[0].verdict == ("void", "server")


def test_a_player_who_deletes_their_data_leaves_nothing_in_their_rivals_duel(tourney, duelling):
    ann, bob = duelling
    ann.coordinator.runner.forget("ann")
    with tourney.engine.begin() as connection:
        erase(connection, "ann")
        assert not mentions(connection, "ann")
    tourney.close(ann)
    assert (bob.verdict, bob.status.duel.view.fight.foe.name) == (("won", "left"), "A stranger")


def test_a_deleted_player_is_struck_from_those_whom_their_rivals_have_met(tourney, offered):
    ann, bob = offered
    bob.reply(accept=False)
    tourney.wait(21)
    tourney.begin(ann, bob)
    ann.coordinator.runner.forget("ann")
    with tourney.engine.begin() as connection:
        erase(connection, "ann")
        assert not mentions(connection, "ann")


def test_the_host_can_rename_or_hide_a_name(tourney, duelling):
    ann, bob = duelling

    def players(*words):
        return CliRunner().invoke(sss, ["players", *words, "--database", tourney.engine.url.render_as_string(False)])

    bob.run()
    assert players().output.splitlines()[1].split() == ["ann", "1053", "1", "0", "yes", "Ann"]
    assert [players(*words).exit_code for words in [("hide", "Cat"), ("rename", "ann", "x" * 21), ("hide",)]] == [
        1,
        2,
        2,
    ]
    assert players("rename", "Ann", "<b>Zoë</b>").exit_code == players("hide", "bob").exit_code == 0
    assert standings(tourney) == [("<b>Zoë</b>", 1, 0)]
    ann.send("dismiss")
    bob.send("dismiss")
    tourney.settle()
    assert (bob.status.offer.rival.name, ann.status.offer.rival.name) == ("<b>Zoë</b>", "A stranger")
    assert b"Bob" not in json.encode(ann.status)
