"""Editing content while the game runs."""

from pathlib import Path

import pytest

from tests.support.folders import sample, write
from tests.support.worlds import enemy
from webapp.catalog.problems import ContentError
from webapp.catalog.shelf import Shelf

SLIME = "enemies/slime.json"


@pytest.fixture
def shelf(tmp_path: Path) -> Shelf:
    return Shelf(write(tmp_path, sample()))


def test_nothing_is_loaded_again_until_a_file_changes(shelf: Shelf) -> None:
    catalog = shelf.catalog
    assert not shelf.refresh()
    assert shelf.catalog is catalog


def test_an_edit_is_picked_up_once_and_changes_the_hash(shelf: Shelf) -> None:
    before = shelf.catalog.content.hash
    write(shelf.folder, {SLIME: enemy(health=7)})
    assert [shelf.refresh(), shelf.refresh()] == [True, False]
    assert shelf.catalog.content.enemies["slime"].health == 7
    assert shelf.catalog.content.hash != before


def test_a_broken_edit_is_reported_and_the_last_good_content_stays_until_it_is_mended(shelf: Shelf) -> None:
    good = shelf.catalog
    write(shelf.folder, {SLIME: '{"name": "A",}'})
    assert shelf.refresh()
    assert shelf.catalog is good
    assert [(problem.file, problem.line, problem.column) for problem in shelf.problems] == [(SLIME, 1, 13)]
    write(shelf.folder, {SLIME: enemy(health=7)})
    assert shelf.refresh()
    assert (shelf.problems, shelf.catalog.content.enemies["slime"].health) == ([], 7)


def test_files_added_and_removed_are_noticed(shelf: Shelf) -> None:
    write(shelf.folder, {"enemies/rat.json": enemy()})
    assert shelf.refresh()
    (shelf.folder / SLIME).unlink()
    assert shelf.refresh()
    assert shelf.catalog.content.enemies.keys() == {"rat", "slime"}
    assert any("unknown enemy 'slime'" in problem.message for problem in shelf.problems)


def test_a_folder_that_is_broken_from_the_start_is_refused(tmp_path: Path) -> None:
    with pytest.raises(ContentError):
        Shelf(write(tmp_path, sample() | {SLIME: "{"}))


def test_a_missing_file_is_told_with_the_one_that_was_meant(shelf: Shelf) -> None:
    (shelf.folder / SLIME).rename(shelf.folder / f"{SLIME}.txt")
    assert shelf.refresh()
    assert shelf.problems[-1].file == f"{SLIME}.txt"
    assert shelf.problems[-1].message.endswith("did you mean slime.json?")
