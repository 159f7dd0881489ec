"""However an editor saves it, the same content loads the same."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any
from unicodedata import normalize

import pytest
from msgspec.structs import replace

from tests.support.folders import problems, sample, write
from tests.support.player import Player
from tests.support.worlds import enemy
from webapp.catalog.loading.loader import load_catalog
from webapp.game.commands import Sign


def pretty(data: Any) -> str:
    return json.dumps(data, indent=2, ensure_ascii=False)


def as_notepad_saves(text: str) -> str:
    return "\ufeff" + text.replace("\n", "\r\n")


SPELLINGS: dict[str, Callable[[Any], str]] = {
    "a byte order mark and CRLF": lambda data: as_notepad_saves(pretty(data)),
    "one line": lambda data: json.dumps(data, separators=(",", ":"), ensure_ascii=False),
    "tabs": lambda data: json.dumps(data, indent="\t", ensure_ascii=False),
    "separate accents": lambda data: normalize("NFD", pretty(data)),
    "escapes": json.dumps,
    "sorted keys": lambda data: json.dumps(data, sort_keys=True),
    "reversed keys": lambda data: pretty(json.loads(pretty(data), object_pairs_hook=lambda pairs: dict(pairs[::-1]))),
    "3.0 for 3": lambda data: pretty(json.loads(pretty(data), parse_int=float)),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_content_and_its_hash_do_not_depend_on_the_spelling(tmp_path: Path, spelling: str) -> None:
    respelled = {name: SPELLINGS[spelling](data) for name, data in sample().items() if name.endswith(".json")}
    plain = load_catalog(write(tmp_path, sample()))
    loaded = load_catalog(write(tmp_path, respelled))
    assert (loaded.content, loaded.text) == (plain.content, plain.text)


def test_art_saved_by_notepad_loads_the_same(tmp_path: Path) -> None:
    art = {name: as_notepad_saves(text) for name, text in sample().items() if name.endswith(".svg")}
    plain = load_catalog(write(tmp_path, sample()))
    assert load_catalog(write(tmp_path, art)) == plain


@pytest.mark.parametrize("save", [str, as_notepad_saves])
def test_a_column_counts_letters_not_bytes(tmp_path: Path, save: Callable[[str], str]) -> None:
    files = sample() | {"characters/uncle.json": save('{"name": "Дядя", "sise": 1,\n "art": 2}')}
    assert [problem.split(":")[1:3] for problem in problems(write(tmp_path, files))] == [["1", "18"], ["2", "2"]]


def test_a_mistake_under_an_escaped_key_is_still_pointed_at(tmp_path: Path) -> None:
    files = sample() | {"characters/uncle.json": '{"name": "A", "colours": {\n"\\u00e9charpe": "red"}}'}
    assert [problem.split(":")[1:3] for problem in problems(write(tmp_path, files))] == [["2", "1"]]


def test_words_and_ids_may_be_in_any_script(tmp_path: Path) -> None:
    files = sample()
    files[normalize("NFD", "characters/дядя-й.json")] = {"name": "عمّ"}
    files["scenes/opening.json"]["steps"].append("дядя-й: [gold]你好[/], {hero} 🐸")
    player = Player(load_catalog(write(tmp_path, files)).content)
    player.do(Sign("Zoë"))
    assert player.line == "你好, Zoë 🐸"


def test_any_object_may_carry_a_note_which_no_browser_is_sent(tmp_path: Path) -> None:
    def annotated(data: Any) -> Any:
        return json.loads(pretty(data), object_hook=lambda keys: keys | {"note": "Why not?"})

    plain = load_catalog(write(tmp_path, sample()))
    noted = load_catalog(write(tmp_path, {n: annotated(d) for n, d in sample().items() if n.endswith(".json")}))
    assert replace(noted.content, hash=plain.content.hash) == plain.content
    assert (noted.text, noted.assets) == (plain.text, plain.assets)


def test_an_editors_backups_and_lock_files_are_ignored(tmp_path: Path) -> None:
    litter = dict.fromkeys(("enemies/slime.json~", "enemies/.#slime.json", "enemies/._slime.json", "notes.txt"), "?")
    assert problems(write(tmp_path, sample() | litter)) == []


def test_a_new_enemy_needs_only_a_file_of_its_own(tmp_path: Path) -> None:
    content = load_catalog(write(tmp_path, sample() | {"enemies/big-slime.json": enemy(health=9)})).content
    assert content.enemies["big-slime"].health == 9


def test_text_left_out_comes_from_the_shipped_file(tmp_path: Path) -> None:
    text = load_catalog(write(tmp_path, sample())).text
    assert (text["level"], text["sword"]) == ("Rang {level}", "Sword")
