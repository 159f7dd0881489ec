"""The Wilds on the server: their scenery and their leaderboards."""

import re
import time
from datetime import UTC, datetime, timedelta

import pytest
from msgspec import to_builtins
from msgspec.structs import replace
from sqlalchemy import select

from tests.support.wilds import DAILY, FRESH, GATE, kit, write_wilds
from webapp.game.commands import Continue, EndRun, Enter, NewGame, Pick, StartDaily
from webapp.game.wilds.road_layout import DEEPER, GUARDIAN
from webapp.play.messages import Update
from webapp.play.saves.copies import copy_and_reseed
from webapp.store.db.clock import today
from webapp.store.duels import rankings
from webapp.store.duels.wilds_scores import WildsScore, deepest, record
from webapp.store.players.erasing import erase
from webapp.store.players.saves import GameRef
from webapp.store.playtest.analytics_tables import fights
from webapp.store.playtest.notes import notes
from webapp.web.app import create_app
from webapp.web.settings import Settings


@pytest.fixture
def app(tmp_path):
    content = str(write_wilds(tmp_path / "content", {"kits/rambler.json": kit()}, depths=3))
    return create_app(Settings(content=content, database=f"sqlite:///{tmp_path / 'saves.db'}"))


@pytest.fixture
def service(app):
    return app.extensions["sockets"].service


def play(service, ref, *commands):
    for command in commands:
        message = {"version": service.look(ref).version, "command": to_builtins(command)}
        assert isinstance(service.play(ref, message), Update)


def rig(service, ref, **changes):
    save, state = service.load(ref)
    assert service.saves.commit(ref, save, replace(state, **changes))


def rig_run(service, ref, **changes):
    rig(service, ref, run=replace(service.load(ref)[1].run, **changes))


def venture(service, name, choice, depth, wounds=0, won=False, **changes):
    ref = GameRef.own(name)
    rig(service, ref, hero=replace(service.load(ref)[1].hero, name=name), **changes)
    play(service, ref, Enter(), choice)
    rig_run(service, ref, wounds=wounds)
    for _ in range(depth - 1):
        rig(service, ref, node=DEEPER)
        play(service, ref, Enter())
    if won:
        rig(service, ref, node=GUARDIAN, reached={f"~wilds/{GUARDIAN}": 1})
        play(service, ref, Enter())
    play(service, ref, EndRun(), Continue())


def visitor(app):
    client = app.test_client()
    client.get("/")
    with client.session_transaction() as session:
        return client, GameRef.own(session["player"])


def daily_state(service, ref):
    return service.look(ref).view.overlay.daily.state


def boards(app):
    """Today's and all time's."""
    return [
        [" ".join(re.sub("<.*?>", " ", row).split()) for row in re.findall("<tr.*?</tr>", board, re.DOTALL)[1:]]
        for board in app.test_client().get("/leaderboard").text.split("<section")[2:]
    ]


def test_todays_board_goes_by_depth_then_the_boss_then_hearts(app, service):
    venture(service, "ann", DAILY, 3, wounds=5)
    venture(service, "<b>", DAILY, 3)
    venture(service, "cad", DAILY, 3, wounds=9, won=True)
    venture(service, "dan", DAILY, 2)
    venture(service, "dan", FRESH, 4)
    assert boards(app)[0] == ["1 cad Won 3 17", "2 &lt;b&gt; 3 20", "3 ann 3 15", "4 dan 2 20"]


def test_the_board_of_all_time_keeps_each_players_highest_tier_and_greatest_depth(app, service):
    venture(service, "ann", FRESH, 5)
    venture(service, "bob", FRESH, 4)
    venture(service, "bob", FRESH, 3, won=True)
    venture(service, "ann", FRESH, 1)
    venture(service, "cad", FRESH, 9, loaded=True)
    assert boards(app) == [[], ["1 bob 1 4 1", "2 ann 0 5 1"]]


def test_the_daily_try_is_spent_by_starting_it_even_across_new_game(service):
    ref = GameRef.own("ann")
    play(service, ref, Enter(), GATE)
    assert daily_state(service, ref) == "open"
    play(service, ref, StartDaily())
    assert service.look(ref).view.run.daily
    play(service, ref, NewGame(), Enter(), DAILY)
    assert daily_state(service, ref) == "tried"
    play(service, ref, StartDaily())
    assert (daily_state(service, ref), service.look(ref).view.run) == ("tried", None)


def test_the_gate_tells_how_the_days_try_went(service):
    venture(service, "ann", DAILY, 3, won=True)
    play(service, GameRef.own("ann"), Enter(), GATE)
    daily = service.look(GameRef.own("ann")).view.overlay.daily
    assert (daily.state, daily.depth, daily.won) == ("tried", 3, True)


def test_the_days_seed_is_shared_on_one_installation_only(service, tmp_path):
    settings = Settings(content=str(service.live_content.folder), database=f"sqlite:///{tmp_path / 'other.db'}")
    elsewhere, seeds = create_app(settings).extensions["sockets"].service, []
    for server, name in (service, "ann"), (service, "bob"), (elsewhere, "ann"):
        play(server, GameRef.own(name), Enter(), DAILY)
        seeds.append(server.load(GameRef.own(name))[1].run.seed)
    assert seeds[0] == seeds[1] != seeds[2]


def test_a_copy_or_a_file_never_gets_the_days_seed(app, service):
    client, ref = visitor(app)
    play(service, ref, Enter(), GATE)
    link = client.post("/share", json={}).json["path"].rpartition("/")[2]
    copy = GameRef.copy("bob", link)
    assert daily_state(service, copy) == "unranked"
    play(service, copy, StartDaily())
    assert (daily_state(service, copy), service.look(copy).view.run) == ("unranked", None)

    play(service, ref, StartDaily())
    seed = service.load(ref)[1].run.seed
    shared = service.links.find(client.post("/share", json={}).json["path"].rpartition("/")[2]).state
    downloaded, _ = copy_and_reseed(service, ref)
    assert all(state.run.seed != seed and state.run.day is None for state in (shared, downloaded))
    assert service.load(ref)[1].run.seed == seed


def test_a_file_from_a_new_game_has_not_the_dice_that_rolled_the_run_which_was_put_aside(service):
    ref = GameRef.own("ann")
    play(service, ref, Enter(), FRESH)
    dice = service.load(ref)[1].dice
    play(service, ref, NewGame())
    downloaded, _ = copy_and_reseed(service, ref)
    assert downloaded.dice.seed != dice.seed


def test_a_gate_that_was_left_open_overnight_offers_the_new_days_try(service, monkeypatch):
    ref, tomorrow = GameRef.own("ann"), today() + timedelta(1)
    venture(service, "ann", DAILY, 1)
    play(service, ref, Enter(), GATE)
    assert daily_state(service, ref) == "tried"
    for module in "command_service", "daily_runs":
        monkeypatch.setattr(f"webapp.play.{module}.today", lambda: tomorrow)
    assert daily_state(service, ref) == "open"
    play(service, ref, StartDaily())
    assert service.load(ref)[1].run.day == tomorrow


def test_trouble_with_the_database_at_the_gate_does_not_condemn_the_save(service):
    ref = GameRef.own("ann")
    play(service, ref, Enter(), GATE)
    with service.saves.engine.begin() as connection:
        connection.exec_driver_sql("DROP TABLE depths")
    assert service.look(ref).refused == "trouble"


def test_a_run_begun_yesterday_does_not_count_for_today(app, service):
    ref = GameRef.own("ann")
    play(service, ref, Enter(), FRESH)
    rig_run(service, ref, depth=5, day=today() - timedelta(1))
    rig(service, ref, node=DEEPER)
    play(service, ref, Enter())
    assert boards(app) == [[], ["1 Pip 0 6 1"]]
    play(service, ref, EndRun(), Continue(), Enter(), DAILY)
    assert boards(app) == [["1 Pip 1 20"], ["1 Pip 0 6 1"]]


def test_the_host_can_hide_or_rename_a_player_who_never_duelled_and_deleting_finds_their_rows(app, service):
    engine = service.saves.engine
    for name in "ann", "bob", "cad":
        venture(service, name, DAILY, 1)
    rankings.hide(engine, "ann", True)
    rankings.rename(engine, "bob", "Robert")
    with engine.begin() as connection:
        erase(connection, "cad")
        assert not connection.exec_driver_sql("SELECT * FROM depths WHERE player = 'cad'").all()
    assert boards(app) == [["1 Robert 1 20"], ["1 Robert 0 1 1"]]


def test_a_viewer_below_the_top_still_sees_their_own_place(service):
    for name in "ann", "bob", "cad":
        venture(service, name, FRESH, 1)
    with service.saves.engine.begin() as connection:
        record(connection, WildsScore("cad", "cad", 3, 1), None)
    assert [(place, d.name) for place, d in deepest(service.saves.engine, None, "bob", 1)] == [(1, "cad"), (3, "bob")]


def test_scenery_is_served_only_for_a_chart_that_can_be(app, service):
    ref = GameRef.own("ann")
    play(service, ref, Enter(), FRESH)
    chart, get = service.look(ref).view.map.id, app.test_client().get
    assert DEEPER in get(f"/content/any/scenery/{chart}.json").json["spots"]
    for wrong in "~wilds", "~wilds-2-0000000a", "~wilds-0-xyz", f"{chart}0":
        assert get(f"/content/any/scenery/{wrong}.json").status_code == 404


def test_a_fight_in_the_wilds_is_shared_noted_and_replayed_but_kept_out_of_the_reports(app, service):
    client, ref = visitor(app)
    play(service, ref, Enter(), FRESH)
    rig(service, ref, node=GUARDIAN)
    play(service, ref, Enter())

    assert "Big Newt" in client.get(client.post("/share", json={}).json["path"]).text
    assert client.post("/notes", json={"words": "Damp."}).status_code < 300
    while not service.look(ref).view.fight.ending:
        play(service, ref, Pick("sword"))
    assert "Big Newt" in client.get(client.post("/replays", json={}).json["path"]).text
    with service.saves.engine.connect() as connection:
        assert connection.scalar(select(notes.c.place)) == "Bog, guardian: fighting Newt"
        assert not connection.execute(select(fights)).all()


@pytest.mark.parametrize("zone", ["EAST-14", "WEST+12"])  # at any hour, one of them is on another day than UTC
def test_the_day_is_utc_s_in_any_time_zone(app, service, zone):
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("TZ", zone)
            time.tzset()
            began = datetime.now(UTC).date()
            venture(service, "Ann", DAILY, 1)
            assert began <= service.load(GameRef.own("Ann"))[1].date <= datetime.now(UTC).date()
            assert boards(app)[0]
    finally:
        time.tzset()


def test_a_game_that_was_played_on_a_draft_ranks_no_run_until_new_game(app, service):
    settings = Settings(content=str(service.live_content.folder), database=str(service.saves.engine.url), dev=True)
    draft, ref = create_app(settings).extensions["sockets"].service, GameRef.own("Ann")
    play(draft, ref, Enter(), FRESH)
    for server in draft, service:
        rig(server, ref, node=DEEPER)
        play(server, ref, Enter())
    assert (service.load(ref)[1].run.depth, deepest(service.saves.engine, None, None)) == (3, [])
    play(service, ref, EndRun(), Continue(), Enter(), FRESH)
    assert deepest(service.saves.engine, None, None) == []
    play(service, ref, NewGame(), Enter(), FRESH)
    assert [descent.depth for _, descent in deepest(service.saves.engine, None, None)] == [1]
