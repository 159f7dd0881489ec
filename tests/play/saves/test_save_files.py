"""A save file is input like any other."""

import json
import random
from copy import deepcopy
from pathlib import Path

import pytest
from msgspec.structs import replace

from tests.support.folders import changed
from tests.support.shipped import fighting, shipped, story
from webapp.game.saves.validation import is_foreign
from webapp.game.state import State
from webapp.game.views.build import view_of
from webapp.play.saves.save_files import LARGEST_FILE, read_file, write_file

DOWNLOADED = Path(__file__).parents[2] / "store/format-1.sss.json"  # by a browser, and never to be edited
FILE = json.loads(DOWNLOADED.read_text())
FIGHT = FILE["state"]["stack"][-1]


def read(where=(), value=None):
    return read_file(shipped(), json.dumps(changed(FILE, ("state", *where), value) if where else FILE))


def test_a_file_from_the_first_format_goes_on_loading():
    state = read()
    assert (state.hero.name, state.hero.coins, state.fight.enemy) == ("Pip", 10, "toll-collector")
    assert state.loaded


@pytest.mark.parametrize("every", [61, pytest.param(1, marks=pytest.mark.long)])
def test_any_moment_of_the_story_comes_back_as_it_was_but_marked(every):
    for state in story()[::every]:
        marked = replace(deepcopy(state), loaded=True)
        if marked.fight and marked.fight.ending:  # whose replay this player does not have
            marked.fight.ended_elsewhere = True
        assert read_file(shipped(), write_file(state)) == marked


def test_a_file_that_a_windows_editor_saved_loads():
    text = write_file(fighting("sprigand-boss"))
    assert read_file(shipped(), "\ufeff" + text.replace("\n", "\r\n")) == replace(
        fighting("sprigand-boss"), loaded=True
    )


@pytest.mark.parametrize(
    ("text", "flaw"),
    [
        ("", "not-a-save"),
        ("[]", "not-a-save"),
        (json.dumps(FILE)[:-40], "not-a-save"),
        (json.dumps(FILE["state"]), "not-a-save"),
        ("[" * 100_000, "not-a-save"),
        (" " * LARGEST_FILE + json.dumps(FILE), "save-too-large"),
        ('{"kind": "sss-save", "format": 2, "realm": {}}', "save-newer"),
        ('{"kind": "sss-save", "format": 1}', "save-damaged"),
    ],
    ids=range(8),
)
def test_what_is_not_a_save_of_ours_is_named(text, flaw):
    assert read_file(shipped(), text) == flaw


@pytest.mark.parametrize(
    ("where", "value", "flaw"),
    [
        (("hero", "coins"), -1, "save-numbers"),
        (("hero", "xp"), 10**30, "save-numbers"),
        (("counters", "seed"), 2**63, "save-numbers"),
        (("dice", "seed"), 2**64, "save-numbers"),
        (("stack", -1, "hero", "health"), -3, "save-numbers"),
        (("hero", "coins"), "many", "save-damaged"),
        (("extra",), json.loads("[" * 20 + "]" * 20), "save-damaged"),
        (("hero", "name"), "x" * 21, "save-name"),
        (("hero", "name"), "x" * 9000, "save-name"),
        (("hero", "name"), "two\nlines", "save-name"),
        (("stage",), None, "save-unplayable"),
        (("bestiary",), {}, "save-unplayable"),
        (("stack",), [FIGHT, FIGHT], "save-unplayable"),
        (("stack",), [{"type": "victory", "xp": 1, "coins": 1}] * 51, "save-unplayable"),
        (("stack", 1, "marks"), [], "save-unplayable"),
        (("habits", "counts", "win"), [1], "save-unplayable"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_nonsense_is_refused_for_what_it_is(where, value, flaw):
    assert read(where, value) == flaw


def test_ids_from_other_content_are_reconciled_and_kept():
    assert read(("map",), "atlantis").map == shipped().game.world
    assert read(("stack", -1, "enemy"), "kraken").fight is None
    assert read(("stage", "art"), "../secrets").stage.art == read().stage.art
    stranger = read(("hero", "items"), ["trident", "trident"])
    assert (stranger.hero.items, stranger.hero.worn) == (["trident"], {})
    assert is_foreign(shipped(), stranger)
    assert not is_foreign(shipped(), read())


def test_a_file_brings_neither_its_own_colours_nor_a_clean_record():
    assert read(("hero", "dyes"), {"hair": "url(//elsewhere)"}).hero.dyes == {}
    assert read(("loaded",), value=False).loaded


def places(data, where=()):
    members = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    for key, member in members:
        if key not in ("visited", "done", "reached", "bestiary"):
            yield (*where, key)
            yield from places(member, (*where, key))


@pytest.mark.parametrize("edits", [40, pytest.param(3000, marks=pytest.mark.soak)])
def test_any_edit_is_refused_or_can_be_shown(edits):
    dice, everywhere = random.Random(5), list(places(FILE["state"]))
    values = [None, 0, 999_999, -1, 1.5, "", "nowhere", "won", [], {}, True, [FIGHT], {"type": "chest"}]
    outcomes = [read(dice.choice(everywhere), dice.choice(values)) for _ in range(edits)]
    loaded = [outcome for outcome in outcomes if isinstance(outcome, State)]
    assert 0 < len(loaded) < edits
    assert all(view_of(shipped(), state).hero.name for state in loaded)
