"""sss check"""

import json

import pytest
from click.testing import CliRunner

from tests.support.folders import sample, write
from webapp.cli import sss

TRAILING_COMMA = {"enemies/slime.json": '{\n  "name": "A",\n}'}


@pytest.fixture(autouse=True)
def in_a_designers_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "good", sample())
    write(tmp_path / "bad", sample() | TRAILING_COMMA | {"items/charm.json": "["})


def check(*arguments, **environment):
    return CliRunner().invoke(sss, ["check", *arguments], env=environment, catch_exceptions=False)


def test_good_content_is_counted():
    text, as_json = check("good"), check("good", "--json")
    assert text.exit_code == as_json.exit_code == 0
    assert text.stdout == "No problems in 1 enemies, 4 items, 2 maps, 6 nodes, 2 scenes, 1 secrets.\n"
    counts = {"enemies": 1, "items": 4, "maps": 2, "nodes": 6, "scenes": 2, "secrets": 1}
    assert json.loads(as_json.stdout) == {"counts": counts, "problems": []}


def test_every_problem_is_a_line_that_an_editor_can_follow(tmp_path):
    result = check(str(tmp_path / "bad"))
    assert result.exit_code == 1
    places = [line.partition(": ")[0] for line in result.stdout.splitlines()]
    assert places == ["bad/enemies/slime.json:2:14", "bad/items/charm.json:1:2"]


def test_problems_come_as_json_too():
    result = check("bad", "--json")
    assert result.exit_code == 1
    first, _ = json.loads(result.stdout)["problems"]
    assert "comma" in first.pop("message")
    assert first == {"file": "enemies/slime.json", "line": 2, "column": 14}


def test_the_folder_is_the_argument_or_else_the_variable_or_else_the_shipped_game():
    assert check("good", SSS_CONTENT="bad").exit_code == 0
    assert check(SSS_CONTENT="bad").exit_code == 1
    assert json.loads(check("--json").stdout)["counts"]["enemies"] > 1


def test_a_folder_with_no_game_is_a_problem_and_no_folder_is_a_mistake_in_the_command():
    empty, missing = check("."), check("nowhere")
    assert (empty.exit_code, missing.exit_code) == (1, 2)
    assert empty.stdout.startswith("game.json:1:1: ")
    assert "'nowhere' does not exist" in missing.stderr


def test_the_faulty_line_is_quoted_with_a_caret(tmp_path):
    write(tmp_path / "good", {"characters/uncle.json": '{\n\t"name": "你好", "sise": 1\n}'})
    assert check("good").stderr == '    "name": "你好", "sise": 1\n' + " " * 20 + "^\n"
    sources = json.loads(check("good", "--json").stdout)["sources"]
    assert sources == {"characters/uncle.json:2:16": '\t"name": "你好", "sise": 1'}


def test_a_very_long_line_is_clipped_round_the_caret(tmp_path):
    write(tmp_path / "good", {"characters/uncle.json": json.dumps({"name": "a" * 999, "sise": 1, "note": "z" * 999})})
    quoted, caret = check("good").stderr.splitlines()
    assert (len(quoted) < 120, quoted[len(caret) - 1 :][:6]) == (True, '"sise"')


def test_a_warning_does_not_fail_the_check(tmp_path):
    write(tmp_path / "good", {"enemies/rat.json.txt": ""})
    text, as_json = check("good"), check("good", "--json")
    assert (text.exit_code, as_json.exit_code) == (0, 0)
    assert text.stderr.startswith("good/enemies/rat.json.txt:1:1: warning: ")
    assert [warning["file"] for warning in json.loads(as_json.stdout)["warnings"]] == ["enemies/rat.json.txt"]


@pytest.mark.parametrize(("folder", "errors"), [("good", 0), ("bad", 2)])
def test_a_fault_fails_it_and_is_listed_with_any_errors(tmp_path, folder, errors):
    write(tmp_path / folder, {"scenes/spin.json": {"steps": [{"label": "top"}, {"jump": "top"}]}})
    result = check(folder)
    *others, last = result.stdout.splitlines()
    assert (result.exit_code, len(others)) == (1, errors)
    assert last.startswith(f"{folder}/scenes/spin.json:7:7: jump: this can loop")
