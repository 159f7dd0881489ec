import pytest

from tests.support.folders import sample, write
from webapp.catalog.loading.loader import load_catalog
from webapp.catalog.translation.interface_texts import (
    CATALOGUES,
    ENGLISH,
    interface_phrases,
    interface_translator,
    shipped_text,
)
from webapp.catalog.translation.placeholders import check_forms, placeholders
from webapp.catalog.translation.po import header_of, parse_po
from webapp.catalog.translation.tags import INTERFACE_LANGUAGES
from webapp.game.story.plurals import CATEGORIES, deciding_number, in_category, plural_rule

TRANSLATED = sorted(INTERFACE_LANGUAGES.keys() - {ENGLISH})


@pytest.mark.parametrize("tag", TRANSLATED)
def test_a_catalogue_is_complete_and_keeps_every_placeholder(tag):
    faults = set()
    said = {phrase: interface_translator(tag).find(faults, phrase) for phrase in interface_phrases()}
    assert faults == set()
    assert [phrase.context for phrase, words in said.items() if not words] == [], "run `make languages`, and translate"
    for phrase, words in said.items():
        for category in CATEGORIES:
            # "One" and "two" may be said without the figure, as Arabic does.
            spoken = {f"{{{deciding_number(words)}}}"} if category in ("one", "two") else set()
            assert placeholders(in_category(words, category)) | spoken == placeholders(phrase.text) | spoken, words


@pytest.mark.parametrize("tag", TRANSLATED)
def test_a_catalogue_says_who_translated_it_and_holds_nothing_stale(tag):
    messages = parse_po(f"{tag}.po", (CATALOGUES / f"{tag}.po").read_text(encoding="utf-8")).messages
    assert "Last-Translator: An AI model" in header_of(messages)
    assert [message.key for message in messages[1:]] == [phrase.keys[0] for phrase in interface_phrases()]


def test_the_english_plural_forms_are_sound():
    for words in shipped_text().values():
        check_forms(words)


@pytest.mark.parametrize(
    ("tag", "said"),
    [
        ("en", {0: "0 coins", 1: "1 coin", 2: "2 coins"}),
        ("fr", {0: "0 pièce", 1: "1 pièce", 2: "2 pièces"}),
        ("pl", {1: "1 moneta", 3: "3 monety", 12: "12 monet", 22: "22 monety"}),
        ("ar", {1: "عملة واحدة", 2: "عملتان", 3: "3 عملات", 11: "11 عملة"}),
        ("ja", {1: "コイン1枚", 2: "コイン2枚"}),
    ],
)
def test_coins_are_counted_as_each_language_counts(tmp_path, tag, said):
    words = load_catalog(write(tmp_path, sample())).in_language(tag).text["coins"]
    assert {n: in_category(words, plural_rule(tag)(n)).format(coins=n) for n in said} == said


def test_a_game_written_in_another_language_has_the_interface_in_it(tmp_path):
    files = sample()
    files["game.json"]["language"] = "pt-PT"
    catalog = load_catalog(write(tmp_path, files))
    assert (catalog.in_language("").text["bag"], catalog.in_language("en").text["bag"]) == ("Bolsa", "Bag")
    assert catalog.languages.is_by_model("pt-PT") and not catalog.languages.is_by_model("en")
    assert "en" in catalog.languages.tags and "pt-BR" not in catalog.languages.tags


def test_a_game_that_rewords_the_whole_interface_offers_no_language_that_would_change_nothing(tmp_path):
    own = {key: f"{words}!" for key, words in shipped_text().items()}
    assert load_catalog(write(tmp_path, sample() | {"text.json": own})).languages.tags == ("en",)
