import pytest
from msgspec.structs import replace

from tests.support.folders import sample, write
from tests.support.languages import read, run
from webapp.catalog.loading.loader import load_catalog
from webapp.game.engine import new_game
from webapp.game.story.values import spans_of
from webapp.game.turn import Situation
from webapp.studio.check import check_folder

FLASKS = "You have {count:visits} [gold]{count:visits|one:flask|other:flasks}[/]."
HEADER = (
    'msgid ""\nmsgstr "Plural-Forms: nplurals=3; '
    'plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\\n"\n\n'
)
POLISH = """msgctxt "uncle"
msgid "You have {count:visits} [gold]flask[/]."
msgid_plural "You have {count:visits} [gold]flasks[/]."
msgstr[0] "Masz [gold]butelkę[/]."
msgstr[1] "Masz {count:visits} [gold]butelki[/]."
msgstr[2] "Masz {count:visits} [gold]butelek[/]."
"""
IN_ENGLISH = ["You have 1 flask.", "You have 3 flasks.", "You have 12 flasks.", "You have 22 flasks."]
IN_POLISH = ["Masz butelkę.", "Masz 3 butelki.", "Masz 12 butelek.", "Masz 22 butelki."]


def game(folder, words, **languages):
    files = sample() | {f"languages/{tag}.po": po for tag, po in languages.items()}
    files["scenes/opening.json"]["steps"].append(f"uncle: {words}")
    return write(folder, files)


def spoken(folder, tag="", counter="visits"):
    content = load_catalog(folder).in_language(tag).content
    [line] = content.scenes["opening"].steps[-1].lines
    states = (replace(new_game(content, 1), counters={counter: n}) for n in (1, 3, 12, 22))
    return ["".join(span.text for span in spans_of(Situation(content, state), line)) for state in states]


def test_a_line_takes_the_form_for_its_counter(tmp_path):
    assert spoken(game(tmp_path, FLASKS)) == IN_ENGLISH


@pytest.mark.parametrize("header", [HEADER, "", 'msgid ""\nmsgstr "Plural-Forms: plural=EXPRESSION;\\n"\n\n'])
@pytest.mark.parametrize(
    "words", [FLASKS, "You have {count:visits} [gold]flask[/].", "You have {count:visits} [gold]flasks[/]."]
)
def test_a_translation_has_its_own_forms_whether_or_not_the_original_has(tmp_path, words, header):
    folder = game(tmp_path, words, pl=header + POLISH)
    assert spoken(folder, "pl") == IN_POLISH
    assert "1 translated" in run(folder, "translate", "pl").output
    assert spoken(folder, "pl") == IN_POLISH


def test_an_unfinished_translation_falls_back_to_the_original_and_its_rules(tmp_path):
    folder = game(tmp_path, FLASKS, ja="", pl=POLISH.replace("Masz [gold]butelkę[/].", ""))
    assert spoken(folder, "pl") == spoken(folder, "ja") == IN_ENGLISH


@pytest.mark.parametrize(("tag", "forms"), [("ja", 1), ("de", 2), ("pl", 3), ("ar", 6), ("xx", 2)])
def test_a_translator_is_asked_for_as_many_forms_as_the_language_has(tmp_path, tag, forms):
    run(folder := game(tmp_path, FLASKS), "translate", tag)
    entry = read(folder, tag)["uncle", "You have {count:visits} [gold]flask[/]."]
    assert (entry.strings["msgid_plural"], entry.forms) == ("You have {count:visits} [gold]flasks[/].", [""] * forms)


def test_forms_follow_a_renamed_counter(tmp_path):
    folder = game(tmp_path, FLASKS, pl=POLISH)
    assert run(folder, "rename", "counter", "visits", "oil").exit_code == 0
    assert (spoken(folder, "", "oil"), spoken(folder, "pl", "oil")) == (IN_ENGLISH, IN_POLISH)


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("{count:visits|flask|flasks}", "name each plural form"),
        ("{count:visits|one:flask}", "one named 'other'"),
        ("{count:visits|on:flask|other:flasks}", "did you mean 'one'"),
        ("{hero|one:a|other:b}", "follow a counter"),
        ("{count:visit|one:a|other:b}", "did you mean 'visits'"),
        ("{count:visits|other:a} {hero|other:b}", "the same number"),
        ("{count:visits|one:[gold]a|other:b}", "never closed"),
    ],
)
def test_faulty_forms_are_explained(tmp_path, words, complaint):
    [fault] = check_folder(game(tmp_path, words))[1].faults
    assert complaint in fault.message
