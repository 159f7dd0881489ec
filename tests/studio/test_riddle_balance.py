"""sss balance --riddle"""

import json
from statistics import fmean

import pytest
from click.testing import CliRunner

from tests.support.folders import sample, write
from webapp.commands.designing.balance import balance


@pytest.mark.long
def test_the_learner_beats_the_glancer_on_nine_days_in_ten_and_scores_less_as_the_week_goes_on():
    measured = json.loads(CliRunner().invoke(balance, ["--riddle", "--json"]).output)
    assert measured["year"]["learner_ahead"] >= 0.9
    assert all(day["glancer"]["win"] < 0.2 for day in measured["week"])
    scores = [day["learner"]["score"] for day in measured["week"]]
    assert scores[0] > fmean(scores[1:4]) > scores[4] > fmean(scores[5:])


def test_the_table_has_a_row_for_each_weekday_and_the_year(monkeypatch):
    monkeypatch.setattr("webapp.studio.riddle_balance.DAYS", 7)
    rows = [line.split() for line in CliRunner().invoke(balance, ["--riddle"]).output.splitlines() if "%" in line]
    assert [(row[0], len(row)) for row in rows[::7]] == [("Gentle", 6), ("Year", 6)]


def test_it_needs_a_riddle_and_no_enemy(tmp_path):
    without = CliRunner().invoke(balance, ["--riddle", "--content", str(write(tmp_path, sample()))])
    assert (without.exit_code, "this game has no riddle.json" in without.output) == (2, True)
    assert "takes no enemy" in CliRunner().invoke(balance, ["--riddle", "sprigand"]).output
