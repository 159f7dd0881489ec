"""What `sss check` says of texts that would be shown raw, and of numbers that cannot work."""

import pytest

from tests.support.folders import changed, problems, sample, write
from tests.support.languages import run
from tests.support.worlds import item
from webapp.catalog.loading.loader import load_catalog
from webapp.catalog.review import review
from webapp.game.engine import new_game
from webapp.game.story.values import fill
from webapp.game.turn import Situation

GOAL, NAME = ("game.json", "goals", 0, "text"), ("items/charm.json", "name")
CHOICE, LINE = ("scenes/inn.json", "steps", 2, "choices", 1), ("scenes/inn.json", "steps", 1)
LOCK, QUIP = ("maps/world.json", "nodes", "lair", "lock"), ("enemies/slime.json", "quips", "hit", 0)
LETTER = ("scenes/opening.json", "steps", 0, "letter", 0)
FLASKS = "{item:flask|one:[red]A flask[/]|other:{item:flask} flasks}"


def folder(tmp_path, where, value, **more):
    return write(tmp_path, changed(sample(), where, value) | {"items/flask.json": item(stacks=True)} | more)


def faults(path):
    return review(load_catalog(path)).faults


@pytest.mark.parametrize(
    ("where", "words", "cause"),
    [
        (GOAL, "Find {count:visit}.", "did you mean 'visits'"),
        (GOAL, "Find {oil}.", "the values are {hero}, {coins}, {count:id}, {item:id}"),
        (GOAL, "Find {count:visits now.", "{count:visits is never closed"),
        (GOAL, "Depth {depth}.", "unknown placeholder '{depth}'"),
        (GOAL, "{coins|coin|coins}", "name each plural form"),
        (GOAL, "<i>Go</i>", "is HTML"),
        (CHOICE, "[red]Run", "[red] is never closed"),
        (CHOICE, "[red]Run[/red]", "close a style with [/]"),
        (CHOICE, "[itallic]Run[/]", "did you mean 'italic'"),
        (CHOICE, "[sic]", "write [[ for a bracket"),
        ((*LOCK, "says"), "No.[pause] Never.", "only in a spoken line"),
        (LINE, "uncle: {item:flaks}", "did you mean 'flask'"),
        (LINE, "uncle: {flag:begun}", "unknown placeholder"),
        (LETTER, "{hero|one:a|other:b}", "plural forms follow a counter"),
        (NAME, "[gold]Charm[/]", "take no markup"),
        (NAME, "{hero}'s Charm", "takes no values"),
        (QUIP, "Ow, {hero}!", "a replay keeps this text"),
        (("game.json", "title"), "[big]Oil[/]", "take no markup"),
        (("text.json", "level"), "[big]{level}[/]", "take no markup"),
    ],
)
def test_a_text_that_cannot_be_shown_still_loads_but_is_a_fault_at_its_place(tmp_path, where, words, cause):
    [fault] = faults(folder(tmp_path, where, words))
    assert (fault.file, cause in fault.message, words in fault.source) == (where[0], True, True), fault


@pytest.mark.parametrize("words", ["[Leave]", "[[sic] [3 coins] {", f"[italic gold]{{hero}}[/]: {FLASKS}"])
def test_brackets_that_are_no_markup_and_sound_values_pass(tmp_path, words):
    assert faults(folder(tmp_path, CHOICE, words)) == []


def in_polish(tmp_path, *forms):
    entry = 'msgctxt "goal text"\nmsgid "[red]A flask[/]"\nmsgid_plural "{item:flask} flasks"\n'
    po = entry + "".join(f'msgstr[{index}] "{form}"\n' for index, form in enumerate(forms))
    return folder(tmp_path, GOAL, FLASKS, **{"languages/pl.po": po})


def goals(path, name="flask"):
    content = load_catalog(path).in_language("pl").content
    now = Situation(content, new_game(content, 1))
    for count in 1, 3, 12:
        now.state.hero.set_count(name, count)
        yield fill(now, content.game.goals[0].text)


def test_a_translation_follows_its_own_plural_rules_through_a_rename(tmp_path):
    path = in_polish(tmp_path, "[red]Butelka[/]", "{item:flask} butelki", "{item:flask} butelek")
    assert run(path, "rename", "item", "flask", "phial").exit_code == 0
    assert list(goals(path, "phial")) == ["[red]Butelka[/]", "3 butelki", "12 butelek"]
    assert faults(path) == []


@pytest.mark.parametrize(
    ("form", "cause", "shown"),
    [("[red]Butelka", "never closed", "[red]Butelka"), ("{item:flaks}", "did you mean", "[red]A flask[/]")],
)
def test_a_faulty_translation_is_reported_and_shown_only_if_its_values_can_be_filled(tmp_path, form, cause, shown):
    [fault] = faults(path := in_polish(tmp_path, form, "butelki", "butelek"))
    assert (fault.file, cause in fault.message) == ("languages/pl.po", True)
    assert next(goals(path)) == shown


@pytest.mark.parametrize(
    ("where", "value", "cause"),
    [
        ((*LOCK, "until"), {"not": {"chance": 0.5}}, 'only in the "if" of a scene\'s step'),
        (CHOICE, {"text": "On", "if": {"chance": 0.5}}, 'only in the "if" of a scene\'s step'),
        (LINE, {"sound": "thud", "if": {"chance": 25}}, "such as 0.25"),
        ((*LOCK, "until"), {"counted": {"visits": {"over": 3, "under": 4}}}, "no whole number"),
        ((*LOCK, "until"), {"counted": {"visits": {"below": 3}}}, "expected one of"),
        ((*LOCK, "until"), {"has": {"flask": 0}}, '{"is": 0}'),
        ((*LOCK, "until"), {"has": {"flask": 100}}, "at most 99"),
        (LINE, {"count": {"visit": -2}}, "did you mean 'visits'"),
        (("items/charm.json", "stacks"), True, "only a snack"),
    ],
)
def test_a_number_that_cannot_work_is_an_error(tmp_path, where, value, cause):
    [problem] = problems(folder(tmp_path, where, value))
    assert cause in problem


@pytest.mark.parametrize("step", [{"give": {"charm": 2}}, {"sound": "thud", "if": {"has": {"charm": {"over": 1}}}}])
def test_several_of_an_item_that_does_not_stack_is_a_fault(tmp_path, step):
    [fault] = faults(folder(tmp_path, LINE, step))
    assert 'add "stacks": true to items/charm.json' in fault.message


@pytest.mark.parametrize(
    ("lap", "again", "is_endless"),
    [
        ({"count": "oil"}, {"chance": 0.5}, False),
        ({"count": "oil"}, {"not": {"counted": {"oil": {"is": 3}}}}, False),
        ({"count": {"oil": -2}}, {"counted": {"oil": 1}}, False),
        ({"take": "flask"}, {"has": {"flask": 2}}, False),
        ({"set_count": {"oil": 5}}, {"counted": {"oil": {"under": 3}}}, False),
        ({"set_count": {"oil": 2}}, {"counted": {"oil": {"under": 3}}}, True),
        ({"count": {"oil": -2}}, {"counted": {"oil": {"under": 3}}}, True),
    ],
)
def test_a_loop_that_counts_or_rolls_its_way_out_is_not_endless(tmp_path, lap, again, is_endless):
    steps = [{"set": "begun", "set_count": {"oil": 0}}, {"label": "top"}, lap, {"jump": "top", "if": again}]
    found = faults(folder(tmp_path, ("scenes/opening.json", "steps"), steps))
    assert ["loop for ever" in fault.message for fault in found] == [True] * is_endless


def test_amounts_follow_renames(tmp_path):
    step = {"set_count": {"oil": 5}, "count": {"oil": -1}, "give": {"flask": 2}, "if": {"has": {"flask": {"under": 2}}}}
    path = folder(tmp_path, LINE, step)
    assert (
        run(path, "rename", "counter", "oil", "wax").exit_code
        == run(path, "rename", "item", "flask", "jar").exit_code
        == 0
    )
    written = load_catalog(path).sources["scenes/inn.json"].data["steps"][1]
    assert written == {
        "set_count": {"wax": 5},
        "count": {"wax": -1},
        "give": {"jar": 2},
        "if": {"has": {"jar": {"under": 2}}},
    }
