"""The Wilds on the server: their scenery and their leaderboards."""

import re
import time
from datetime import UTC, datetime, timedelta

import pytest
from msgspec import to_builtins
from msgspec.structs import replace
from sqlalchemy import select

from tests.support.wilds import DAILY, FRESH, write_wilds
from webapp.game.commands import Continue, Enter, GoHome, Pick, Walk
from webapp.game.state import Run
from webapp.game.turn import Situation
from webapp.game.wilds.trails import DEEPER, GUARDIAN
from webapp.play.messages import Update
from webapp.store import rankings
from webapp.store.clock import today
from webapp.store.depths import Descent, deepest, record
from webapp.store.erasing import erase
from webapp.store.notes import notes
from webapp.store.records import fights
from webapp.store.saves import Seat
from webapp.web.app import create_app
from webapp.web.settings import Settings


@pytest.fixture
def app(tmp_path):
    content = str(write_wilds(tmp_path / "content"))
    return create_app(Settings(content=content, database=f"sqlite:///{tmp_path / 'saves.db'}"))


@pytest.fixture
def table(app):
    return app.extensions["sockets"].table


def play(table, seat, *commands):
    for command in commands:
        message = {"version": table.look(seat).version, "command": to_builtins(command)}
        assert isinstance(table.play(seat, message), Update)


def rig(table, seat, **changes):
    save, state = table.moment(seat)
    assert table.saves.commit(seat, save, replace(state, **changes))


def venture(table, name, choice, depth, **changes):
    seat = Seat.own(name)
    rig(table, seat, hero=replace(table.moment(seat)[1].hero, name=name), **changes)
    play(table, seat, Enter(), choice)
    for _ in range(depth - 1):
        rig(table, seat, node=DEEPER)
        play(table, seat, Enter())
    play(table, seat, GoHome(), Continue())


def boards(app):
    """Today's and all time's."""
    return [
        [" ".join(re.sub("<.*?>", " ", row).split()) for row in re.findall("<tr.*?</tr>", board, re.DOTALL)[1:]]
        for board in app.test_client().get("/leaderboard").text.split("<section")[2:]
    ]


def test_the_boards_keep_each_players_best_and_todays_takes_only_todays_seed(app, table):
    venture(table, "ann", DAILY, 2)
    venture(table, "<b>", DAILY, 2)
    venture(table, "<b>", FRESH, 4)
    venture(table, "ann", DAILY, 1)
    venture(table, "cad", DAILY, 9, loaded=True)
    assert boards(app) == [["1 ann 2 1", "2 &lt;b&gt; 2 1"], ["1 &lt;b&gt; 4 1", "2 ann 2 1"]]


def test_a_run_begun_yesterday_does_not_count_for_today(app, table):
    seat = Seat.own("ann")
    rig(table, seat, map="~wilds", node=DEEPER, run=Run("seed", 5, today() - timedelta(1)))
    play(table, seat, Enter())
    assert boards(app) == [[], ["1 Pip 6 1"]]
    play(table, seat, GoHome(), Continue(), Enter(), DAILY)
    assert boards(app) == [["1 Pip 1 1"], ["1 Pip 6 1"]]


def test_the_host_can_hide_or_rename_a_player_who_never_duelled_and_deleting_finds_their_rows(app, table):
    engine = table.saves.engine
    for name in "ann", "bob", "cad":
        venture(table, name, DAILY, 1)
    rankings.hide(engine, "ann", True)
    rankings.rename(engine, "bob", "Robert")
    with engine.begin() as connection:
        erase(connection, "cad")
        assert not connection.exec_driver_sql("SELECT * FROM depths WHERE player = 'cad'").all()
    assert boards(app) == [["1 Robert 1 1"]] * 2


def test_a_viewer_below_the_top_still_sees_their_own_place(table):
    for name in "ann", "bob", "cad":
        venture(table, name, FRESH, 1)
    with table.saves.engine.begin() as connection:
        record(connection, Descent("cad", "cad", 3, 1), None)
    assert [(place, d.name) for place, d in deepest(table.saves.engine, None, "bob", 1)] == [(1, "cad"), (3, "bob")]


def test_scenery_is_served_only_for_a_chart_that_can_be(app, table):
    seat = Seat.own("ann")
    play(table, seat, Enter(), FRESH)
    chart, get = table.look(seat).view.map.id, app.test_client().get
    assert DEEPER in get(f"/content/any/scenery/{chart}.json").json["spots"]
    for wrong in "~wilds", "~wilds-2-0000000a", "~wilds-0-xyz", f"{chart}0":
        assert get(f"/content/any/scenery/{wrong}.json").status_code == 404


def test_a_fight_in_the_wilds_is_shared_noted_and_replayed_but_kept_out_of_the_reports(app, table):
    client = app.test_client()
    client.get("/")
    with client.session_transaction() as session:
        seat = Seat.own(session["player"])
    play(table, seat, Enter(), FRESH)
    before = Situation(table.shelf.catalog.content, table.moment(seat)[1]).map.nodes[GUARDIAN].links[1]
    rig(table, seat, node=before, visited={f"~wilds/{before}"})
    play(table, seat, Walk(GUARDIAN))

    assert "Big Newt" in client.get(client.post("/share", json={}).json["path"]).text
    assert client.post("/notes", json={"words": "Damp."}).status_code < 300
    while not table.look(seat).view.fight.ending:
        play(table, seat, Pick("sword"))
    assert "Big Newt" in client.get(client.post("/replays", json={}).json["path"]).text
    with table.saves.engine.connect() as connection:
        assert connection.scalar(select(notes.c.place)) == "Bog, guardian: fighting Newt"
        assert not connection.execute(select(fights)).all()


@pytest.mark.parametrize("zone", ["EAST-14", "WEST+12"])  # at any hour, one of them is on another day than UTC
def test_the_day_is_utc_s_in_any_time_zone(app, table, zone):
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("TZ", zone)
            time.tzset()
            began = datetime.now(UTC).date()
            venture(table, "Ann", DAILY, 1)
            assert began <= table.moment(Seat.own("Ann"))[1].date <= datetime.now(UTC).date()
            assert boards(app)[0]
    finally:
        time.tzset()


def test_a_run_that_was_ever_played_on_a_draft_is_never_ranked(app, table):
    settings = Settings(content=str(table.shelf.folder), database=str(table.saves.engine.url), dev=True)
    draft, seat = create_app(settings).extensions["sockets"].table, Seat.own("Ann")
    play(draft, seat, Enter(), DAILY)
    for server in draft, table:
        rig(server, seat, node=DEEPER)
        play(server, seat, Enter())
    assert (table.moment(seat)[1].run.depth, deepest(table.saves.engine, None, None)) == (3, [])
    play(table, seat, GoHome(), Continue(), Enter(), DAILY)
    assert [descent.depth for _, descent in deepest(table.saves.engine, None, None)] == [1]
