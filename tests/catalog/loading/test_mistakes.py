"""Each kind of mistake is reported with its file, line, column and cause."""

import json
from pathlib import Path
from typing import Any

import pytest

from tests.support.folders import changed, problems, sample, write
from tests.support.worlds import enemy

SLIME, INN, WORLD, CHARM = "enemies/slime.json", "scenes/inn.json", "maps/world.json", "items/charm.json"
QUOTE = 'this quotation mark ends the text; inside text write \\" or a curly \u201c \u201d'


@pytest.fixture
def folder(tmp_path: Path) -> Path:
    return write(tmp_path, sample())


def test_the_sample_has_none(folder: Path) -> None:
    assert problems(folder) == []


@pytest.mark.parametrize(
    ("text", "report"),
    [
        ('{\n  "name": "A",\n}', "2:14: trailing comma; remove it"),
        ('{\n  "drops": ["a", ]\n}', "2:16: trailing comma; remove it"),
        ('{\n  "name": "A"\n  "art": "b"\n}', "3:3: a comma is missing at the end of line 2"),
        ('{"drops": ["a" "b"]}', "1:16: a comma is missing before this"),
        ('{"name": "A" "art": "b"}', "1:14: a comma is missing before this"),
        ('{"name": "A"; "art": "b"}', "1:13: expected a comma, not a semicolon"),
        ('{"drops": ["a",, "b"]}', "1:16: one comma too many; remove it"),
        ('{"name": "The "Big" One"}', f"1:15: {QUOTE}"),
        ('{"name": "The "Big""}', f"1:15: {QUOTE}"),
        ('{"name": ""Big", he said"}', f"1:11: {QUOTE}"),
        ('{"name": "A 6" nail"}', f"1:14: {QUOTE}"),
        ('{"name": "A, "art": "b"}', "1:12: the closing quote is missing"),
        ('{"name": "A\u201d,\n"art": "b"}', '1:14: this text ends with a curly quote; close it with a straight one: "'),
        ('{"name": "It\\\'s"}', "1:13: an apostrophe needs no backslash; remove it"),
        ('{"name": Slime}', "1:10: text needs double quotes round it"),
        ('{"name": }', "1:10: expected a value: text in quotes, a number, true, false, null, [ ] or { }"),
        ('{"size": .5}', "1:10: a number is written plainly, as 5 or 0.5"),
        ('{"tells": 50%}', "1:13: a number is written plainly, as 5 or 0.5, with no unit and no leading zero"),
        ('{"drops": ["[a]",\n"b"}', "2:4: this } comes too soon; the [ of line 1 needs its ]"),
        (
            '{"drops": ["a",\n"art": "b"}',
            "2:6: a key cannot stand in the [ ] of line 1; put it in { }, or close the list above it",
        ),
        ('{"quips": "hit": "Ow"}', "1:16: one colon too many; a value with keys of its own goes in { }"),
        (
            '{"drops": {"a", "b"}}',
            '1:15: the text before this is in { }, so it needs a key, as in {"say": "…"}; a list goes in [ ]',
        ),
        ('{\n  "name": "A",\n  "name": "B"\n}', "3:3: name: this key is given twice"),
        ('{\n  // slimy\n  "name": "A"\n}', '2:3: JSON has no comments; use a "note" key'),
        ('{\n  "name": \u201cA\u201d\n}', '2:11: text needs straight double quotes: "'),
        ("{\n  'name': 1\n}", '2:3: text needs straight double quotes: "'),
        ('{\n  "name":\u00a0"A"\n}', "2:10: U+00A0 looks like a space but is not one"),
        ('{\n  "name": "A"', "2:14: ends too soon; the { of line 1 needs its }"),
        ('{\n  "name": "A,\n  "art": "b"\n}', "2:14: the closing quote is missing; text cannot run over a line"),
        ('{\n  "boss": True\n}', "2:11: write true here, in small letters"),
        ('{\n  "name": "\\ud83d"\n}', "2:3: name: holds half of a \\u surrogate pair"),
        ('{\n  "colours": {"\\ud83d": "#fff"}\n}', "2:3: colours: holds half of a \\u surrogate pair"),
        ("", "1:1: is empty"),
        ("```json\n{}\n```", "1:1: ``` is Markdown, not JSON; remove this line"),
        (
            "{}\n}",
            "2:1: the file has already ended here; there is a closing bracket too many above, or text after the last",
        ),
        ("[]", "1:1: expected an object in { }"),
        ('{\n  "name": "Zoë"\n}'.encode("cp1252"), "2:14: is not UTF-8; save it as UTF-8"),
        ("{}".encode("utf-16"), "1:1: is not UTF-8; save it as UTF-8"),
    ],
)
def test_a_file_that_cannot_be_read_is_blamed_alone(folder: Path, text: str | bytes, report: str) -> None:
    assert problems(write(folder, {SLIME: text})) == [f"{SLIME}:{report}"]


@pytest.mark.parametrize(
    ("file", "where", "value", "points_at", "cause"),
    [
        (SLIME, ("helth",), 3, '"helth"', "unknown key 'helth'; did you mean 'health'?"),
        (SLIME, ("health",), "3", '"health"', "expected a number, without quotes"),
        (SLIME, ("health",), 2.5, '"health"', "expected a whole number"),
        (SLIME, ("health",), 0, '"health"', "must be from 1 to 99"),
        (SLIME, ("health",), None, '"health"', "cannot be null"),
        (SLIME, ("health",), True, '"health"', "expected a number"),
        (SLIME, ("health",), float("nan"), '"health"', "must be from 1 to 99"),
        (SLIME, ("boss",), "yes", '"boss"', "expected true or false"),
        (SLIME, ("name",), 5, '"name"', "expected text in quotes"),
        (SLIME, ("name",), "", '"name"', "cannot be empty"),
        (SLIME, ("art",), "SLIME", '"art"', "did you mean 'slime'?"),
        (SLIME, ("art",), "slim", '"art"', "unknown puppet 'slim'; did you mean 'slime'?"),
        (SLIME, ("art",), "\uff53\uff4c\uff49\uff4d\uff45", '"art"', "did you mean 'slime'?"),
        (SLIME, ("art",), "dragon", '"art"', "unknown puppet 'dragon'; add art/puppets/dragon.svg"),
        (SLIME, ("weights",), {"sword": 0}, '"weights"', "at least one attack needs a weight"),
        (SLIME, ("weights", "magic"), 1, '"magic"', "unknown key 'magic'"),
        (SLIME, ("element",), "ice", '"element"', "one of air, earth, fire, water"),
        (SLIME, ("colours",), {"fur": "green"}, '"fur"', "expected a colour"),
        (SLIME, ("phases", 0, "at"), 4, '"at"', "must be below 4"),
        (SLIME, ("quirk", "kind"), "copy", '"quirk"', "no other quirk takes them"),
        (SLIME, ("drops", 0), "chram", '"chram"', "did you mean 'charm'?"),
        (SLIME, ("prizes",), "charm", '"prizes"', "expected a list in [ ]"),
        (CHARM, ("power",), 1, '"power"', "only a sword, shield or sorcery has power"),
        (CHARM, ("effects", 0, "do"), "block", '"do"', "'win' can only boost, heal, steal"),
        ("shops/stall.json", ("stock", 0), "stick", '"stick"', "'stick' cannot be sold yet; give it a \"price\""),
        ("shops/stall.json", ("stock", 0), "chram", '"chram"', "unknown item 'chram'; did you mean 'charm'?"),
        (SLIME, ("power",), 2, '"power"', 'an entry for each attack, as in {"sword": 2,'),
        (INN, ("cast",), ["uncle"], '"cast"', 'as in {"innkeeper": 75}'),
        (INN, ("steps", 1), {"wait": 1, "if": True}, '"if"', "; {} always holds"),
        (INN, ("steps", 1), "uncle It is 11:40.", '"uncle It', "the speaker 'uncle' needs a colon"),
        ("scenery/cave.json", ("colours",), {"ground": "#c9a066"}, '"ground"', "expected three colours"),
        (WORLD, ("entry",), "strat", '"entry"', "did you mean 'start'?"),
        (WORLD, ("entry",), "lair", '"entry"', "cannot bar the way"),
        (WORLD, ("nodes", "inn", "links", 0), "strat", '"strat"', "did you mean 'start'?"),
        (WORLD, ("nodes", "île"), {"at": [0, 0]}, '"île"', "no road leads here from the entry"),
        (WORLD, ("nodes", "start", "at"), [1], '"at"', "expected [x, y]"),
        (WORLD, ("nodes", "start", "kind"), "event", '"start"', "needs 'scene'"),
        (WORLD, ("nodes", "start", "scene"), "inn", '"start"', "a path holds nothing"),
        (WORLD, ("nodes", "inn", "mimic"), "slime", '"mimic"', "belongs on a node of kind 'treasure'"),
        (WORLD, ("nodes", "crack", "arrive"), "moth", '"arrive"', "did you mean 'cave/mouth'?"),
        (WORLD, ("nodes", "crack", "opens", "done"), "inn", '"done"', "unknown node 'inn'"),
        (INN, ("steps", 1), "uncle:", '"uncle:"', 'expected a line such as "speaker: words"'),
        (INN, ("steps", 1), "uncle Hello", '"uncle H', "the speaker 'uncle' needs a colon"),
        (INN, ("steps", 1), "uncle very cross: Hi", '"uncle very', "only a speaker and one mood"),
        (INN, ("steps", 1), "Great Uncle: Hi", '"Great', "with no spaces; did you mean 'uncle'?"),
        (INN, ("steps", 1), "Mrs Tallow: Hello", '"Mrs', "unknown speaker 'Mrs Tallow'"),
        (INN, ("steps", 1), "Old Mrs Tallow: Hello", '"Old', "add characters/old-mrs-tallow.json"),
        (INN, ("steps", 1), "Warning: wet paint.", '"Warning', "if this is narration, begin it with a colon"),
        (INN, ("steps", 1), {"then": [{"choices": [{"text": "A", "steps": {"jump": "baa"}}]}]}, '"jump"', "'baa'"),
        (INN, ("steps", 1), {"first_of": [{"then": ["Rain.", {"label": "end"}]}]}, "{", "'end' is already taken"),
        (INN, ("steps", 1), {"if": "begun", "else": "Rain."}, "{", "then: this key is missing"),
        (INN, ("steps", 1), {"choices": [{"text": "A", "locked": "No."}]}, '"locked"', 'needs an "if"'),
        (INN, ("steps", 1), {"picture": "chart"}, '"picture"', "add art/pictures/chart.svg"),
        (INN, ("steps", 1), {"travel": "cave/moth"}, '"travel"', "did you mean 'cave/mouth'?"),
        (INN, ("steps", 1), "uncel: Hi", '"uncel', "did you mean 'uncle'?"),
        (INN, ("steps", 1), "uncle crass: Hi", '"uncle crass', "did you mean 'cross'?"),
        (INN, ("steps", 1), "uncle: [glod]Hi[/]", '"uncle: [glod', "did you mean 'gold'?"),
        (INN, ("steps", 1), "uncle: [gold]Hi", '"uncle: [gold', "[gold] is never closed"),
        (INN, ("steps", 1), "uncle: Hi[/]", '"uncle: Hi', "[/] closes nothing"),
        (INN, ("steps", 1), "uncle: Hi {name}", '"uncle: Hi', "unknown placeholder '{name}'"),
        (INN, ("steps", 1), {"jmup": "bar"}, '"jmup"', "did you mean 'jump'?"),
        (INN, ("steps", 1), {"jump": "baa"}, '"jump"', "unknown label 'baa'; did you mean 'bar'?"),
        (INN, ("steps", 1), {"label": "end"}, "{", "the label 'end' is already taken"),
        (INN, ("steps", 1), {"if": "begun"}, "{", "this step does nothing"),
        (INN, ("steps", 1), {"wait": 1, "if": "begin"}, '"if"', "unknown flag 'begin'; did you mean 'begun'?"),
        (INN, ("steps", 4, "attacks", "shield"), "baa", '"shield"', "unknown label 'baa'"),
        ("game.json", ("format",), 2, '"format"', "this release reads format 1, not 2"),
        ("game.json", ("ending",), "fin", '"ending"', "unknown flag 'fin'"),
        ("game.json", ("levels", 1, "xp"), 0, '"levels"', "xp must start at 0 and rise"),
        ("text.json", ("levle",), "Lv", '"levle"', "did you mean 'level'?"),
        ("text.json", ("level",), "Lv {lv}", '"level"', "unknown placeholder '{lv}'"),
    ],
)
def test_a_wrong_value_is_pointed_at(
    folder: Path, file: str, where: tuple[str | int, ...], value: Any, points_at: str, cause: str
) -> None:
    text = json.dumps(changed(sample()[file], where, value), indent=2, ensure_ascii=False)
    [problem] = problems(write(folder, {file: text}))
    blamed, line, column, message = problem.split(":", 3)
    assert (blamed, cause in message) == (file, True), problem
    assert text.split("\n")[int(line) - 1][int(column) - 1 :].startswith(points_at), problem


def test_a_missing_key_is_named_at_its_object(folder: Path) -> None:
    nameless = {key: value for key, value in enemy().items() if key != "name"}
    assert problems(write(folder, {SLIME: nameless})) == [f"{SLIME}:1:1: name: this key is missing"]


@pytest.mark.parametrize(
    ("file", "report"),
    [
        ("game.json", "game.json:1:1: cannot be read"),
        ("scenery/cave.json", "maps/cave.json:1:1: this map needs scenery/cave.json"),
    ],
)
def test_a_missing_file_is_named(folder: Path, file: str, report: str) -> None:
    (folder / file).unlink()
    [problem] = problems(folder)
    assert problem.startswith(report)


def test_broken_art_is_pointed_at(folder: Path) -> None:
    report = "art/gear/lid.svg:2:6: is not SVG: mismatched tag"
    assert problems(write(folder, {"art/gear/lid.svg": "<svg>\n<g></svg>"})) == [report]


def test_every_mistake_in_every_file_is_reported_at_once(folder: Path) -> None:
    files = sample()
    files[CHARM] = "{,}"
    files[SLIME] |= {"health": 0, "art": "slim", "sise": 1}
    files[INN]["steps"] += [{"wait": "long"}, {"jump": "nowhere"}, {"label": "end"}]
    files[WORLD]["entry"] = "nowhere"
    files[WORLD]["nodes"]["inn"] |= {"scene": "pub", "links": ["start", "nowhere"]}
    blamed = [problem.partition(":")[0] for problem in problems(write(folder, files))]
    assert blamed == [SLIME] * 3 + [CHARM] + [WORLD] * 3 + [INN] * 3


def test_broken_shipped_text_hides_no_other_mistake(folder: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr("webapp.catalog.translation.interface_texts.SHIPPED_CONTENT", folder)
    assert len(problems(write(folder, {"text.json": "{,}", SLIME: enemy(health=0)}))) == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        pytest.param(json.dumps(enemy(note="x" * 512 * 1024)), "is over the limit of 512 KB", id="size"),
        pytest.param("[" * 34 + "]" * 34, "is nested deeper than the limit of 32", id="depth"),
        pytest.param("[" * 100_000, "is nested deeper than the limit of 32", id="great depth"),
        pytest.param("9" * 5000, "holds a number with too many digits", id="digits"),
    ],
)
def test_a_file_beyond_a_limit_is_refused(folder: Path, text: str, cause: str) -> None:
    assert problems(write(folder, {SLIME: text})) == [f"{SLIME}:1:1: {cause}"]


@pytest.mark.parametrize(
    ("step", "advice"),
    [
        ({"if": "begun", "steps": ["Rain."]}, 'go in "then"'),
        ({"if": "begun", "then": "Rain.", "elif": "the-end"}, '"first_of"'),
        ({"order": "random"}, 'needs a "say"'),
        ("[i]Rain.[/]", "italic"),
    ],
)
def test_a_habit_from_another_tool_is_answered_with_this_ones_form(tmp_path: Path, step: object, advice: str) -> None:
    [problem] = problems(write(tmp_path, sample() | {"scenes/rain.json": {"steps": [step]}}))
    assert advice in problem
