import re
import shutil
from itertools import pairwise

import pytest
from msgspec import json, to_builtins

from tests.support.folders import problems, sample, write
from tests.support.languages import read, run, translate
from webapp.catalog.live_content import LiveContent
from webapp.catalog.loading.loader import load_catalog
from webapp.catalog.loading.markup import parse_spans
from webapp.catalog.review import review
from webapp.folders import SHIPPED_CONTENT
from webapp.game import engine
from webapp.game.state import Reading
from webapp.game.story.prompts import choice_key
from webapp.game.views.build import view_of
from webapp.studio.bot import Bot

GREETING = "[gold]Zoë[/]? Привет, 你好, {hero}!"


@pytest.fixture
def folder(tmp_path):
    return write(tmp_path, sample())


def in_french(folder):
    return load_catalog(folder).in_language("fr")


def question(catalog):
    return catalog.content.scenes["inn"].steps[3]


def reword(folder, old, new):
    scene = folder / "scenes/inn.json"
    scene.write_bytes(scene.read_bytes().replace(old.encode(), new.encode()))
    assert run(folder, "translate", "fr").exit_code == 0
    return read(folder, "fr")


def test_a_line_has_its_speaker_as_context_and_says_where_it_is(folder):
    assert "0 translated, 0 fuzzy" in run(folder, "translate", "fr").output
    [reference] = read(folder, "fr")["uncle", GREETING].comments
    file, line = reference.removeprefix("#: ").split(":")
    assert GREETING in (folder / file).read_text(encoding="utf-8").split("\n")[int(line) - 1]


def interface_entries(folder, language):
    return {context for context, _ in read(folder, language) if context.startswith("interface ")}


def test_a_file_holds_only_the_folders_own_words_and_the_interface_brings_the_rest(folder):
    translate(folder, "fr", {"Rang {level}": "Grade {level}"}.get)
    assert interface_entries(folder, "fr") == {"interface level"}
    assert (in_french(folder).text["level"], in_french(folder).text["bag"]) == ("Grade {level}", "Sac")


def test_a_folders_own_translation_of_the_interface_wins_and_is_kept(folder):
    released = {"interface bag": ("Bag", "Besace"), "interface coins": ("{coins} coins", "{coins} sous")}
    entries = (f'msgctxt "{key}"\nmsgid "{text}"\nmsgstr "{words}"\n' for key, (text, words) in released.items())
    write(folder, {"languages/fr.po": "\n".join([*entries, 'msgctxt "interface close"\nmsgid "Close"\nmsgstr ""\n'])})
    for _ in range(2):
        text = in_french(folder).text
        assert (text["bag"], text["coins"], text["close"]) == ("Besace", "{coins} sous", "Fermer")
        run(folder, "translate", "fr")
    assert interface_entries(folder, "fr") == {"interface level", *released}


def test_a_language_that_the_interface_lacks_can_be_given_it(folder):
    assert "Add --interface" in run(folder, "translate", "it").output
    translate(folder, "it", {"Bag": "Borsa"}.get, "--interface")
    text = load_catalog(folder).in_language("it").text
    assert (text["bag"], text["close"]) == ("Borsa", "Close")


def test_a_ribbon_is_translated(folder):
    write(folder, {"scenery/world.json": {"ribbons": {"inn": {"at": [1, 1], "name": "The Inn"}, "note": "Hm."}}})
    translate(folder, "fr", {"The Inn": "L'auberge"}.get)
    assert in_french(folder).text["ribbon.The Inn"] == "L'auberge"


@pytest.mark.parametrize("words", ["a [[b] 50% c", "[gold]a[big]b[/][/],[pause] c", "[big red]a[/][pause][red]b[/]"])
def test_markup_is_offered_as_it_was_written(folder, words):
    assert ("uncle", words) in reword(folder, "Well?", words)
    assert "-format" not in (folder / "languages/fr.po").read_text(encoding="utf-8")


def test_updating_twice_changes_nothing(folder):
    path = translate(folder, "fr", {"Well?": "Alors ?"}.get)
    before = path.read_bytes()
    assert "1 translated" in run(folder, "translate", "fr").output
    assert path.read_bytes() == before


def test_a_reworded_line_is_fuzzy_and_falls_back_until_the_edit_is_undone(folder):
    translate(folder, "fr", {"Well?": "Alors ?"}.get)
    guess = reword(folder, "Well?", "Well, eh?")["uncle", "Well, eh?"]
    assert (guess.strings, guess.fuzzy) == ({"msgstr": "Alors ?"}, True)
    assert question(in_french(folder)).lines[0].spans == parse_spans("Well, eh?")
    reword(folder, "Well, eh?", "Something else entirely.")
    reword(folder, "Something else entirely.", "Well?")
    assert question(in_french(folder)).lines[0].spans == parse_spans("Alors ?")


def test_a_choice_is_spent_in_every_language(folder):
    translate(folder, "fr", {"Again": "Encore"}.get)
    english, french = (question(catalog).choices[0] for catalog in (load_catalog(folder), in_french(folder)))
    assert french.text == "Encore"
    assert choice_key(Reading("inn"), french) == choice_key(Reading("inn"), english) == "inn>bar>Again"


@pytest.mark.parametrize(
    ("text", "translation", "complaint"),
    [
        ("Well?", "[gold]Alors ?", "never closed"),
        ("Well?", "[or]Alors[/]", "unknown style 'or'"),
        ("Well?", "[pause]", "no words"),
        ("Again", "Encore, {héro}", "did you mean '{hero}'"),
        ("Rang {level}", "Niv. {niveau}", "unknown placeholder '{niveau}'"),
    ],
)
def test_a_broken_translation_is_reported_with_its_line_and_falls_back(folder, text, translation, complaint):
    path = translate(folder, "fr", {text: translation}.get)
    catalog = load_catalog(folder)
    (fault,) = review(catalog).faults
    assert fault.file == "languages/fr.po"
    assert complaint in fault.message
    assert path.read_text(encoding="utf-8").split("\n")[fault.line - 1] == f'msgstr "{translation}"'
    assert translation not in str(to_builtins([question(catalog.in_language("fr")), catalog.in_language("fr").text]))
    assert f"fr.po:{fault.line}:" in run(folder, "translate", "fr").output


def test_a_file_as_poedit_and_notepad_save_it_loads_and_keeps_its_comments(folder):
    saved = (
        '\ufeffmsgid ""\nmsgstr ""\n"POT-Creation-Date: \\n"\n"PO-Revision-Date: \\n"\n"Language: pt_BR\\n"\n'
        '"Content-Type: text/plain; charset=UTF-8\\n"\n"X-Generator: Poedit 3.4\\n"\n\n'
        '# Gruffly.\n#| msgid "So?"\nmsgctxt "uncle"\nmsgid "Well?"\nmsgstr ""\n"E "\n"\\"então\\"?"\n\n'
        '#, fuzzy\n#~| msgid "Go"\n#~ msgid "Gone"\n#~ msgstr "Foi-se"'
    )
    write(folder, {"languages/pt_BR.po": saved.replace("\n", "\r\n")})
    assert question(load_catalog(folder).in_language("pt-BR")).lines[0].spans == parse_spans('E "então"?')
    run(folder, "translate", "pt-br")
    po = read(folder, "pt_BR")
    assert po["uncle", "Well?"].comments[0] == "# Gruffly."
    assert "X-Generator: Poedit 3.4" in po["", ""].strings["msgstr"]
    assert [message.strings for message in po.values() if message.obsolete] == [{"msgstr": "Foi-se"}]


WELL = 'msgctxt "uncle"\nmsgid "Well?"\n'
FORMS = 'msgid_plural "Wells?"\nmsgstr[0] "ONE"\nmsgstr[1] "TWO"\nmsgstr[2] "THREE"\n'


def obsolete(entry):
    return "".join(f"#~ {line}\n" for line in entry.splitlines())


@pytest.mark.parametrize(
    "written",
    [
        WELL + FORMS,
        obsolete(WELL + FORMS),
        f'{WELL}msgstr "FOUR"\n\n{WELL}{FORMS}',
        f'{WELL}msgstr "ONE"\n\n# NOTE\n{WELL}msgstr "TWO"\n',
        f'{WELL}msgstr "ONE"\nmsgstr "TWO"\n',
        f'#, fuzzy\n{WELL}msgstr "ONE"\n\n' + obsolete(f'{WELL}msgstr "TWO"'),
        f'# NOTE\n{WELL}msgstr ""\n\n' + obsolete(f'{WELL}msgstr "ONE"'),
        obsolete('msgid "Gone"\nmsgstr "ONE"\nmsgid "Gone"\nmsgstr "TWO"'),
        f'#. NOTE\n#, fuzzy\n#| msgid "BEFORE"\n{WELL}msgstr "ONE"\n',
        f'# NOTE\n{WELL}msgstr ""\n',
        f'{WELL}msgstr "ONE"\n\n# msgid "Well?"\n# msgstr "TWO"\n',
        f'# msgid "Gone"\nmsgstr "ONE"\n\n{WELL}msgstr "TWO"\n\n# msgid "Lost"\nmsgstr "THREE"\n',
    ],
)
def test_nothing_that_a_translator_wrote_is_discarded(folder, written):
    path, work = folder / "languages/fr.po", set(re.findall("[A-Z]{3,}", written))
    write(folder, {"languages/fr.po": written})
    for old, new in pairwise(["Well?", "Well?", "Well, eh?", "Quite other.", "Well?"]):
        reword(folder, old, new)
        updated = path.read_text(encoding="utf-8")
        assert work <= set(re.findall("[A-Z]{3,}", updated))
        run(folder, "translate", "fr")
        assert path.read_text(encoding="utf-8") == updated


def test_plural_forms_stay_an_entry_of_their_own_and_are_pointed_out(folder):
    header = 'msgid ""\nmsgstr "Plural-Forms: nplurals=3; plural=n%3;\\n"\n\n'
    write(folder, {"languages/fr.po": header + WELL + FORMS})
    assert "plural forms of 'Well?'" in run(folder, "translate", "fr").output
    updated = (folder / "languages/fr.po").read_text(encoding="utf-8")
    assert updated.startswith(header) and f"\n{WELL}{FORMS}" in updated
    assert not read(folder, "fr")["uncle", "Well?"].fuzzy


def test_of_repeated_entries_the_first_that_is_ready_is_played_before_and_after_an_update(folder):
    write(folder, {"languages/fr.po": "".join(f'{WELL}msgstr "{words}"\n' for words in ("", "Alors ?", "Eh bien ?"))})
    for _ in range(2):
        assert question(in_french(folder)).lines[0].spans == parse_spans("Alors ?")
        run(folder, "translate", "fr")


def test_a_long_line_that_is_reworded_leaves_a_file_that_loads(folder):
    long = "A very long question indeed, " * 9
    reword(folder, "Well?", f"{long}no?")
    translate(folder, "fr", {f"{long}no?": "Non ?"}.get)
    assert f'#| msgid "{long}no?"' in reword(folder, "no?", "eh?")["uncle", f"{long}eh?"].comments


@pytest.mark.parametrize("broken", ['msgstr "Alors', 'msgstr "A "b" c"', "<<<<<<< HEAD"])
def test_a_damaged_file_is_reported_and_never_written_over(folder, broken):
    text = f'msgid "Well?"\n{broken}\n'
    write(folder, {"languages/fr.po": text})
    assert [problem.split(" ")[0] for problem in problems(folder)] == ["languages/fr.po:2:1:"]
    assert run(folder, "translate", "fr").exit_code == 1
    assert (folder / "languages/fr.po").read_text() == text


@pytest.mark.parametrize("language", ["../fr", "", "french fries", "fr\n", "en"])
def test_what_is_no_other_language_is_refused(folder, language):
    assert run(folder, "translate", language).exit_code != 0
    assert not (folder / "languages").exists()


def test_an_edited_translation_is_reloaded(folder):
    path = translate(folder, "fr", {"Again": "Encore"}.get)
    live_content = LiveContent(folder)
    before = live_content.catalog.in_language("fr").content.hash
    path.write_bytes(path.read_bytes().replace(b"Encore", b"Bis"))
    assert live_content.refresh()
    assert question(live_content.catalog.in_language("fr")).choices[0].text == "Bis"
    assert before != live_content.catalog.in_language("fr").content.hash == live_content.catalog.content.hash


def test_an_edit_to_the_game_translates_only_that_file_again(folder):
    translate(folder, "fr", {"Again": "Encore", "Well?": "Alors ?"}.get)
    live_content = LiveContent(folder)
    before = live_content.catalog.in_language("fr").content
    scene = folder / "scenes/inn.json"
    scene.write_bytes(scene.read_bytes().replace(b'"On"', b'"Well?"').replace(b'"Again"', b'"More"'))
    live_content.refresh()
    after = live_content.catalog.in_language("fr")
    assert [choice.text for choice in question(after).choices] == ["More", "Well?"]
    assert after.content.scenes["opening"] is before.scenes["opening"]


@pytest.mark.long
def test_a_whole_game_in_another_language_has_the_same_saves_and_no_untranslated_word(tmp_path):
    def pseudo(text):
        return re.sub(r"\[.*?\]|\{.*?\}|([A-Za-z])", lambda found: "ж" if found[1] else found[0], text)

    translate(shutil.copytree(SHIPPED_CONTENT, tmp_path / "content"), "ru", pseudo, "--interface")
    catalog = load_catalog(tmp_path / "content")
    english, russian = catalog.content, catalog.in_language("ru").content
    assert not catalog.languages.faults()

    bot, state, shown = Bot(english, "reader", 1), engine.new_game(english, 1), set()
    while english.game.ending not in state.flags:
        command = bot.next_command(state)
        after, events = engine.apply(russian, state, command)
        assert after == engine.apply(english, state, command)[0]
        state = after
        shown.update(re.findall(r'"((?:[^"\\]|\\.)*)"', json.encode([view_of(russian, state), events]).decode()))
    # Ids and the client's own words have no capitals or spaces.
    words = {word.replace(state.hero.name, "").replace("{hero}", "") for word in shown}
    assert sum("ж" in word for word in words) > 300
    words = {word for word in words if not re.fullmatch(r"([shm][shmSHM][wldWLD]\|?)+", word)}  # a fight's `history`
    assert [word for word in words if re.search("[A-Z]|[a-z] | [a-z]", word)] == []
