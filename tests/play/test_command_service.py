"""One command from start to end, and every way that it can be refused."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec import json, to_builtins

from tests.play.games import PICK, SIGN, meaning, write_skirmish
from tests.support.shipped import story
from webapp.catalog.live_content import LiveContent
from webapp.play.command_service import CommandService
from webapp.play.messages import Snapshot, Update
from webapp.store.db.clock import today
from webapp.store.players.saves import GameRef

GAME = GameRef.own("ada")
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(codec=None)),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=5,
)
ON_SQLITE = pytest.mark.parametrize("database", ["sqlite"], indirect=True)  # whose own SQL does the damage


def sql(service, statement, *values):
    with service.saves.engine.begin() as connection:
        result = connection.exec_driver_sql(statement, values)
        return result.all() if result.returns_rows else None


def rows(service):
    return sql(service, "SELECT id, version, format, state FROM games ORDER BY id")


def send(service, version, command, ref=GAME):
    return service.play(ref, {"version": version, "command": command})


def nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value


def test_rows_are_made_by_the_first_command_that_is_obeyed(service):
    assert service.look(GAME).view.scene.letter
    assert send(service, 0, PICK).refused == "not-now"
    assert sql(service, "SELECT id FROM players") == rows(service) == []
    assert send(service, 0, SIGN).version == 1
    assert sql(service, "SELECT id FROM players") == [("ada",)]
    assert service.saves.load(GAME).state.hero.name == "Zoë"


def test_the_first_command_meets_the_dice_that_the_page_showed(service, tmp_path):
    service.live_content = LiveContent(write_skirmish(tmp_path / "ambush", opening=[{"fight": "dummy"}]))
    refs = [GameRef.own(f"player-{number}") for number in range(40)]
    tells = {ref: tell for ref in refs if (tell := service.look(ref).view.fight.tell)}
    assert len(set(tells.values())) > 1
    assert {ref: send(service, 0, PICK, ref).events[0].picks[1] for ref in tells} == tells


def test_a_players_dice_cannot_be_worked_out_from_their_cookie(service):
    elsewhere = CommandService(service.live_content, service.saves, "another secret")
    send(service, 0, SIGN)
    seed = service.saves.load(GAME).state.dice.seed
    sql(service, "DELETE FROM games")
    send(elsewhere, 0, SIGN)
    assert service.saves.load(GAME).state.dice.seed != seed


def test_the_date_is_the_servers(service):
    began = today()
    send(service, 0, SIGN | {"date": "1999-12-31"})
    assert service.saves.load(GAME).state.date >= began


@pytest.mark.parametrize(
    ("message", "reason"),
    [
        pytest.param({"version": 0, "command": SIGN}, "stale", id="repeated"),
        pytest.param({"version": 2, "command": PICK}, "stale", id="from the future"),
        pytest.param({"version": 1, "command": SIGN}, "not-now", id="illegal"),
        pytest.param({"version": 1, "command": {"type": "cheat"}}, "malformed", id="unknown"),
        pytest.param({"version": 1, "command": {"type": "pick"}}, "malformed", id="missing field"),
        pytest.param({"version": 1, "command": PICK | {"attack": "spoon"}}, "malformed", id="unknown word"),
        pytest.param({"version": 1, "command": PICK | {"damage": 99}}, "malformed", id="extra field"),
        pytest.param({"version": 1, "command": PICK, "player": "bob"}, "malformed", id="extra key"),
        pytest.param({"version": True, "command": PICK}, "malformed", id="true is not 1"),
        pytest.param({"command": PICK}, "malformed", id="no version"),
        pytest.param({"version": 1, "command": SIGN | {"name": "\ud800"}}, "malformed", id="half a character"),
        pytest.param({"version": 1, "command": SIGN | {"name": "a" * 2048}}, "oversized", id="long"),
        pytest.param(nested(100_000), "oversized", id="deep"),
    ],
)
def test_a_refusal_is_named_changes_nothing_and_brings_the_present_view(service, message, reason):
    send(service, 0, SIGN)
    before, seen = rows(service), service.look(GAME)
    assert service.play(GAME, message) == Snapshot(1, seen.content, seen.view, reason)
    assert rows(service) == before


@settings(max_examples=60, deadline=None, suppress_health_check=list(HealthCheck))
@given(value=JSON)
def test_any_json_in_any_place_is_refused_without_trouble(service, value):
    assert service.play(GAME, value).refused in ("malformed", "oversized")
    assert send(service, 0, value).refused in ("malformed", "oversized")
    for kind, field in {"choose": "index", "walk": "node", "buy": "item", "equip": "item", "go": "direction"}.items():
        assert send(service, 0, {"type": kind, field: value}).refused in ("malformed", "oversized", "not-now")
    assert rows(service) == []


def test_a_command_that_another_worker_overtakes_is_stale(service, monkeypatch):
    send(service, 0, SIGN)
    commit_all = service.saves.commit_all

    def overtaken(changes, also):
        commit_all([change._replace(state=change.loaded.state) for change in changes], ())
        return commit_all(changes, also)

    monkeypatch.setattr(service.saves, "commit_all", overtaken)
    answer = send(service, 1, PICK)
    assert (answer.refused, answer.version, answer.view.fight.round) == ("stale", 2, 1)


@ON_SQLITE
def test_a_witness_that_breaks_a_constraint_is_logged_as_trouble(service, caplog):
    service.hooks.append(lambda connection, _: connection.exec_driver_sql("INSERT INTO secrets VALUES (NULL, NULL)"))
    assert service.play(GameRef.own("ada"), {"version": 0, "command": SIGN}).refused == "trouble"
    assert "IntegrityError" in caplog.text


@ON_SQLITE
def test_a_database_that_cannot_be_written_is_trouble_until_it_can(service):
    send(service, 0, SIGN)
    before = rows(service)
    sql(service, "CREATE TRIGGER jam BEFORE UPDATE ON games BEGIN SELECT * FROM nowhere; END")
    answer = send(service, 1, PICK)
    assert (answer.refused, answer.version, answer.view.fight.round) == ("trouble", 1, 1)
    assert rows(service) == before
    sql(service, "DROP TRIGGER jam")
    assert send(service, 1, PICK).version == 2


def test_a_database_that_cannot_be_read_is_trouble_and_never_a_new_game(service):
    sql(service, "ALTER TABLE games RENAME TO mislaid")
    lost = send(service, 0, SIGN)
    assert (lost.refused, lost.view) == ("trouble", None)
    sql(service, "ALTER TABLE mislaid RENAME TO games")
    update = send(service, 0, SIGN)
    assert isinstance(update, Update)
    assert update.version != lost.version + 1, "a browser would patch the view that it did not get"


@ON_SQLITE
@pytest.mark.parametrize(
    "damage",
    [
        "state = substr(state, 1, 40)",
        "state = x''",
        """state = CAST(json_set(CAST(state AS TEXT), '$.stack[#-1].enemy', 'nobody') AS BLOB)""",
        "state = x'22ff22'",
        "state = CAST('{\"hero\": 3}' AS BLOB)",
        "state = 'edited by hand'",
        "state = 7",
        "format = format + 1",
    ],
)
def test_an_unreadable_save_is_reported_and_kept_and_new_game_puts_it_aside(service, damage):
    send(service, 0, SIGN)
    sql(service, f"UPDATE games SET {damage}")
    [damaged] = rows(service)
    for answer in (service.look(GAME), send(service, 1, PICK), send(service, 0, {"type": "new-game"})):
        assert (answer.refused, answer.version, answer.view) == ("unreadable", 1, None)
    assert rows(service) == [damaged]

    update = send(service, 1, {"type": "new-game"})
    assert meaning(update.patch) == meaning(to_builtins(service.look(GAME).view))
    assert rows(service)[1] == ("own-ada-unreadable-1", *damaged[1:])


def test_a_save_from_other_content_is_shown_without_being_rewritten(service):
    service.saves.commit(GAME, service.saves.load(GAME), story()[100])
    before = rows(service)
    assert json.decode(before[0].state)["map"] not in service.live_content.catalog.content.maps
    assert service.look(GAME).view.map.id == "world"
    assert rows(service) == before
