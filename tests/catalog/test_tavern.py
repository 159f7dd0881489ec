"""Loading, checking, translating and renaming in the tavern's files, and `sss tavern`."""

import json

import pytest
from click.testing import CliRunner

from tests.support.folders import changed, problems, sample, write
from tests.support.tavern import tavern_files
from webapp.catalog.loading.loader import load_catalog
from webapp.catalog.review import review
from webapp.cli import sss
from webapp.folders import SHIPPED_CONTENT
from webapp.studio.editing.translating import phrases_of

TABLE = "tavern/ambition.json"
SHIPPED = json.loads((SHIPPED_CONTENT / TABLE).read_bytes())


def findings(folder, files):
    found = review(load_catalog(write(folder, files)))
    return "\n".join(f"{problem.file}: {problem.message}" for problem in found.faults + found.warnings)


def run(folder, *arguments):
    return CliRunner().invoke(sss, [*arguments, "--content", str(folder)])


@pytest.mark.parametrize(
    ("where", "value", "message"),
    [
        (("rules", "goal"), 5, "Expected `int` >= 10"),
        (("rules", "slopes"), [{"first": 1, "last": 90, "steps": 1}], "carry nobody to the `goal`"),
        (("rules", "payoffs", "help", "god"), 1, "god"),
        (("regulars", "ada", "strategy"), "sant", "did you mean 'saint'?"),
        (("regulars", "ada", "lines"), {"great": "Hello."}, "did you mean 'greet'?"),
        (("regulars",), {"ada": {"strategy": "saint"}}, "needs at least 3"),
        (("help", 0, "picture"), "emblm", "did you mean 'ambition/emblem'?"),
        (("sounds", "flip"), "thudd", "did you mean 'thud'?"),
        (("prizes", "items", 0, "item"), "plum", "did you mean 'plume'?"),
    ],
)
def test_an_error_is_placed_in_its_file(tmp_path, where, value, message):
    (problem,) = problems(write(tmp_path, changed(tavern_files(), (TABLE, *where), value)))
    file, line, _ = problem.split(":", 2)
    assert file == TABLE and int(line) > 1 and message in problem


def test_a_file_must_be_named_for_a_game(tmp_path):
    files = tavern_files()
    files["tavern/ambitoin.json"] = files.pop(TABLE)
    assert "did you mean 'ambition'?" in problems(write(tmp_path, files))[0]


def test_games_may_give_their_pictures_the_same_names(tmp_path):
    files = tavern_files()
    catalog = load_catalog(write(tmp_path, files | {"art/tavern/puff/emblem.svg": files["art/gear/thing.svg"]}))
    assert {"art/tavern/ambition/emblem.svg", "art/tavern/puff/emblem.svg"} <= catalog.assets.keys()


def test_the_check_names_what_the_table_lacks_and_what_it_never_asks_for(tmp_path):
    files, word = tavern_files(), next(iter(SHIPPED["words"]))
    files[TABLE]["words"] = SHIPPED["words"] | {word: "{nonesuch}", "spare": "Spare"}
    files[TABLE]["regulars"]["uncle"] = {"strategy": "saint", "lines": {"won": "Ha, {hero}!"}}
    files["characters/ada.json"] = {"name": "Ada"}
    found = findings(tmp_path, files | {"art/tavern/puff/emblem.svg": files["art/gear/thing.svg"]})
    assert "words: lacks" not in found and "'ambition/emblem'" not in found
    for expected in (
        *("lessons: lacks", "art/tavern lacks ambition/", "unknown placeholder '{nonesuch}'", "unknown key 'spare'"),
        *("uncle: is not in the room", "ada: this character cannot be seen", "'puff/emblem' is unused", "{hero}"),
    ):
        assert expected in found


def test_half_a_tavern_is_pointed_out(tmp_path):
    files = {file: data for file, data in tavern_files().items() if file != "tavern.json"}
    assert "there is no tavern without both" in findings(tmp_path, files)


def test_every_text_is_translated_and_nothing_else(tmp_path):
    phrases = [it for it in phrases_of(load_catalog(write(tmp_path, tavern_files()))) if it.file.startswith("tavern")]
    assert {phrase.text for phrase in phrases} == {
        *("Snug", "Kind.", "Blue", "Red", "Hello, all.", "Race", "Get home.", "Turn {n}", "Cards", "Play one."),
        *("Pick a card.", "Evening, {other}.", "Home!"),
    }
    entries = {f'msgctxt "{it.context}"\nmsgid "{it.text}"\nmsgstr "¡{it.text}"\n' for it in phrases}
    catalog = load_catalog(write(tmp_path, {"languages/es.po": "\n".join(entries)}))
    assert catalog.languages.faults() == []
    translated = [it.text for it in phrases_of(catalog.in_language("es")) if it.file.startswith("tavern")]
    assert translated == [f"¡{phrase.text}" for phrase in phrases]


def test_a_rename_reaches_regulars_sounds_and_prizes(tmp_path):
    write(tmp_path, tavern_files())
    for rename in ("character", "ada", "ida"), ("sound", "thud", "bump"), ("item", "plume", "quill"):
        assert run(tmp_path, "rename", *rename).exit_code == 0
    table = load_catalog(tmp_path).content.tables["ambition"]
    assert (next(iter(table.regulars)), table.sounds, table.prizes.items[0].item) == ("ida", {"flip": "bump"}, "quill")


def test_bots_are_measured(tmp_path):
    write(tmp_path, tavern_files())
    result = run(tmp_path, "tavern", "ambition", "--bots", "ada,miser,saint,saint", "--games", "3", "--json")
    assert json.loads(result.stdout) == {"wins": [1, 0, 1, 1], "turns": 12}


@pytest.mark.parametrize(
    ("files", "arguments", "message"),
    [
        (sample, ["ambition"], "no files in tavern/"),
        (tavern_files, ["ambitoin"], "did you mean 'ambition'?"),
        (tavern_files, ["ambition", "--bots", "saint"], "has 4 seats"),
        (tavern_files, ["ambition", "--bots", "saint,saint,saint,mizer"], "did you mean 'miser'?"),
    ],
)
def test_a_bad_measurement_is_told_what_is_wrong(tmp_path, files, arguments, message):
    result = run(write(tmp_path, files()), "tavern", *arguments)
    assert result.exit_code == 2 and message in result.output
