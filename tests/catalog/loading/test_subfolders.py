"""Files may lie in subfolders, which are no part of their ids."""

from pathlib import Path
from typing import Any

import pytest

from tests.support.folders import changed, problems, sample, write
from tests.support.worlds import enemy
from webapp.catalog.live_content import LiveContent
from webapp.catalog.loading.file_listing import folder_of, list_files
from webapp.catalog.loading.loader import load_catalog
from webapp.catalog.problems import ContentError
from webapp.catalog.snapshots import take_snapshot, unpack
from webapp.studio.check import check_folder
from webapp.studio.editing.map_files import MapFiles
from webapp.studio.editing.rename_rules import checked
from webapp.studio.editing.renaming import plan
from webapp.studio.editing.tidying import unused_files
from webapp.studio.editing.translating import update_language


def nested(files: dict[str, Any]) -> dict[str, Any]:
    return {
        file.replace(folder, f"{folder}/act 1/town", 1) if (folder := folder_of(file)) else file: data
        for file, data in files.items()
    }


@pytest.fixture
def folder(tmp_path: Path) -> Path:
    return write(tmp_path / "nested", nested(sample()))


def test_the_game_and_what_browsers_fetch_are_the_same(folder: Path, tmp_path: Path) -> None:
    flat, deep = load_catalog(write(tmp_path / "flat", sample())), load_catalog(folder)
    assert (deep.content.scenes, deep.content.maps, deep.assets) == (
        flat.content.scenes,
        flat.content.maps,
        flat.assets,
    )


def test_a_publication_holds_them(folder: Path, tmp_path: Path) -> None:
    assert load_catalog(unpack(take_snapshot(folder).items(), tmp_path / "copy")) == load_catalog(folder)


@pytest.mark.parametrize("file", ["enemies/slime.json", "art/puppets/slime.svg", "sounds/thud.json"])
def test_two_files_with_one_id_fail_the_check_and_the_shallower_is_played(folder: Path, file: str) -> None:
    (deep,) = nested({file: None})
    [fault] = check_folder(write(folder, {file: sample()[file]}))[1].faults
    assert (fault.file, f"since {file} has the same id" in fault.message) == (deep, True)
    assert deep not in load_catalog(folder).sources


def test_a_broken_file_that_the_game_needs_stops_it_with_that_files_own_error(folder: Path) -> None:
    [problem] = problems(write(folder, nested({"enemies/slime.json": enemy(health="lots")})))
    assert problem.startswith("enemies/act 1/town/slime.json:")


def test_a_broken_file_that_nothing_needs_is_left_out_until_it_is_mended(folder: Path) -> None:
    live = LiveContent(write(folder, {"enemies/act 2/imp.json": enemy(health="lots")}))
    assert "imp" not in live.catalog.content.enemies
    write(folder, {"enemies/act 2/imp.json": enemy(health=3)})
    assert (live.refresh(), live.catalog.left_out, live.catalog.content.enemies["imp"].health) == (True, [], 3)
    write(folder, {"enemies/act 2/imp.json": ""})
    assert not live.refresh(patience=60), "it may be in the middle of being saved"


def test_an_enemy_extends_the_twin_that_is_played(folder: Path) -> None:
    write(folder, {"enemies/old/v1/v2/slime.json": enemy(health=9), "enemies/blob.json": {"extends": "slime"}})
    assert load_catalog(folder).content.enemies["blob"].health == 4


def test_the_map_editor_refuses_to_break_a_map_that_nothing_leads_to_yet(folder: Path) -> None:
    write(folder, nested({"maps/den.json": sample()["maps/cave.json"], "scenery/den.json": {}}))
    catalog, editor = load_catalog(folder), MapFiles(folder)
    copy = editor.read(catalog, "den")
    copy.draft.map["entry"] = "nowhere"
    with pytest.raises(ContentError):
        editor.write(catalog, "den", copy)


def test_tidying_keeps_a_scene_whose_flag_a_quest_tests(folder: Path) -> None:
    quest = {"name": "Odd Job", "entries": [{"text": "Do it.", "if": "asked"}], "until": "the-end"}
    write(folder, nested({"scenes/ask.json": {"steps": [{"set": "asked"}]}, "quests/job.json": quest}))
    assert "job" in load_catalog(folder).content.quests
    assert "scenes/act 1/town/ask.json" not in unused_files(folder)


def test_a_softlock_is_reported_in_the_real_file(folder: Path) -> None:
    world = changed(sample()["maps/world.json"], ("nodes", "crack", "opens"), {"flag": "begun", "not": "begun"})
    faults = check_folder(write(folder, nested({"maps/world.json": world})))[1].faults
    assert "maps/act 1/town/world.json" in {fault.file for fault in faults}


def test_a_text_that_would_be_shown_raw_is_reported_in_the_real_file(folder: Path) -> None:
    slime = sample()["enemies/slime.json"] | {"name": "[red]Slime[/]"}
    faults = check_folder(write(folder, nested({"enemies/slime.json": slime})))[1].faults
    assert [fault.file for fault in faults] == ["enemies/act 1/town/slime.json"]


def test_edits_and_moves_are_reloaded(folder: Path) -> None:
    live = LiveContent(folder)
    (folder / "enemies/act 1").rename(folder / "enemies/act 2")
    write(folder, {"enemies/act 2/town/slime.json": enemy(health=7), "enemies/~drafts/slime.json": "{"})
    assert (live.refresh(), live.problems, live.catalog.content.enemies["slime"].health) == (True, [], 7)


def test_a_link_that_loops_is_not_followed(folder: Path) -> None:
    (folder / "scenes/again").symlink_to(folder / "scenes")
    found = check_folder(folder)[1]
    assert (found.faults, "scenes/again" in {warning.file for warning in found.warnings}) == ([], True)


def test_renaming_and_the_map_editor_leave_files_where_they_lie(folder: Path) -> None:
    catalog, before = load_catalog(folder), list_files(folder)
    plan(folder, catalog, checked(catalog, "map", "cave", "den")).write(folder)
    catalog, editor = load_catalog(folder), MapFiles(folder)
    copy = editor.read(catalog, "den")
    copy.draft.map["name"] = "The Den"
    editor.write(catalog, "den", copy)
    assert set(list_files(folder)) == {"aliases.json", *(file.replace("cave", "den") for file in before)}
    assert load_catalog(folder).content.maps["den"].name == "The Den"


def test_a_translator_is_told_the_real_file(folder: Path) -> None:
    path, _ = update_language(folder, load_catalog(folder), "fr", interface=False)
    assert "scenes/act 1/town/inn.json\u2069:" in path.read_text()
