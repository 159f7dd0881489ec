"""A refresh does the work of the edit alone, and ends where loading from nothing would."""

import os
from pathlib import Path
from random import Random

import pytest

from tests.support.folders import changed, problems, sample, write
from tests.support.worlds import enemy
from webapp.catalog.live_content import LiveContent
from webapp.catalog.loading import file_cache, file_listing
from webapp.catalog.loading.loader import Loader, load_catalog

SLIME, OPENING, INN = "enemies/slime.json", "scenes/opening.json", "scenes/inn.json"


@pytest.fixture
def live_content(tmp_path: Path) -> LiveContent:
    return LiveContent(write(tmp_path, sample()))


def test_only_the_edited_file_is_parsed_and_built_again(live_content: LiveContent) -> None:
    before = live_content.catalog
    write(live_content.folder, {SLIME: enemy(health=7)})
    live_content.refresh()
    after = live_content.catalog
    assert [file for file in after.sources if after.sources[file] is not before.sources[file]] == [SLIME]
    assert after.content.scenes["inn"] is before.content.scenes["inn"]
    assert (before.content.enemies["slime"].health, after.content.enemies["slime"].health) == (4, 7)
    assert after.assets["music/jig.json"] is before.assets["music/jig.json"]


def test_after_any_edits_it_agrees_with_a_fresh_load(live_content: LiveContent) -> None:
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
            (live_content.folder / file).unlink() if version is None else write(live_content.folder, {file: version})
            assert live_content.refresh()
            fresh = Loader(live_content.folder).draft()
            assert live_content.problems == fresh.problems
            assert fresh.problems or live_content.catalog == fresh.catalog


def test_an_edit_that_leaves_the_stamp_alone_is_seen(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    frozen = file_listing.scan(write(tmp_path, sample() | {SLIME: enemy(health=4)}))
    monkeypatch.setattr(file_cache, "scan", lambda _: frozen)
    monkeypatch.setattr(file_cache.time, "time_ns", lambda: frozen[SLIME][0])
    live_content = LiveContent(tmp_path)
    write(tmp_path, {SLIME: enemy(health=5)})
    assert live_content.refresh()
    assert live_content.catalog.content.enemies["slime"].health == 5


def test_touching_a_file_or_leaving_litter_is_no_edit(live_content: LiveContent) -> None:
    os.utime(live_content.folder / SLIME, (1, 1))
    write(
        live_content.folder,
        dict.fromkeys((f"{SLIME}~", f"{SLIME}.tmp.81", "enemies/4913", "enemies/.slime.json.swp"), "?"),
    )
    assert not live_content.refresh()


@pytest.mark.parametrize("meanwhile", [None, "", '{"name": "Sl'])
def test_a_save_in_progress_is_waited_for(live_content: LiveContent, meanwhile: str | None) -> None:
    (live_content.folder / SLIME).unlink() if meanwhile is None else write(live_content.folder, {SLIME: meanwhile})
    assert (live_content.refresh(patience=60), live_content.problems) == (False, [])
    write(live_content.folder, {SLIME: enemy(health=7)})
    assert (live_content.refresh(patience=60), live_content.catalog.content.enemies["slime"].health) == (True, 7)


@pytest.mark.parametrize("file", [SLIME, "text.json"])
def test_a_file_that_stays_away_is_missed_once_patience_runs_out(live_content: LiveContent, file: str) -> None:
    (live_content.folder / file).unlink()
    assert [live_content.refresh(patience=60), live_content.refresh(patience=0), live_content.refresh(patience=0)] == [
        False,
        True,
        False,
    ]
    assert bool(live_content.problems) == (file == SLIME)


def inn_testing(flag: str) -> dict:
    inn = sample()[INN]
    return inn | {"steps": [*inn["steps"], {"wait": 1, "if": flag}]}


def test_a_syntax_error_postpones_no_mistake_elsewhere(tmp_path: Path) -> None:
    broken = '{"steps": [{"set": \u201cbegun\u201d}]}'
    unknown, quotes = problems(write(tmp_path, sample() | {OPENING: broken, INN: inn_testing("nowhere")}))
    assert ("unknown flag 'nowhere'; nothing sets it" in unknown, "double quotes" in quotes) == (True, True)


def test_an_emptied_file_is_taken_to_define_what_it_last_did(live_content: LiveContent) -> None:
    write(live_content.folder, {OPENING: "", INN: inn_testing("nowhere")})
    live_content.refresh()
    assert [problem.file for problem in live_content.problems] == [INN, OPENING]
    assert [problem.partition(":")[0] for problem in problems(live_content.folder)] == [OPENING]


def test_any_file_may_name_its_schema(tmp_path: Path) -> None:
    plain = load_catalog(write(tmp_path, sample()))
    named = {file: {"$schema": "x.json"} | data for file, data in sample().items() if file.endswith(".json")}
    assert load_catalog(write(tmp_path, named)) == plain
