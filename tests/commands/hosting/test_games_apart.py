"""Each game has its own database, and a database refuses any other game."""

import json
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
from webapp.play.hosting.default_database import data_folder, default_database
from webapp.play.hosting.published_content import venue_of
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

    def visit(self, folder, command=None, database=""):
        """Starts a server, perhaps gives a command, and returns what the game then shows."""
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


def released_folder(name="my-game"):
    shutil.unpack_archive(RELEASED / "my-game.zip", name)
    return Path(name).resolve()


def released_database(name, target, folder=None):
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(RELEASED / name, target)
    with closing(sqlite3.connect(target)) as database, database:
        for service in ("venues", "publications") if folder else ():
            database.execute(f"UPDATE {service} SET folder = ?", (str(folder),))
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
        database.execute("INSERT INTO venues (folder, publication) VALUES (?, 1)", (venue_of(SHIPPED_CONTENT),))
    assert Browser().visit(SHIPPED_CONTENT).content == shipped().hash


def test_naming_the_shared_database_does_not_take_it_from_the_shipped_game():
    url = released_database("saves.db", data_folder() / "saves.db")
    edited = shutil.copytree(SHIPPED_CONTENT, Path("edited"))
    write(edited, {"game.json": json.loads((edited / "game.json").read_bytes()) | {"id": "edited"}})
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
    settings = json.loads((other / "game.json").read_bytes()) | {"id": written_id}
    write(other, {"game.json": {key: value for key, value in settings.items() if value}})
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
