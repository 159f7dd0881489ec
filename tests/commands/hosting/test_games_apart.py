"""Each game has its own database, and a database refuses any other game."""

import json
import shlex
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.support.folders import sample, write
from tests.support.hosted import hosted
from tests.support.shipped import shipped
from webapp.catalog.game_id import ID_FILE, game_id
from webapp.catalog.live_content import LiveContent
from webapp.cli import sss
from webapp.commands.designing.new import STARTER
from webapp.folders import SHIPPED_CONTENT
from webapp.play.hosting import published_content
from webapp.play.hosting.data_folder import data_folder
from webapp.play.hosting.default_database import default_database
from webapp.play.hosting.published_content import folder_key
from webapp.play.messages import Update
from webapp.store.backup import restore_signal
from webapp.store.players.saves import GameRef
from webapp.web.app import create_app
from webapp.web.settings import Settings

RELEASED = Path(__file__).parents[2] / "released/8834f85"
MADE = json.loads((RELEASED / "made.json").read_text())
NEW_GAME = {"type": "new-game"}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("SSS_PORT", "0")
    monkeypatch.setenv("SSS_NO_BROWSER", "1")
    monkeypatch.setattr("webapp.commands.hosting.serve._become_gunicorn", lambda _, listener: listener.close())
    monkeypatch.setattr(restore_signal, "NOTICE_SECONDS", 0)
    monkeypatch.setattr(published_content, "LOOK_SECONDS", 0)
    monkeypatch.chdir(tmp_path)


class Browser:
    """One cookie jar, on a host that serves every game."""

    def __init__(self, cookies=()):
        self.cookies = dict(cookies)

    def visit(self, folder, command=None, database="", post=None):
        """Starts a server, perhaps gives a command or posts to Your game, and returns what the game then shows."""
        app = create_app(Settings(content=str(folder), database=database))
        client, sockets = app.test_client(), app.extensions["sockets"]
        for name, value in self.cookies.items():
            client.set_cookie(name, value)
        assert client.get("/").status_code == 200
        name = app.config["SESSION_COOKIE_NAME"]
        self.cookies[name] = client.get_cookie(name).value
        with client.session_transaction() as session:
            ref = GameRef.own(session["player"])
        if command:
            asked = {"version": sockets.service.look(ref).version, "command": command}
            assert isinstance(sockets.service.play(ref, asked), Update)
        shown = sockets.service.look(ref)
        if post:
            assert client.post(f"/your-game/{post}", json={}).status_code == 200
        sockets.service.live_content.close()
        sockets.service.saves.engine.dispose()
        return shown


def run(*arguments):
    result = CliRunner().invoke(sss, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def refusal(*arguments):
    result = CliRunner().invoke(sss, list(map(str, arguments)), catch_exceptions=False)
    assert (result.exit_code, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    return line


def game(name, written_id=None, **more):
    settings = {key: value for key, value in sample()["game.json"].items() if key != "id"} | more
    return write(Path(name).resolve(), sample() | {"game.json": settings | ({"id": written_id} if written_id else {})})


def set_id(folder, written_id):
    settings = json.loads((folder / "game.json").read_bytes()) | {"id": written_id}
    write(folder, {"game.json": {key: value for key, value in settings.items() if value is not None}})


def released_folder(name="my-game"):
    shutil.unpack_archive(RELEASED / "my-game.zip", name)
    return Path(name).resolve()


def released_database(name, target, folder=None):
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(RELEASED / name, target)
    with closing(sqlite3.connect(target)) as database, database:
        for table in ("venues", "publications") if folder else ():
            database.execute(f"UPDATE {table} SET folder = ?", (str(folder),))
    return f"sqlite:///{target}"


def test_new_game_in_a_new_game_leaves_the_released_save_of_the_shipped_one():
    released_database("saves.db", data_folder() / "saves.db")
    ann = Browser(MADE["ann"]["cookies"])
    run("new", "my-game")
    assert ann.visit("my-game").version == 0
    ann.visit("my-game", NEW_GAME)
    shown = ann.visit(SHIPPED_CONTENT)
    assert (shown.version, shown.view.hero.name) == (MADE["ann"]["version"], "Ann")
    assert ann.visit("my-game").version == 1


def test_a_released_folder_keeps_what_it_had_in_the_shared_database_whoever_plays_first_and_wherever_it_moves():
    folder = released_folder()
    released_database("my-game.db", data_folder() / "saves.db", folder)
    written, eve = (folder / "game.json").read_bytes(), Browser(MADE["eve"]["cookies"])
    eve.visit(SHIPPED_CONTENT, NEW_GAME)
    eve.visit(released_folder("another"), NEW_GAME)
    assert (
        run("publish", "--list") == run("publish", "--list", "--content", "another") == "Nothing has been published.\n"
    )

    before = eve.visit(folder)
    assert (before.version, before.view.fight.foe.name) == (MADE["eve"]["version"], "Published Slime")
    eve.visit(folder, {"type": "pick", "attack": "sword"})
    after = eve.visit(moved := folder.rename("moved"))
    assert (after.version, after.content) == (before.version + 1, before.content)
    assert (moved / "game.json").read_bytes() == written
    assert len(eve.cookies) == 4 and MADE["eve"]["cookies"].items() <= eve.cookies.items()


def test_a_server_that_was_given_another_games_publication_goes_back_to_its_own_game():
    released_database("my-game.db", file := data_folder() / "saves.db", released_folder())
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("INSERT INTO venues (folder, publication) VALUES (?, 1)", (folder_key(SHIPPED_CONTENT),))
    assert Browser().visit(SHIPPED_CONTENT).content == shipped().hash


def test_naming_the_shared_database_does_not_take_it_from_the_shipped_game():
    url = released_database("saves.db", data_folder() / "saves.db")
    edited = shutil.copytree(SHIPPED_CONTENT, Path("edited"))
    set_id(edited, None)
    ann = Browser(MADE["ann"]["cookies"])
    ann.visit(edited, NEW_GAME, url)
    assert ann.visit(SHIPPED_CONTENT).version == MADE["ann"]["version"]


def test_commands_that_start_together_make_one_copy():
    released_database("my-game.db", data_folder() / "saves.db")
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(default_database, [released_folder()] * 4))) == 1
    assert [path.stat().st_mode & 0o777 for path in (data_folder() / "games").iterdir()] == [0o600]


def test_two_new_games_of_one_name_differ():
    run("new", "here/My Game")
    run("new", "there/My Game")
    first, second = game_id(Path("here/My Game")), game_id(Path("there/My Game"))
    assert first != second and first.startswith("my-game-")


def test_a_moved_folder_keeps_its_saves_and_a_copied_one_goes_its_own_way():
    browser = Browser()
    browser.visit(game("first", "one"), NEW_GAME)
    moved = Path("first").rename("moved")
    assert browser.visit(moved).version == 1
    copied = shutil.copytree(moved, "copied")
    assert browser.visit(copied, NEW_GAME).version == 2
    assert (browser.visit(moved).version, len(browser.cookies)) == (1, 2)
    shutil.rmtree(moved)
    assert browser.visit(copied).version == 2


def test_a_moved_folder_does_not_take_the_database_of_a_deleted_copy(caplog):
    browser = Browser()
    browser.visit(folder := game("first", "one"), NEW_GAME)
    first = default_database(folder)
    browser.visit(shutil.copytree(folder, "scratch"), NEW_GAME)
    shutil.rmtree("scratch")
    moved = folder.rename("moved")
    assert default_database(moved) == first
    assert f"takes up {first.removeprefix('sqlite:///')}, last used from {folder}" in caplog.text
    shutil.copytree(moved, "other-disk")
    shutil.rmtree(moved)
    assert browser.visit("other-disk").version == 1


@pytest.mark.parametrize("place", ["renamed", "far/away"])
def test_a_copy_that_starts_first_does_not_keep_the_database_of_a_moved_folder(place):
    live = default_database(folder := game("first", "one"))
    copied = shutil.copytree(folder, Path("copied"))
    Path("far").mkdir()
    moved = folder.rename(place)
    assert default_database(copied) != live or place == "far/away"
    assert default_database(moved) == live != default_database(copied)


def test_a_folder_that_is_deployed_afresh_keeps_its_database():
    live = default_database(folder := game("first", "one"))
    default_database(shutil.copytree(folder, Path("scratch")))
    shutil.rmtree(folder)
    shutil.rmtree("scratch")
    assert default_database(game("first", "one")) == live


def files_that_hold(player):
    return {file.name for file in data_folder().rglob("*") if file.is_file() and player.encode() in file.read_bytes()}


def player_in(url):
    with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as database:
        [[player]] = database.execute("SELECT id FROM players")
    return player


@pytest.mark.parametrize("shipped_first", [False, True])
def test_a_deleted_player_leaves_every_copy_of_the_shared_database(shipped_first):
    player = player_in(released_database("my-game.db", data_folder() / "saves.db", folder := released_folder()))
    default_database(folder)
    default_database(shutil.copytree(folder, Path("copied")))
    default_database(released_folder("another"))
    if shipped_first:
        default_database(SHIPPED_CONTENT)
    assert len(files_that_hold(player)) == 5
    Browser(MADE["eve"]["cookies"]).visit(folder, post="delete")
    assert files_that_hold(player) == set()
    for other in SHIPPED_CONTENT, released_folder("clone"):
        assert Browser(MADE["eve"]["cookies"]).visit(other).version == 0


def test_deleting_spares_another_game_that_the_player_has_played_on_in():
    released_database("my-game.db", data_folder() / "saves.db")
    eve, other = Browser(MADE["eve"]["cookies"]), released_folder("another")
    default_database(other)
    default_database(idle_copy := shutil.copytree(other, Path("copied")))
    played = eve.visit(other, NEW_GAME).version
    eve.visit(released_folder(), post="delete")
    eve.visit(idle_copy)
    assert eve.visit(other).version == played


def test_deleting_spares_a_save_that_is_on_another_games_maps():
    released_database("saves.db", data_folder() / "saves.db")
    Browser(MADE["ann"]["cookies"]).visit(released_folder(), post="delete")
    assert Browser(MADE["ann"]["cookies"]).visit(SHIPPED_CONTENT).version == MADE["ann"]["version"]


def test_a_revoked_device_stays_out_of_a_later_copy_of_the_shared_database():
    released_database("saves.db", data_folder() / "saves.db")
    Browser(MADE["ann"]["cookies"]).visit(SHIPPED_CONTENT, post="revoke")
    set_id(clone := shutil.copytree(SHIPPED_CONTENT, Path("clone")), None)
    assert Browser(MADE["phone"]["cookies"]).visit(clone).version == 0
    assert Browser(MADE["ann"]["cookies"]).visit(clone).view.hero.name == "Ann"


def test_a_replaced_key_opens_no_copy_and_a_copied_folder_has_its_own():
    old = run("key", "--database", released_database("my-game.db", data_folder() / "saves.db"))
    folder = released_folder()
    assert run("key", "--content", folder) == old
    copied = shutil.copytree(folder, "copied")
    assert run("key", "--content", copied) != old
    run("key", "--new", "--content", copied)
    assert run("key", "--content", folder) == old
    run("key", "--new", "--content", folder)
    assert files_that_hold(old.strip()) == set()


@pytest.mark.parametrize("named", [False, True])
@pytest.mark.parametrize("history", ["started", "read-only", "never started"])
def test_an_older_game_keeps_its_saves_when_it_is_given_an_id(tmp_path, named, history):
    folder, eve = released_folder(), Browser(MADE["eve"]["cookies"])
    url = released_database("my-game.db", (tmp_path if named else data_folder()) / "saves.db", folder) * named
    version = MADE["eve"]["version"] if history == "never started" else eve.visit(folder, NEW_GAME, url).version
    if history == "read-only":
        (folder / ID_FILE).unlink()
    set_id(folder, "my-game")
    assert eve.visit(folder, database=url).version == version
    shutil.rmtree(folder)
    set_id(clone := released_folder("clone"), "my-game")
    assert eve.visit(clone, database=url).version == version


def test_a_new_game_in_an_older_games_place_starts_empty():
    released_database("my-game.db", data_folder() / "saves.db", folder := released_folder())
    (eve := Browser(MADE["eve"]["cookies"])).visit(folder)
    moved = folder.rename("moved")
    run("new", folder)
    assert (eve.visit(folder).version, eve.visit(moved).version) == (0, MADE["eve"]["version"])


def test_the_hint_for_the_key_names_a_named_database_without_its_password(database):
    hint = run("play", "--content", game("first", "one"), "--database", database.replace("sss@", "sss:hunter2@")).split(
        "`"
    )[1]
    assert shlex.split(hint) == ["sss", "key", "--database", database.replace("sss@", "sss:***@")]


def test_a_copy_of_the_shipped_game_starts_empty():
    released_database("saves.db", data_folder() / "saves.db")
    assert "Ann" not in run("players", "--content", shutil.copytree(SHIPPED_CONTENT, "mine"))
    assert "Ann" in run("players")


@pytest.mark.parametrize(
    "command", [["play", "--content"], ["dev", "--content"], ["publish"], ["publish", "--withdraw", "--content"]]
)
@pytest.mark.parametrize("written_id", ["two", None])
def test_a_database_refuses_another_game(database, command, written_id):
    run("play", "--content", game("first", "one"), "--database", database)
    run("new", other := Path("second"))
    set_id(other, written_id)
    line = refusal(*command, other, "--database", database)
    assert "belongs to another game, one," in line and "leave out --database" in line
    assert not (other / ID_FILE).exists()


def test_gunicorn_refuses_another_game(tmp_path):
    run("play", "--content", game("first", "one"), "--database", url := f"sqlite:///{tmp_path / 'one.db'}")
    with hosted(log := tmp_path / "log", content=game("second", "two"), database=url) as server:
        assert server.process.wait(60) != 0
    assert "belongs to another game, one," in log.read_text() and "Traceback" not in log.read_text()


def test_a_released_database_goes_only_to_a_game_that_its_saves_are_of(tmp_path):
    url = released_database("saves.db", tmp_path / "named.db")
    run("new", "my-game")
    assert "saves of another game" in refusal("dev", "--content", "my-game", "--database", url)
    assert Browser(MADE["ann"]["cookies"]).visit(SHIPPED_CONTENT, database=url).version == MADE["ann"]["version"]

    url = released_database("my-game.db", tmp_path / "other.db")
    assert "saves of another game" in refusal("play", "--database", url)
    assert "before games had ids" in refusal("dev", "--content", "my-game", "--database", url)
    assert (
        Browser(MADE["eve"]["cookies"]).visit(released_folder("older"), database=url).version == MADE["eve"]["version"]
    )


def test_two_hosts_with_one_game_that_has_no_id_share_a_database(database):
    for name in "east", "west":
        run("play", "--content", game(name), "--database", database)
    assert game_id(Path("east")) == game_id(Path("west"))
    assert "another game" in refusal("play", "--content", game("north", language="fr"), "--database", database)
    run("play", "--content", game("north", game_id(Path("east")), language="fr"), "--database", database)


def test_a_backup_is_restored_only_into_its_own_game():
    run("new", "my-game")
    browser, mine = Browser(MADE["ann"]["cookies"]), ("--content", "my-game")
    assert "another game" in refusal("restore", RELEASED / "saves.db", *mine)
    browser.visit("my-game", NEW_GAME)
    run("backup", "mine.db", *mine)
    run("restore", RELEASED / "saves.db")
    assert "is a backup of my-game-" in refusal("restore", "mine.db", "--replace")
    assert "another game" in refusal("restore", RELEASED / "my-game.db", "--replace")
    assert browser.visit(SHIPPED_CONTENT).version == MADE["ann"]["version"]
    browser.visit("my-game", NEW_GAME)
    run("restore", "mine.db", "--replace", *mine)
    assert browser.visit("my-game").version == 1


def test_a_publication_reaches_only_its_own_game_whose_draft_may_then_be_in_any_state():
    other = create_app(Settings(content=str(game("other", "other")))).extensions["sockets"].service.live_content
    run("new", draft := Path("draft"))
    run("publish", draft)
    assert not other.refresh()
    live = Browser().visit(draft).content
    for broken in (draft / "game.json").read_text()[:-9], "", "[]":
        write(draft, {"game.json": broken})
        assert Browser().visit(draft).content == live


def test_withdrawing_does_not_serve_a_folder_that_has_become_another_game(tmp_path):
    run("new", "draft")
    run("publish", "draft", "--database", url := f"sqlite:///{tmp_path / 'named.db'}")
    live_content = create_app(Settings(content="draft", database=url)).extensions["sockets"].service.live_content
    live = live_content.catalog
    write(Path("draft"), {"game.json": json.loads((STARTER / "game.json").read_bytes())})
    run("publish", "--withdraw", "--database", url)
    assert not live_content.refresh() and live_content.catalog is live
    live_content.close()


@pytest.mark.parametrize(("first", "edited"), [("one", "two"), ("one", None), (None, "two")])
def test_an_id_edited_under_dev_is_a_problem_until_it_is_put_back(first, edited):
    live_content = LiveContent(game("draft", first))
    good = live_content.catalog
    game("draft", edited)
    assert live_content.refresh() and live_content.catalog is good
    assert ["put that id back" in problem.message for problem in live_content.problems] == [True]
    game("draft", game_id(game("draft", first)))
    assert live_content.refresh() and not live_content.problems


@pytest.mark.parametrize("written", ["../up", "Capital", "line\n", 7, "a" * 65])
def test_an_id_that_cannot_name_a_file_is_a_problem(written):
    result = CliRunner().invoke(sss, ["play", "--content", str(game("draft", written))], catch_exceptions=False)
    assert result.exit_code == 1 and "game.json" in result.stderr and " id: " in result.stderr


def test_every_command_takes_the_game_whose_folder_you_are_in(monkeypatch):
    run("new", folder := Path("my-game").resolve())
    shipped_key = run("key")
    monkeypatch.chdir(folder / "art/puppets")
    assert " 2 enemies" in run("check")
    assert "magpirate" in run("balance", "--json")
    assert run("autoplay", "--json") == run("autoplay", "--json", "--content", folder)
    run("rename", "enemy", "slime", "ooze")
    assert str(folder) in run("schemas") and str(folder) in run("translate", "fr") and str(folder) in run("publish")
    assert "`sss key` prints" in run("play")
    assert run("key") == run("key", "--database", default_database(folder)) != shipped_key
    run("backup", folder.parent / "backup")
    run("restore", folder.parent / "backup")
    assert "live: publication 1" in run("publish", "--list")
