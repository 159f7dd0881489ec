"""The tools know the ids and words in draws, spoken counters and credits."""

import pytest

from tests.support.folders import problems, sample, write
from tests.support.languages import run, translate
from webapp.catalog.loading.loader import load_catalog

STEPS = [
    {"draw": ["heads", "tails"], "count": "un", "uncount": "un"},
    {"say": "uncle: Run up {count:un}!", "if": "heads"},
    {"credits": [{"heading": "Cast", "parade": "uncle", "lines": "And {hero}"}]},
    {"set": "the-end"},
]


def game(tmp_path, steps):
    return write(tmp_path / "content", sample() | {"scenes/inn.json": {"steps": steps}})


@pytest.fixture
def folder(tmp_path):
    folder = game(tmp_path, STEPS)
    translate(folder, "fr", lambda words: f"Le {words}")
    return folder


def french_steps(folder):
    return load_catalog(folder).languages.translation("fr").content.scenes["inn"].steps


def test_the_credits_are_translated(folder):
    [part] = french_steps(folder)[2].credits
    assert (part.name, part.text, part.parade) == ("Le Cast", ("Le And {hero}",), ("uncle",))


def test_a_rename_reaches_a_drawn_flag_and_a_spoken_counter_in_every_language(folder):
    for words in ("counter", "un", "marks"), ("flag", "heads", "crowns"):
        assert run(folder, "rename", *words).exit_code == 0
    drawing, saying, *_ = french_steps(folder)
    assert (drawing.actions.draw, drawing.actions.count) == (("crowns", "tails"), {"marks": 0})  # one on, one off
    assert saying.lines[0].spans[0].text == "Le Run up {count:marks}!"


def test_speaking_of_an_unknown_counter_is_a_mistake(tmp_path):
    [problem] = problems(game(tmp_path, [*STEPS, "uncle: {count:uns}"]))
    assert "unknown counter 'uns'; did you mean 'un'?" in problem
