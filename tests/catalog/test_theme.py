"""The theme in game.json: its stylesheet, its checks and its font."""

import re
from dataclasses import asdict
from pathlib import Path
from random import Random
from typing import Any

import pytest

from tests.support.folders import changed, problems, sample, write
from webapp.catalog.loading.loader import load_catalog
from webapp.catalog.review import review
from webapp.catalog.theme.colours import LEGIBLE, contrast
from webapp.catalog.theme.palette import Palette
from webapp.catalog.theme.stylesheet import stylesheet
from webapp.game.theme import Bubbles, Buttons, Theme

CLIENT = Path(__file__).parents[2] / "static/src"
FONT = (CLIENT / "fonts/fredoka-accented.woff2").read_bytes()


def themed(folder: Path, theme: Any, **files: Any) -> Path:
    return write(folder, changed(sample(), ("game.json", "theme"), theme) | files)


def variables(css: str) -> dict[str, str]:
    return dict(re.findall(r"--([\w-]+): ?([^;}!]+)", css))


def test_the_usual_palette_is_the_stylesheets() -> None:
    usual = variables((CLIENT / "core/page.css").read_text())
    written = variables(stylesheet(Theme(asdict(Palette())), None))
    main = "ink", "light", "parchment", "cream", "text", "gold", "area", "green", "red", "blue", "purple"
    assert {name: written[name] for name in main} == {name: usual[name] for name in main}
    assert stylesheet(Theme(), None) == ""


def test_the_client_reads_every_variable_that_a_theme_sets() -> None:
    theme = Theme({"panel": "#123", "banner": "#456"}, "x", "round", Bubbles("#fff"), Buttons(gloss=False))
    read = {name for path in CLIENT.rglob("*.css") for name in re.findall(r"var\(\s*--([\w-]+)", path.read_text())}
    assert variables(stylesheet(theme, "/x")).keys() - read == set()


def test_on_any_dark_or_pale_panel_all_words_can_be_read() -> None:
    dice = Random(1)
    for least in [0, 200] * 25:
        panel, sword = (f"#{bytes(dice.choices(span, k=3)).hex()}" for span in (range(least, least + 56), range(256)))
        found = variables(stylesheet(Theme({"panel": panel, "sword": sword}), None))
        words = [colour for name, colour in found.items() if name.endswith("text")]
        assert min(contrast(each, found[ground]) for each in words for ground in ("parchment", "cream")) >= LEGIBLE


@pytest.mark.parametrize("value", ["red", "#fff;}body{display:none", "#fff\n", "</style>", "url(x)", 7, None])
@pytest.mark.parametrize(
    "where", [("colours", "panel"), ("bubbles", "fill"), ("bubbles", "text"), ("buttons", "corners"), ("font",)]
)
def test_a_value_that_is_not_a_colour_shape_or_font_is_refused(tmp_path: Path, where: Any, value: Any) -> None:
    theme = changed({"colours": {}, "bubbles": {}, "buttons": {}}, where, value)
    [problem] = problems(themed(tmp_path, theme))
    assert problem.startswith("game.json:") and f" {where[-1]}: " in problem


def test_a_fonts_name_cannot_leave_its_address(tmp_path: Path) -> None:
    name = "a');}<b> é"
    catalog = load_catalog(themed(tmp_path, {"font": name}, **{f"fonts/old/{name}.woff2": FONT}))
    assert re.search(r'url\("/content/\w+/fonts/[\w%]+\.woff2"\)}$', catalog.theme_css(), re.ASCII)


@pytest.mark.parametrize(("file", "cause"), [(FONT[:99], "is cut short"), (b"<html>", "is not WOFF2")])
def test_a_broken_font_is_named(tmp_path: Path, file: bytes, cause: str) -> None:
    [problem] = problems(themed(tmp_path, {"font": "serif"}, **{"fonts/serif.woff2": file}))
    assert problem.startswith(f"fonts/serif.woff2:1:1: {cause}")


@pytest.mark.parametrize(
    ("theme", "warned"),
    [
        ({"colours": {"panel": "#1b2433"}, "bubbles": {"fill": "#eee"}}, []),
        ({"colours": {"panel": "#1b2433", "card": "#eee"}}, ["card"]),
        ({"colours": {"light": "#555"}}, ["light"]),
        ({"colours": {"accent": "#524"}}, ["accent"]),
        ({"bubbles": {"fill": "#222", "text": "#444"}}, ["bubbles"]),
    ],
)
def test_poor_contrast_is_a_warning_at_its_key(tmp_path: Path, theme: Any, warned: list[str]) -> None:
    found = review(load_catalog(themed(tmp_path, theme, **{"fonts/licence.txt": "Free."})))
    assert [warning.message.partition(":")[0] for warning in found.warnings] == warned
