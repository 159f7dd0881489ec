"""A refresh does the work of the edit alone, and ends where loading from nothing would."""

import os
from pathlib import Path
from random import Random

import pytest

from tests.support.folders import changed, problems, sample, write
from tests.support.worlds import enemy
from webapp.catalog import listing, readings
from webapp.catalog.loader import Loader, load_catalog
from webapp.catalog.shelf import Shelf

SLIME, OPENING, INN = "enemies/slime.json", "scenes/opening.json", "scenes/inn.json"


@pytest.fixture
def shelf(tmp_path: Path) -> Shelf:
    return Shelf(write(tmp_path, sample()))


def test_only_the_edited_file_is_parsed_and_built_again(shelf: Shelf) -> None:
    before = shelf.catalog
    write(shelf.folder, {SLIME: enemy(health=7)})
    shelf.refresh()
    after = shelf.catalog
    assert [file for file in after.sources if after.sources[file] is not before.sources[file]] == [SLIME]
    assert after.content.scenes["inn"] is before.content.scenes["inn"]
    assert (before.content.enemies["slime"].health, after.content.enemies["slime"].health) == (4, 7)
    assert after.assets["music/jig.json"] is before.assets["music/jig.json"]


def test_after_any_edits_it_agrees_with_a_fresh_load(shelf: Shelf) -> None:
    files, dice = sample(), Random(4)
    edits = [
        *((file, None) for file in (SLIME, OPENING, "items/charm.json", "scenery/cave.json", "art/puppets/uncle.svg")),
        (OPENING, {"steps": [{"set": "other"}]}),
        (SLIME, enemy(health=0)),
        (SLIME, enemy(health=5)),
        ("items/charm.json", {"name": "Priceless", "art": "thing"}),
        ("maps/cave.json", files["maps/cave.json"] | {"entry": "hall", "nodes": {"hall": {"at": [1, 2]}}}),
        ("text.json", None),
        ("maps/cave.json", changed(files["maps/cave.json"], ("nodes", "mouth", "at"), [5, 5])),
        ("sounds/thud.json", files["sounds/thud.json"] | {"volume": 2}),
        ("art/gear/lid.svg", "<svg/>"),
        (INN, "{"),
    ]
    for file, data in dice.sample(edits, len(edits)):
        for version in data, files[file]:
            (shelf.folder / file).unlink() if version is None else write(shelf.folder, {file: version})
            assert shelf.refresh()
            fresh = Loader(shelf.folder).draft()
            assert shelf.problems == fresh.problems
            assert fresh.problems or shelf.catalog == fresh.catalog


def test_an_edit_that_leaves_the_stamp_alone_is_seen(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    frozen = listing.scan(write(tmp_path, sample() | {SLIME: enemy(health=4)}))
    monkeypatch.setattr(readings, "scan", lambda _: frozen)
    monkeypatch.setattr(readings.time, "time_ns", lambda: frozen[SLIME][0])
    shelf = Shelf(tmp_path)
    write(tmp_path, {SLIME: enemy(health=5)})
    assert shelf.refresh()
    assert shelf.catalog.content.enemies["slime"].health == 5


def test_touching_a_file_or_leaving_litter_is_no_edit(shelf: Shelf) -> None:
    os.utime(shelf.folder / SLIME, (1, 1))
    write(shelf.folder, dict.fromkeys((f"{SLIME}~", f"{SLIME}.tmp.81", "enemies/4913", "enemies/.slime.json.swp"), "?"))
    assert not shelf.refresh()


@pytest.mark.parametrize("meanwhile", [None, "", '{"name": "Sl'])
def test_a_save_in_progress_is_waited_for(shelf: Shelf, meanwhile: str | None) -> None:
    (shelf.folder / SLIME).unlink() if meanwhile is None else write(shelf.folder, {SLIME: meanwhile})
    assert (shelf.refresh(patience=60), shelf.problems) == (False, [])
    write(shelf.folder, {SLIME: enemy(health=7)})
    assert (shelf.refresh(patience=60), shelf.catalog.content.enemies["slime"].health) == (True, 7)


@pytest.mark.parametrize("file", [SLIME, "text.json"])
def test_a_file_that_stays_away_is_missed_once_patience_runs_out(shelf: Shelf, file: str) -> None:
    (shelf.folder / file).unlink()
    assert [shelf.refresh(patience=60), shelf.refresh(patience=0), shelf.refresh(patience=0)] == [False, True, False]
    assert bool(shelf.problems) == (file == SLIME)


def inn_testing(flag: str) -> dict:
    inn = sample()[INN]
    return inn | {"steps": [*inn["steps"], {"wait": 1, "if": flag}]}


def test_a_syntax_error_postpones_no_mistake_elsewhere(tmp_path: Path) -> None:
    broken = '{"steps": [{"set": \u201cbegun\u201d}]}'
    unknown, quotes = problems(write(tmp_path, sample() | {OPENING: broken, INN: inn_testing("nowhere")}))
    assert ("unknown flag 'nowhere'; nothing sets it" in unknown, "double quotes" in quotes) == (True, True)


def test_an_emptied_file_is_taken_to_define_what_it_last_did(shelf: Shelf) -> None:
    write(shelf.folder, {OPENING: "", INN: inn_testing("nowhere")})
    shelf.refresh()
    assert [problem.file for problem in shelf.problems] == [INN, OPENING]
    assert [problem.partition(":")[0] for problem in problems(shelf.folder)] == [OPENING]


def test_any_file_may_name_its_schema(tmp_path: Path) -> None:
    plain = load_catalog(write(tmp_path, sample()))
    named = {file: {"$schema": "x.json"} | data for file, data in sample().items() if file.endswith(".json")}
    assert load_catalog(write(tmp_path, named)) == plain
