"""Any JSON value in any place is either reported or playable. It is never a traceback."""

import json
from pathlib import Path
from random import Random
from typing import Any

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.buttons import buttons
from tests.support.folders import changed, sample, write
from tests.support.player import Player
from webapp.catalog.loading.loader import load_catalog
from webapp.catalog.loading.source_files import Where, walk
from webapp.catalog.problems import ContentError

FILES = {name: data for name, data in sample().items() if name.endswith(".json")}
PLACES = [(name, where) for name, data in FILES.items() for where, _ in walk(data)]
# The sample's own keys and words get past the first checks, where random text would not.
WORDS = sorted({part for data in FILES.values() for at, v in walk(data) for part in (*at, v) if isinstance(part, str)})
ODDITIES: list[Any] = [None, True, -1, 0, 1, 0.5, 10**30, float("inf"), "", "hero", "\0", [], [[]], [None], {}, {"": 1}]

words = st.sampled_from(WORDS) | st.text(max_size=4)
values = st.recursive(
    st.sampled_from(ODDITIES) | st.integers() | st.floats() | words,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3),
    max_leaves=5,
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return write(tmp_path_factory.mktemp("content"), sample())


def load_and_play(folder: Path, file: str, where: Where, value: Any) -> None:
    write(folder, {file: json.dumps(changed(FILES[file], where, value), indent=1)})
    try:
        content = load_catalog(folder).content
    except ContentError as error:
        for problem in error.problems:
            lines = (folder / problem.file).read_text(encoding="utf-8").split("\n")
            assert problem.message.encode()
            assert 1 <= problem.column <= len(lines[problem.line - 1])
        return
    finally:
        write(folder, {file: FILES[file]})
    player, dice = Player(content), Random(1)
    for _ in range(60):
        if offered := buttons(player.view):
            player.do(dice.choice(offered))


@settings(max_examples=300, deadline=None, derandomize=True, database=None)
@given(st.sampled_from(PLACES), values)
def test_any_value_anywhere(folder: Path, place: tuple[str, Where], value: Any) -> None:
    load_and_play(folder, *place, value)


@pytest.mark.soak
@pytest.mark.parametrize("value", ODDITIES, ids=repr)
def test_each_odd_value_everywhere(folder: Path, value: Any) -> None:
    for place in PLACES:
        load_and_play(folder, *place, value)
