"""Mistakes in tunes and sounds are reported in words a designer can act on, at the right place."""

import json
from pathlib import Path
from typing import Any

import pytest

from webapp.catalog.schemas.sound import SoundSchema, TuneSchema

CONTENT = Path(__file__).parents[2] / "content"
BEEP = {"wave": "sine", "pitch": 440, "fade": 0.1}


def tune(bar: str = "C G7/B | C4 D4,E4 - . | G3 - - -", **part: Any) -> dict[str, Any]:
    arrangement = {"tempo": 120, "parts": [{"instrument": "flute", "plays": "melody", **part}]}
    arrangements = dict.fromkeys(("map", "fight", "scene"), arrangement)
    return {"beats": 4, "sections": {"verse": [bar]}, "form": ["verse"], "arrangements": arrangements}


def mistakes(written: dict[str, Any]) -> dict[str, Any]:
    return TuneSchema().validate(written)


@pytest.mark.parametrize(("folder", "schema"), [("music", TuneSchema()), ("sounds", SoundSchema())])
def test_the_shipped_files_are_valid(folder: str, schema: TuneSchema | SoundSchema) -> None:
    problems = {path.name: schema.validate(json.loads(path.read_bytes())) for path in (CONTENT / folder).iterdir()}
    assert problems
    assert {name: found for name, found in problems.items() if found} == {}


@pytest.mark.parametrize(
    ("bar", "message"),
    [
        ("C | C4 D4 E4", "has 3 beats, but a bar has 4"),
        ("C | C4 - - - | G3 - - - -", "has 5 beats"),
        ("C | C4 H4 - -", "bad note 'H4'"),
        ("C | C4 D - -", "bad note 'D'"),
        ("C | C4, D4 - -", "bad note ''"),
        ("Cmin | C4 - - -", "bad chord 'Cmin'"),
        ("C F G | C4 - - -", "3 chords cannot share 4 beats"),
        ("C4 - - -", "expected 'chords | melody'"),
        (" | C4 - - -", "expected 'chords | melody'"),
    ],
)
def test_a_bad_bar(bar: str, message: str) -> None:
    (problem,) = mistakes(tune(bar))["sections"]["verse"][0]
    assert message in problem


@pytest.mark.parametrize(
    ("part", "key", "message"),
    [
        ({"instrument": "floot"}, "instrument", "did you mean 'flute'?"),
        ({"plays": "1 5 1 5 | 1 5"}, "plays", "'1 5' has 2 beats"),
        ({"plays": "1 2 3 5"}, "plays", "bad chord tone '2'"),
        ({"instrument": "kick", "plays": "x . 1 ."}, "plays", "bad drum hit '1'"),
        ({"instrument": "kick"}, "plays", "bad drum hit 'melody'"),
        ({"in": ["vers"]}, "in", "did you mean 'verse'?"),
        ({"from": "low"}, "from", "expected a note"),
    ],
)
def test_a_bad_part(part: dict[str, Any], key: str, message: str) -> None:
    assert message in str(mistakes(tune(**part))["arrangements"]["fight"]["parts"][0][key][-1])


def test_the_form_names_only_sections_that_exist() -> None:
    assert mistakes({**tune(), "form": ["verse", "coda"]}) == {"form": {1: ["unknown section 'coda'"]}}


@pytest.mark.parametrize(
    ("sound", "message"),
    [
        ({}, "needs layers, phrases or both"),
        ({"layers": [{"wave": "sine", "fade": 1}]}, "needs a pitch"),
        ({"layers": [{**BEEP, "wave": "noise"}]}, "noise has no pitch"),
        ({"layers": [{**BEEP, "wave": "sin"}]}, "did you mean 'sine'?"),
        ({"layers": [{**BEEP, "wave": [0, 0]}]}, "needs a harmonic above 0"),
        ({"layers": [{**BEEP, "pitch": [440, 0]}]}, "must be from 1 to"),
        ({"phrases": [{"instrument": "harp", "plays": "C4 x"}]}, "bad note 'x'"),
        ({"phrases": [{"instrument": "snare", "plays": "C4 x"}]}, "bad drum hit 'C4'"),
    ],
)
def test_a_bad_sound(sound: dict[str, Any], message: str) -> None:
    assert message in str(SoundSchema().validate(sound))
