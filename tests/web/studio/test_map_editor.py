"""The map editor's routes."""

import json
import shutil
from unittest.mock import Mock

import pytest

from tests.support.folders import changed, problems, sample, write
from tests.support.languages import run
from webapp.catalog.loading.source_files import LARGEST_FILE
from webapp.store.playtest.designer_key import designer_key
from webapp.web.app import create_app
from webapp.web.settings import Settings

API = "/studio/api/editor"
INN = ("map", "nodes", "inn")
SVG = '<svg xmlns="http://www.w3.org/2000/svg">{}</svg>'
SHEETS = {
    "art/props/parts.svg": SVG.format('<g id="leaf"/>'),
    "art/props/trees.svg": SVG.format('<g id="oak"><use href="#leaf"/></g>'),
    "art/props/woods.svg": SVG.format('<g id="copse"><use href="#oak"/></g>'),
}


class Editor:
    def __init__(self, home, *, dev=True):
        self.folder = write(home / "content", sample() | SHEETS)
        self.file = self.folder / "maps/world.json"
        app = create_app(Settings(content=str(self.folder), database=f"sqlite:///{home / 'saves.db'}", dev=dev))
        self.client = app.test_client()
        self.client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {designer_key(app.extensions['guard'].engine)}"
        self.copy = self.client.get(f"{API}/maps/world").json

    def put(self, where=(*INN, "at"), value=(7, 0), *, to="world", **overrides):
        copy = {"draft": changed(self.copy["draft"], where, value), "edition": self.copy["edition"]} | overrides
        return self.client.put(f"{API}/maps/{to}", data=json.dumps(copy), content_type="application/json")

    def refusal(self, *args, **kwargs):
        """The answer to a write, which must have left every file as it was."""

        def files():
            return {path: path.read_bytes() for path in self.folder.parent.rglob("*.json")}

        before = files()
        answer = self.put(*args, **kwargs)
        assert files() == before
        return answer.status_code, [problem["message"] for problem in answer.json.get("problems", [])]


@pytest.fixture
def editor(tmp_path, monkeypatch):
    monkeypatch.setattr("webapp.web.app.GameSockets", Mock())  # or its watcher would poll until the last test ends
    return Editor(tmp_path)


def test_a_move_changes_one_number_and_moving_back_restores_the_bytes(editor):
    written = editor.file.read_text().replace("\n", "\r\n").encode("utf-8-sig")
    editor.file.write_bytes(written)
    editor.copy = editor.client.get(f"{API}/maps/world").json
    untouched = (editor.folder / "scenery/world.json").stat()

    edition = editor.put().json["edition"]
    assert editor.file.read_bytes() == written.replace(b" 100,", b" 7,")
    assert editor.put(value=(100, 0), edition=edition).json["edition"] == editor.copy["edition"]
    assert editor.file.read_bytes() == written
    assert (editor.folder / "scenery/world.json").stat().st_mtime_ns == untouched.st_mtime_ns


@pytest.mark.parametrize("file", ["maps/world.json", "scenery/world.json"])
def test_a_newer_edit_on_disk_is_never_overwritten(editor, file):
    write(editor.folder, {file: sample()[file] | {"note": "Mine."}})
    assert editor.refusal() == (409, [])


def test_a_half_written_file_gives_no_edition_to_write_over(editor):
    editor.file.write_text('{"name": ')
    assert editor.client.get(f"{API}/maps/world").json == editor.copy | {"edition": None}
    assert editor.refusal(edition=None) == (409, [])


def test_an_edit_that_would_not_load_is_explained_and_leaves_no_trace(editor):
    assert editor.refusal((*INN, "scene"), "inm") == (422, ["scene: unknown scene 'inm'; did you mean 'inn'?"])
    assert editor.put().status_code == 200


def test_a_node_that_another_file_names_cannot_be_taken_away(editor):
    cave = editor.client.get(f"{API}/maps/cave").json
    area = cave["draft"]["map"]
    area |= {"entry": "maw", "nodes": {"maw": area["nodes"]["mouth"]}}
    status, [message] = editor.refusal(to="cave", **cave)
    assert (status, "cave/mouth" in message) == (422, True)


def test_a_new_map_gets_both_files_but_never_takes_an_old_ones_place(editor):
    assert editor.refusal(to="cave", edition=None) == (409, [])
    assert editor.put(to="île-2", edition=None).status_code == 200
    assert json.loads((editor.folder / "scenery/île-2.json").read_text()) == {"size": [800, 600]}
    assert (editor.folder / "maps/île-2.json").exists()
    assert problems(editor.folder) == []


def test_an_id_cannot_be_a_path(editor):
    for map_id in ["..", "..%5Cgame", ".hidden", "a.b", "a%00", "a%0A", "C:x", "x" * 300]:
        assert editor.refusal(to=map_id, edition=None) == (400, []), map_id


@pytest.mark.parametrize("linked", ["maps", "scenery/world.json"])
def test_a_link_out_of_the_folder_is_not_written_through(editor, linked):
    inside = editor.folder / linked
    inside.symlink_to(inside.rename(editor.folder.parent / inside.name))
    assert editor.refusal() == (400, [])


def test_the_loaders_limits_hold(editor):
    note = ("map", "note")
    assert editor.refusal(note, "x" * LARGEST_FILE) == (422, ["is over the limit of 512 KB"])
    assert editor.refusal(note, json.loads("[" * 99 + "]" * 99)) == (422, ["is nested deeper than the limit of 32"])
    assert editor.refusal(note, "\ud800") == editor.refusal(("map",), []) == (400, [])


def test_a_hosted_game_is_read_only_even_with_the_key(tmp_path):
    editor = Editor(tmp_path, dev=False)
    assert "sss dev" in editor.client.get(API).json["read_only"]
    assert editor.refusal() == (403, [])
    assert rename(editor, "inn", "pub").status_code == 403


def test_a_sheet_comes_with_all_that_it_borrows_from(editor):
    assert editor.client.get(API).json["sheets"]["woods"] == ["parts", "trees", "woods"]


def rename(editor, old, new, *, map_id="world", **overrides):
    path = f"{API}/maps/{map_id}"
    body = {"old": old, "new": new, "edition": editor.client.get(path).json["edition"]}
    return editor.client.post(f"{path}/rename", json=body | overrides)


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.json")}


@pytest.mark.parametrize(("map_id", "old"), [("world", "inn"), ("cave", "mouth")])
def test_changing_an_id_writes_what_the_command_writes(editor, tmp_path, map_id, old):
    twin = shutil.copytree(editor.folder, tmp_path / "twin")
    assert run(twin, "rename", "node", f"{map_id}/{old}", "pub").exit_code == 0
    copy = rename(editor, old, "pub", map_id=map_id).json
    assert contents(editor.folder) == contents(twin)
    assert copy["draft"]["map"] == json.loads((twin / f"maps/{map_id}.json").read_text())
    assert editor.put(to=map_id, **copy).json == {"edition": copy["edition"]}


def test_a_refused_id_changes_no_file(editor, tmp_path):
    before = contents(editor.folder)
    for old, new in ("inn", "Lair"), ("inn", "../x"), ("inn", "cave/x"), ("inn", ""), ("nowhere", "pub"):
        assert rename(editor, old, new).status_code == 400
    assert rename(editor, "inn", "pub", edition="older").status_code == 409
    assert contents(editor.folder) == before

    write(editor.folder, {"scenes/odd.json": "{"})
    assert rename(editor, "inn", "pub").status_code == 422
    (editor.folder / "scenes/odd.json").unlink()
    editor.file.symlink_to(editor.file.rename(tmp_path / "world.json"))
    assert "outside the content folder" in rename(editor, "mouth", "maw", map_id="cave").json["error"]
    assert contents(editor.folder) == before
