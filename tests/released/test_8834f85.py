"""What release 8834f85 stored opens whole on today's server: in place on SQLite, and restored into PostgreSQL."""

import json
import shutil
import sqlite3
import subprocess
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec
import pytest
from sqlalchemy import text

from tests.store.players.test_saves import keeps
from tests.support.server import SSS, Server
from tests.web.visitor import Visitor
from webapp.store.players.saves import read_state

FIXTURES = Path(__file__).parent / "8834f85"
MADE = json.loads((FIXTURES / "made.json").read_text())
HOLD_STATES = "games", "links", "spares", "notes"
DESIGNER = {"Authorization": f"Bearer {MADE['designer_key']}"}


@pytest.fixture(scope="module", params=["sqlite", pytest.param("postgresql", marks=pytest.mark.cluster)])
def serving(request):
    @contextmanager
    def serve(file, *flags):
        database = f"sqlite:///{file}"
        if request.param == "postgresql":
            database = request.getfixturevalue("postgres").fresh()
            sss("restore", file, "--database", database)
        with Server(file.parent, *flags, database=database) as server:
            yield server
        assert "Traceback" not in server.log.read_text()

    return serve


@pytest.fixture(scope="module")
def server(serving, tmp_path_factory):
    """The tests share it, so each changes only a player whom no other test looks at."""
    with serving(copy_of("saves.db", tmp_path_factory.mktemp("released"))) as running:
        yield running


@pytest.fixture
def my_game(tmp_path):
    shutil.unpack_archive(FIXTURES / "my-game.zip", tmp_path / "my-game")
    return tmp_path / "my-game"


def copy_of(name, folder):
    return Path(shutil.copyfile(FIXTURES / name, folder / name))


def sss(*arguments):
    done = subprocess.run([*SSS, *map(str, arguments)], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def returning(server, name):
    visitor = Visitor(server.port)
    for cookie, value in MADE[name]["cookies"].items():
        visitor.http.cookies.set(cookie, value, domain="127.0.0.1")
    return visitor


def post(visitor, path, headers=None, **body):
    response = visitor.http.post(f"http://127.0.0.1:{visitor.port}{path}", json=body, headers=headers)
    assert response.ok, response.text
    return response.json()


def gist(view):
    """What no edit to the content or the interface may change."""
    hero, fight = view["hero"], view.get("fight")
    health = fight and (fight["round"], fight["hero"]["health"], fight["foe"]["health"])
    return view["screen"], hero["name"], hero["level"], hero.get("coins"), health


def pick(tab):
    return tab.send(tab.greeting["version"], {"type": "pick", "attack": "sword"})


def test_every_stored_state_is_read_with_nothing_dropped(serving, tmp_path):
    query = " UNION ALL ".join(f"SELECT CAST(id AS TEXT), format, state FROM {table}" for table in HOLD_STATES)
    with closing(sqlite3.connect(f"{(FIXTURES / 'saves.db').as_uri()}?immutable=1", uri=True)) as released:
        then = {name: json.loads(state) for name, _, state in released.execute(query)}
    with serving(copy_of("saves.db", tmp_path)) as server, server.saves.engine.connect() as connection:
        now = {name: read_state(number, bytes(state)) for name, number, state in connection.execute(text(query))}
    assert then and now.keys() == then.keys()
    for name, state in now.items():
        sets = {key: sorted(then[name][key]) for key in then[name] if isinstance(getattr(state, key), frozenset)}
        assert keeps(json.loads(msgspec.json.encode(state, order="deterministic")), then[name] | sets)


@pytest.mark.parametrize("name", ["ann", "bob", "phone"])
def test_a_cookie_opens_its_game_where_it_was_left(server, name):
    shown = returning(server, name).open_tab().greeting
    assert (shown["version"], gist(shown["view"])) == (MADE[name]["version"], gist(MADE[name]["view"]))


def test_a_fight_goes_on(server):
    tab = returning(server, "dan").open_tab()
    assert gist(tab.greeting["view"]) == gist(MADE["dan"]["view"])
    assert pick(tab)["type"] == "update"


def test_a_shared_link_opens_a_copy(server):
    page = Visitor(server.port).get(MADE["share"])
    assert page.ok and '"Ann"' in page.text


def test_a_start_link_knows_its_tester_and_asks_a_stranger_for_a_nickname(server):
    assert 'autocomplete="nickname"' in Visitor(server.port).get(MADE["start"]).text
    page = returning(server, "dan").get(MADE["start"])
    assert page.ok and 'autocomplete="nickname"' not in page.text


def test_replays_open_with_their_art(server):
    visitor = Visitor(server.port)
    fight, duel = visitor.get(MADE["replay"]), visitor.get(MADE["duel"]["replay"])
    assert fight.ok and "Ann" in fight.text
    assert duel.ok and "Ann" in duel.text and "Bob" in duel.text
    for path in MADE["replay"], MADE["duel"]["replay"]:
        assert visitor.get(f"{path}/preview.png").content.startswith(b"\x89PNG")


def test_the_rated_duel_still_counts(server):
    record = returning(server, "ann").open_tab().hear("duel")["record"]
    assert (record["rating"], record["wins"], record["losses"]) == (MADE["duel"]["rating"], 1, 0)
    board = Visitor(server.port).get("/leaderboard").text
    assert board.index("Ann") < board.index("Bob")


def test_the_private_key_lets_another_device_in(server):
    visitor = Visitor(server.port)
    visitor.get()
    post(visitor, "/your-game/unlock", code=MADE["private_key"], sure=True)
    assert gist(visitor.open_tab().greeting["view"]) == gist(MADE["ann"]["view"])


def test_a_spare_game_can_be_gone_back_to(server):
    cat = returning(server, "cat")
    assert gist(cat.open_tab().greeting["view"]) == gist(MADE["cat"]["view"])
    with server.saves.engine.connect() as connection:
        spare = connection.scalar(text("SELECT id FROM spares ORDER BY created LIMIT 1"))
    post(cat, "/your-game/back", game=spare)
    assert gist(cat.open_tab().greeting["view"])[:2] == ("combat", "Cat")


def test_the_designers_key_opens_a_note_and_its_moment(server):
    designer = Visitor(server.port)
    [note] = designer.get("/studio/api/notes", headers=DESIGNER).json()["notes"]
    assert (note["words"], note["label"]) == ("The bridge is too quiet.", "first try")
    assert designer.get(post(designer, "/studio/api/notes/open", DESIGNER, id=note["id"])["url"]).ok


def test_the_save_file_loads(server):
    visitor = Visitor(server.port)
    visitor.get()
    post(visitor, "/your-game/load", file=(FIXTURES / "save.json").read_text(), sure=True)
    assert gist(visitor.open_tab().greeting["view"]) == gist(MADE["ann"]["view"])


def test_a_command_played_today_is_backed_up_and_restored(serving, tmp_path):
    with serving(copy_of("saves.db", tmp_path)) as server:
        version = pick(returning(server, "dan").open_tab())["version"]
        sss("backup", tmp_path / "backup.db", "--database", server.database)
    sss("restore", tmp_path / "backup.db", "--database", restored := f"sqlite:///{tmp_path / 'restored.db'}")
    with Server(tmp_path, database=restored) as server:
        assert returning(server, "dan").open_tab().greeting["version"] == version == MADE["dan"]["version"] + 1


def test_the_content_folder_passes_its_check(my_game):
    assert "warning" not in sss("check", my_game)


def test_the_publication_is_still_live_and_its_player_fights_on(serving, my_game, tmp_path):
    file = copy_of("my-game.db", tmp_path)
    with closing(sqlite3.connect(file)) as released, released:  # as if the folder had always been here
        for table in "venues", "publications":
            released.execute(f"UPDATE {table} SET folder = ? WHERE folder = ?", (str(my_game), MADE["folder"]))
    with serving(file, "--content", my_game) as server:
        tab = returning(server, "eve").open_tab()
        assert gist(tab.greeting["view"]) == gist(MADE["eve"]["view"])
        assert tab.greeting["view"]["fight"]["foe"]["name"] == "Published Slime"
        assert pick(tab)["type"] == "update"


def test_deleting_takes_the_name_out_of_a_rivals_replay(serving, tmp_path):
    with serving(copy_of("saves.db", tmp_path)) as server:
        post(returning(server, "bob"), "/your-game/delete")
        page = Visitor(server.port).get(MADE["duel"]["replay"]).text
        assert "Ann" in page and "Bob" not in page
