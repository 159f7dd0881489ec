"""Bitmaps and recordings."""

import io
import json
import wave
from pathlib import Path

import pytest
from PIL import Image

from tests.support.folders import sample, write
from webapp.catalog.loading.binaries import LARGEST_BINARY
from webapp.catalog.loading.loader import load_catalog
from webapp.catalog.review import review


def picture(kind: str, colour: str = "teal") -> bytes:
    Image.new("RGB", (8, 8), colour).save(saved := io.BytesIO(), kind)
    return saved.getvalue()


def silence() -> bytes:
    with wave.open(saved := io.BytesIO(), "wb") as recording:
        recording.setparams((1, 2, 8000, 0, "NONE", ""))
        recording.writeframes(bytes(16))
    return saved.getvalue()


def test_they_stand_in_for_drawings_and_notation(tmp_path: Path) -> None:
    files = {file: data for file, data in sample().items() if file not in ("art/puppets/uncle.svg", "sounds/thud.json")}
    own = {
        "art/puppets/uncle.png": picture("PNG"),
        "art/props/oak.webp": picture("WEBP"),
        "art/maps/land.png": picture("PNG"),
        "sounds/thud.wav": silence(),
        "music/jig.wav": silence(),
    }
    scenery = {"backdrop": "land", "sheets": ["oak"], "props": [{"prop": "oak", "at": [1, 1]}]}
    catalog = load_catalog(
        write(tmp_path, files | own | {"music/jig.json": {"loop": [1, 2]}, "scenery/world.json": scenery})
    )
    assert {file: catalog.assets[file].path.read_bytes() for file in own} == own
    assert json.loads(catalog.assets["music/jig.json"].body) == {"loop": [1, 2]}
    assert review(catalog).warnings == []
    repainted = load_catalog(write(tmp_path, {"art/maps/land.png": picture("PNG", "red")}))
    assert repainted.content.hash != catalog.content.hash


@pytest.mark.parametrize(
    ("file", "body", "cause"),
    [
        ("art/gear/a.png", picture("WEBP"), "is WEBP, not PNG; make its name end in .webp"),
        ("art/gear/a.png", picture("GIF"), "is not PNG"),
        ("art/gear/a.png", picture("PNG")[:40], "is cut short"),
        ("art/gear/a.webp", picture("WEBP")[:30], "is cut short"),
        ("sounds/a.mp3", silence(), "is WAV, not MP3"),
        ("music/a.ogg", b"", "is empty"),
        ("music/a.ogg", b"OggS".ljust(LARGEST_BINARY + 1), "is over the limit of 16 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_one_that_is_not_what_its_name_says_is_refused(tmp_path: Path, file: str, body: bytes, cause: str) -> None:
    [fault] = review(load_catalog(write(tmp_path, sample() | {file: body}))).faults
    assert (fault.file, fault.message.startswith(cause)) == (file, True)


@pytest.mark.parametrize("twin", ["art/puppets/hero.png", "music/jig.wav"])
def test_a_second_file_with_one_id_is_a_fault_but_the_folder_loads_as_it_did(tmp_path: Path, twin: str) -> None:
    plain = load_catalog(write(tmp_path, sample()))
    catalog = load_catalog(write(tmp_path, {twin: b"a draft"}))
    assert (catalog.content, catalog.assets) == (plain.content, plain.assets)
    assert [(fault.file, "has the same id" in fault.message) for fault in review(catalog).faults] == [(twin, True)]
