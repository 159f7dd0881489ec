"""A folder that played under release 8834f85 still plays whole, whatever today's check has to say of it."""

import json
import shutil
from pathlib import Path

import pytest
from PIL import Image

from tests.support.folders import write
from tests.support.pictures import drawing, encoded
from webapp.catalog.loading.loader import load_catalog
from webapp.catalog.review import review

CLONES = f'<g id="row">{"<g/>" * 400}</g>' + '<use href="#row"/>' * 400
PASSED_OVER = {  # by that release
    "scenes/old/half.json": '{"steps": [',
    "scenes/old/caller.json": {"steps": [{"call": "half"}]},
    "scenes/old/snail.json": {"steps": ["snail: An earlier wording."]},
    "maps/old/moor.json": {},
    "art/puppets/sources/tall.svg": drawing(""),
    "art/puppets/tall.JPG": b"\xff\xd8\xff",
    "art/stages/photo.jpeg": b"",
    "art/ui/heart.PNG": b"not a picture",
    "fonts/notes.ttf": b"",
    "languages/old/notes.po": "?",
    "languages/was/pt_BR.po": 'msgctxt "enemy name"\nmsgid "Slime"\nmsgstr "Rascunho"\n',
}


@pytest.fixture
def folder(tmp_path):
    shutil.unpack_archive(Path(__file__).parent / "8834f85/my-game.zip", tmp_path)
    slime = json.loads((tmp_path / "enemies/slime.json").read_bytes()) | {"name": "Slime"}
    return write(tmp_path, {"enemies/slime.json": slime})


def failing(catalog):
    return {fault.file for fault in review(catalog).faults}


def test_files_that_it_passed_over_neither_stop_the_game_nor_displace_its_own(folder):
    own = {
        "art/puppets/tall.png": encoded(Image.new("RGB", (2, 9))),
        "languages/pt-BR.po": 'msgctxt "enemy name"\nmsgid "Slime"\nmsgstr "Gosma"\n',
    }
    before = load_catalog(write(folder, own))
    after = load_catalog(write(folder, PASSED_OVER))
    assert (after.content.scenes, after.content.maps) == (before.content.scenes, before.content.maps)
    assert after.assets == before.assets
    assert after.in_language("pt-BR").content.enemies["slime"].name == "Gosma"
    assert failing(after) == set(PASSED_OVER)


def test_art_over_todays_limits_is_still_served(folder):
    stage = drawing(CLONES)
    (folder / "art/stages/kitchen.svg").unlink()
    wide = encoded(Image.new("1", (20_000, 2)))
    catalog = load_catalog(write(folder, {"art/stages/road.svg": stage, "art/stages/kitchen.png": wide}))
    assert catalog.assets["art/stages/road.svg"].body == stage.encode()
    assert catalog.assets["art/stages/kitchen.png"].path.read_bytes() == wide
    assert failing(catalog) == {"art/stages/road.svg", "art/stages/kitchen.png"}


def test_brackets_and_braces_that_were_shown_as_written_still_are_and_stay_translated(folder):
    steps = [{"say": "snail: Pick {hero|one:a|other:b}.", "choices": ["[sigh] Fine {really}"]}]
    french = 'msgctxt "hero"\nmsgid "[sigh] Fine {really}"\nmsgstr "[soupir] Bon {really}"\n'
    catalog = load_catalog(write(folder, {"scenes/odd.json": {"steps": steps}, "languages/fr.po": french}))
    [prompt] = catalog.in_language("fr").content.scenes["odd"].steps
    assert [span.text for span in prompt.lines[0].spans] == ["Pick {hero|one:a|other:b}."]
    assert prompt.choices[0].text == "[soupir] Bon {really}"
    assert failing(catalog) == {"scenes/odd.json", "languages/fr.po"}


def test_it_keeps_the_face_that_its_text_json_gave_it_and_its_duels_and_elements(folder):
    face = {"title": "Fog", "title.short": "F", "description": "Damp.", "credit": "By me"}
    catalog = load_catalog(write(folder, {"text.json": face}))
    assert face.items() <= catalog.text.items()
    assert (catalog.content.has_duels, {*catalog.content.game.elements}) == (True, {"water", "fire", "air", "earth"})
