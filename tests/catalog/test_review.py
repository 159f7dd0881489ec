"""Faults and warnings in content that loads."""

import re
from pathlib import Path
from typing import Any

import pytest

from tests.support.folders import changed, sample, write
from tests.support.wilds import kit, wild_files
from tests.support.worlds import GAME, each, enemy, item
from webapp.catalog.default_assets import SOUNDS
from webapp.catalog.loading.loader import load_catalog
from webapp.catalog.problems import Problem
from webapp.catalog.review import Review, review
from webapp.folders import SHIPPED_CONTENT

SLIME, OPENING, SCENERY = "enemies/slime.json", "scenes/opening.json", "scenery/world.json"
SVG = '<svg xmlns="http://www.w3.org/2000/svg">{}</svg>'
TOP, AGAIN, LINE = {"label": "top"}, {"jump": "top"}, "hero: Hm."


def reviewed(folder: Path, files: dict[str, Any]) -> Review:
    return review(load_catalog(write(folder, sample() | files)))


def opening(*steps: Any) -> dict[str, Any]:
    return {OPENING: {"stage": "field", "steps": [{"set": "begun"}, *steps]}}


def pointed_at(problem: Problem) -> str:
    return problem.source[problem.column - 1 :].rstrip(",")


def test_the_sample_is_clean_and_the_shipped_game_has_no_fault(tmp_path: Path) -> None:
    assert reviewed(tmp_path, {}) == Review([], [])
    assert review(load_catalog(SHIPPED_CONTENT)).faults == []


@pytest.mark.parametrize(
    "steps",
    [
        [TOP, AGAIN],
        [TOP, {"if": "the-end", "then": LINE}, AGAIN],
        [TOP, {"wait": 100}, {"sound": "thud"}, AGAIN | {"if": "begun"}],
        [TOP, {"say": LINE, "once": True}, AGAIN],
        [TOP, {"say": LINE, "if": "the-end"}, AGAIN],
        [TOP, {"choices": [{"text": "Go", "once": True}]}, AGAIN],
        [TOP, {"fight": "slime"}, AGAIN],
        [TOP, {"call": "aside"}, {"call": "aside"}, AGAIN],
    ],
)
def test_a_loop_with_no_input_is_a_fault(tmp_path: Path, steps: list[Any]) -> None:
    [fault] = reviewed(tmp_path, opening(*steps) | {"scenes/aside.json": {"steps": [{"wait": 1}]}}).faults
    assert (fault.file, pointed_at(fault), "no input" in fault.message) == (OPENING, '"jump": "top"', True)


def test_so_is_a_ring_of_calls(tmp_path: Path) -> None:
    aside = {"scenes/aside.json": {"steps": [{"call": "opening"}]}}
    faults = reviewed(tmp_path, opening({"call": "aside"}) | aside).faults
    assert [pointed_at(fault) for fault in faults] == ['"call": "aside"']


def test_a_loop_through_two_backward_jumps_is_told_once(tmp_path: Path) -> None:
    steps = [TOP, {"jump": "low"}, {"label": "middle"}, AGAIN, {"label": "low"}, {"jump": "middle"}]
    assert len(reviewed(tmp_path, opening(*steps)).faults) == 1


@pytest.mark.parametrize(
    "steps",
    [
        [TOP, LINE, AGAIN],
        [TOP, {"if": "the-end", "then": LINE, "else": LINE}, AGAIN],
        [TOP, {"call": "aside"}, AGAIN],
        [TOP, {"shop": "stall"}, AGAIN],
        [TOP, AGAIN | {"once": True}],
        [TOP, {"count": "laps"}, AGAIN | {"if": {"not": {"counted": {"laps": 3}}}}],
        [TOP, {"coins": -1}, AGAIN | {"if": {"coins": 1}}],
        [TOP, {"jump": "end", "if": "seen"}, {"set": "seen"}, AGAIN],
        [TOP, {"say": LINE, "if": "the-end"}, {"say": LINE, "if": {"not": "the-end"}}, AGAIN],
        [LINE, {"call": "opening"}],
    ],
)
def test_a_loop_that_waits_or_ends_is_none(tmp_path: Path, steps: list[Any]) -> None:
    assert reviewed(tmp_path, opening(*steps) | {"scenes/aside.json": {"steps": [LINE]}}).faults == []


FEEBLE = {"game.json": sample()["game.json"] | {"levels": [level | {"power": 0} for level in GAME["levels"]]}}
SWORD = {"items/stick.json": item("sword", art="stick", power=1)}


@pytest.mark.parametrize(
    ("keys", "gear", "ends"),
    [
        ({}, {}, False),
        ({"weights": {"shield": 1}}, SWORD, False),
        ({"weights": {"sword": 1}, "power": {"shield": 5}}, {}, False),
        ({"power": each(1), "phases": [{"at": 2, "power": each(0)}]}, {}, False),
        ({}, SWORD, True),
        ({"power": {"sword": 1}}, {}, True),
        ({"flees_after": 3}, {}, True),
        ({"effects": {"name": "Thorns", "when": "draw", "do": "hurt"}}, {}, True),
    ],
)
def test_a_fight_in_which_nobody_can_be_hurt_is_a_fault(tmp_path: Path, keys: dict, gear: dict, ends: bool) -> None:
    faults = reviewed(tmp_path, FEEBLE | gear | {SLIME: enemy(**{"power": each(0)} | keys)}).faults
    assert [(fault.file, "cannot end" in fault.message) for fault in faults] == ([] if ends else [(SLIME, True)])


def test_a_fight_is_also_tried_with_the_hero_that_its_node_expects(tmp_path: Path) -> None:
    world = changed(sample()["maps/world.json"], ("nodes", "lair", "hero"), {"level": 1, "gear": ["lid"]})
    [fault] = reviewed(tmp_path, FEEBLE | SWORD | {SLIME: enemy(power=each(0)), "maps/world.json": world}).faults
    assert (fault.file, pointed_at(fault)) == ("maps/world.json", '"fights": [')


@pytest.mark.parametrize(
    ("files", "place", "cause"),
    [
        (opening(f"hero: [gold]{'a' * 90}[/]", f"hero: {'b' * 91}"), '"hero: b', "at 91 characters; keep to 90"),
        ({SLIME: enemy(quips={"hit": ["Ow", "w" * 51]})}, '"www', "keep to 50"),
        ({"enemies/rat.json": enemy()}, "{", "the enemy 'rat' is unused"),
        ({"items/hat.json": item("hat")}, "{", "the item 'hat' is unused"),
        ({"scenes/echo.json": {"steps": [LINE, {"call": "echo"}]}}, "{", "the scene 'echo' is unused"),
        ({"art/stages/moon.svg": SVG}, "<svg", "the stage 'moon' is unused"),
        (
            {"sounds/moo.json": sample()["sounds/thud.json"], "sounds/tap.json": sample()["sounds/thud.json"]},
            "{",
            "moo",
        ),
        ({"scenery/moon.json": {}}, "{", "there is no maps/moon.json"),
        (opening({"set": "begunn"}), '"set": "begunn"', "never tested; did you mean 'begun'?"),
        (opening({"set": "lit"}, {"clear": "lit"}), '"set": "lit"', "the flag 'lit' is set but never tested"),
        (opening("N" * 91), '"NNN', "at 91 characters; keep to 90"),
        (opening({"if": "begun", "then": [{"jump": "end"}, "Unheard."]}), '"Unheard', "can never be reached"),
        (opening({"then": LINE, "else": ["Unheard."]}), '"Unheard', "can never be reached"),
        (opening({"choices": [{"text": "A", "steps": LINE, "to": "end"}]}, "Unheard."), '"Unheard', "can never be"),
        (opening(TOP), '"label"', "'top' is unused"),
        (opening({"jump": "end"}, "hero: Unheard.", LINE), '"hero: Unheard', "can never be reached"),
        (opening({"arrows": {"up": "end"}}, "hero: Unheard."), '"hero: Unheard', "can never be reached"),
        ({"art/puppets/uncle.svg": SVG}, '"uncle cross', "the puppet 'uncle' has no mood 'cross'"),
        (opening({"cast": {"chest": {"face": "cross"}}}) | {"art/puppets/chest.svg": SVG}, '"face"', "no mood"),
        ({SCENERY: {"ribbons": {"in": {"at": [0, 0]}}}}, '"in"', "did you mean 'inn'?"),
        ({SCENERY: {"bends": [{"from": "inn", "to": "liar", "via": []}]}}, '"to"', "did you mean 'lair'?"),
        (
            {
                "art/props/trees.svg": SVG.format('<g id="oak"/>'),
                "scenery/cave.json": {"sheets": ["trees"]},
                SCENERY: {"props": [{"prop": "oak", "at": [0, 0]}]},
            },
            '"prop"',
            "add 'trees' to \"sheets\"",
        ),
        (
            {"art/props/car.svg": SVG.format('<g id="car"/>'), SCENERY: {"props": [{"prop": "car", "at": [0, 0]}]}},
            '"prop"',
            "add 'car' to \"sheets\"",
        ),
        ({"enemies/rat.json.txt": "", "enemies/rat.json~": "", "README.md": ""}, "", "did you mean rat.json?"),
        ({"enemies/rat.JSON": ""}, "", "did you mean rat.json?"),
        ({"enemys/rat.json": "", "drafts/rat.json": ""}, "", "did you mean enemies/?"),
        ({"art/puppet/rat.svg": ""}, "", "did you mean art/puppets/?"),
        ({"scenes/town/inn.json.txt": ""}, "", "did you mean inn.json?"),
        ({"art/stages/moon.psd": ""}, "", "must end in .svg or .png or .webp or .jpg"),
    ],
)
def test_a_likely_slip_is_a_warning(tmp_path: Path, files: dict[str, Any], place: str, cause: str) -> None:
    found = reviewed(tmp_path, files)
    [warning] = found.warnings
    assert (found.faults, cause in warning.message, pointed_at(warning).startswith(place)) == ([], True, True), warning


def test_every_mention_leads_to_its_id(tmp_path: Path) -> None:
    catalog = load_catalog(write(tmp_path, sample()))
    for mention in (mention for mention in catalog.mentions if mention.where):
        written = mention.where[-1] if mention.is_key else catalog.sources[mention.file].at(mention.where)
        assert mention.id.rpartition("/")[2] in written
    assert {(m.file, m.where) for m in catalog.mentions if (m.kind, m.id) == ("node", "cave/mouth")} == {
        ("maps/cave.json", ("entry",)),
        ("maps/cave.json", ("nodes", "mouth")),
        ("maps/world.json", ("nodes", "crack", "arrive")),
    }


def test_every_sound_that_the_code_names_is_lent_to_a_folder_without_it(tmp_path: Path) -> None:
    root = SHIPPED_CONTENT.parent
    code = "".join(path.read_text() for path in [*root.glob("static/src/**/*.ts"), *root.glob("webapp/game/*.py")])
    named = set(re.findall(r'(?:playSound\(|Sounded\(sound=)"([\w-]+)"', code))
    assert "tap" in named
    assert named <= SOUNDS
    served = load_catalog(write(tmp_path, sample())).assets["sounds.json"].body.decode()
    assert [name for name in SOUNDS if f'"{name}":' not in served] == []


def quirk(strength: int) -> dict[str, Any]:
    return {"quirk": {"kind": "copy", "hint": "Copies.", "strength": strength}}


@pytest.mark.parametrize(
    ("keys", "shares"),
    [
        (quirk(85), []),
        (quirk(84), [84]),
        (quirk(100) | {"adapts": 15}, []),
        (quirk(90) | {"adapts": 10}, [81]),
        ({"quirk": None, "adapts": 50}, []),
        (quirk(90) | {"phases": [{"at": 2, "adapts": 50}]}, [45]),
        (quirk(70) | {"phases": [{"at": 2, "tells": 10}]}, [70]),
    ],
)
def test_a_hint_that_is_true_too_seldom_is_only_warned_about(tmp_path, keys, shares):
    found = reviewed(tmp_path, {SLIME: sample()[SLIME] | keys})
    assert found.faults == []
    assert [int(re.findall(r"decides only (\d+)%", each.message)[0]) for each in found.warnings] == shares


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"kits/rambler.json": kit()}, "there is no wilds.json"),
        (opening({"hearts": 2}), "acts only on a run in the Wilds"),
        (wild_files(rules=[{"kind": "copy", "hint": "Copies."}]), "decides only 70% of rounds"),
    ],
)
def test_what_would_be_idle_or_mislead_in_the_wilds_is_warned_of(
    tmp_path: Path, files: dict[str, Any], message: str
) -> None:
    assert sum(message in each.message for each in reviewed(tmp_path, files).warnings) == 1


def test_an_event_and_what_it_calls_may_act_on_a_run(tmp_path: Path) -> None:
    scenes = {"scenes/picnic.json": {"steps": [{"call": "lunch"}]}, "scenes/lunch.json": {"steps": [{"hearts": 2}]}}
    warnings = reviewed(tmp_path, wild_files(events=["picnic"]) | scenes).warnings
    assert [each for each in warnings if each.file in scenes] == []
