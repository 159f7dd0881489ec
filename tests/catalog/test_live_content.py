"""Editing content while the game runs."""

from pathlib import Path

import pytest

from tests.support.folders import sample, write
from tests.support.worlds import enemy
from webapp.catalog.live_content import LiveContent
from webapp.catalog.problems import ContentError

SLIME = "enemies/slime.json"


@pytest.fixture
def live_content(tmp_path: Path) -> LiveContent:
    return LiveContent(write(tmp_path, sample()))


def test_nothing_is_loaded_again_until_a_file_changes(live_content: LiveContent) -> None:
    catalog = live_content.catalog
    assert not live_content.refresh()
    assert live_content.catalog is catalog


def test_an_edit_is_picked_up_once_and_changes_the_hash(live_content: LiveContent) -> None:
    before = live_content.catalog.content.hash
    write(live_content.folder, {SLIME: enemy(health=7)})
    assert [live_content.refresh(), live_content.refresh()] == [True, False]
    assert live_content.catalog.content.enemies["slime"].health == 7
    assert live_content.catalog.content.hash != before


def test_a_broken_edit_is_reported_and_the_last_good_content_stays_until_it_is_mended(
    live_content: LiveContent,
) -> None:
    good = live_content.catalog
    write(live_content.folder, {SLIME: '{"name": "A",}'})
    assert live_content.refresh()
    assert live_content.catalog is good
    assert [(problem.file, problem.line, problem.column) for problem in live_content.problems] == [(SLIME, 1, 13)]
    write(live_content.folder, {SLIME: enemy(health=7)})
    assert live_content.refresh()
    assert (live_content.problems, live_content.catalog.content.enemies["slime"].health) == ([], 7)


def test_files_added_and_removed_are_noticed(live_content: LiveContent) -> None:
    write(live_content.folder, {"enemies/rat.json": enemy()})
    assert live_content.refresh()
    (live_content.folder / SLIME).unlink()
    assert live_content.refresh()
    assert live_content.catalog.content.enemies.keys() == {"rat", "slime"}
    assert any("unknown enemy 'slime'" in problem.message for problem in live_content.problems)


def test_a_folder_that_is_broken_from_the_start_is_refused(tmp_path: Path) -> None:
    with pytest.raises(ContentError):
        LiveContent(write(tmp_path, sample() | {SLIME: "{"}))


def test_a_missing_file_is_told_with_the_one_that_was_meant(live_content: LiveContent) -> None:
    (live_content.folder / SLIME).rename(live_content.folder / f"{SLIME}.txt")
    assert live_content.refresh()
    assert live_content.problems[-1].file == f"{SLIME}.txt"
    assert live_content.problems[-1].message.endswith("did you mean slime.json?")
