"""sss autoplay and sss balance, on a small content folder that is not the shipped one."""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner, Result

from tests.support.worlds import GAME, Json, area, encounter, enemy, event, item, road
from webapp.commands.designing.autoplay import autoplay
from webapp.commands.designing.balance import balance
from webapp.folders import SHIPPED_CONTENT

PICTURES = {"puppets": ("hero", "slime", "chest"), "gear": ("thing",), "stages": ("field",)}


def write_game(folder: Path, finale: Json) -> str:
    nodes = road(start={}, lair=encounter("slime", "fox"), goal=event("finale", **finale))
    files: Json = {
        "game": GAME,
        "maps/world": area(nodes),
        "scenery/world": {},
        "characters/chest": {"name": "Chest", "art": "chest"},
        "enemies/slime": enemy(health=3, power={"sword": 1, "shield": 1, "sorcery": 1}),
        "enemies/fox": enemy(health=2, adapts=30),
        "items/stick": item("sword"),
        "items/lid": item("shield"),
        "items/spark": item("sorcery"),
        "scenes/opening": {"steps": ["hero: Off we go."]},
        "scenes/finale": {"steps": [{"set": "the-end"}]},
    }
    texts = {f"{name}.json": json.dumps(data) for name, data in files.items()}
    for kind, names in PICTURES.items():
        picture = min((SHIPPED_CONTENT / "art" / kind).glob("*.svg")).read_text()
        texts |= {f"art/{kind}/{name}.svg": picture for name in names}
    texts["music/jig.json"] = min((SHIPPED_CONTENT / "music").glob("*.json")).read_text()
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    shutil.copytree(SHIPPED_CONTENT / "sounds", folder / "sounds")
    return str(folder)


@pytest.fixture(scope="module")
def folder(tmp_path_factory: pytest.TempPathFactory) -> str:
    return write_game(tmp_path_factory.mktemp("game"), {})


def run_balance(folder: str, *arguments: str) -> Result:
    return CliRunner().invoke(balance, ["--content", folder, *arguments])


@pytest.mark.parametrize("player", ["reader", "learner", "glancer", "masher"])
def test_autoplay_reports_a_finished_game(folder: str, player: str) -> None:
    result = CliRunner().invoke(autoplay, ["--content", folder, "--seed", "7", "--player", player, "--json"])
    assert result.exit_code == 0, result.output
    summary = json.loads(result.stdout)
    assert summary.pop("commands") > 5
    assert summary.pop("coins")["earned"] == 0
    assert summary == {"finished": True, "fights": 2, "level": 1}


def test_autoplay_fails_with_the_reason(tmp_path: Path) -> None:
    folder = write_game(tmp_path, {"lock": {"until": {"coins": 5}, "says": "Five coins."}})
    result = CliRunner().invoke(autoplay, ["--content", folder, "--json"])
    assert result.exit_code == 1
    assert json.loads(result.stdout)["finished"] is False
    assert "world/goal stays locked" in result.stderr


def test_balance_takes_a_bare_hero(folder: str) -> None:
    [row] = json.loads(run_balance(folder, "slime", "--health", "6", "--power", "1,1,1", "--json").stdout)
    assert row["enemy"] == "slime"
    known = {"win": 219 / 256, "rounds": 2133 / 256, "exact": True}
    assert row["reader"] == row["glancer"] == row["masher"] == known
    assert row["learner"] == pytest.approx(known | {"exact": False}, rel=0.07)
    assert row["trade_offs"] == 0


def test_the_table_marks_what_is_simulated(folder: str) -> None:
    lines = {line.split()[0]: line for line in run_balance(folder).stdout.splitlines() if line.strip()}
    assert [figure[0] == "~" for figure in lines["fox"].split()[3:7]] == [True, True, True, True]
    assert [figure[0] == "~" for figure in lines["slime"].split()[3:7]] == [False, True, False, False]
    assert "glancer high" in lines["slime"]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["slim"], "'slime'"),
        (["--difficulty", "hard"], "no hard difficulty"),
        (["--health", "6"], "go together"),
        (["--health", "6", "--power", "1,1"], "three numbers"),
        (["--health", "6", "--power", "1,-1,x"], "three numbers"),
    ],
)
def test_balance_explains_bad_arguments(folder: str, arguments: list[str], complaint: str) -> None:
    result = run_balance(folder, *arguments)
    assert result.exit_code == 2
    assert complaint in result.stderr
