"""`sss balance --wilds`, and the bands of the shipped Wilds."""

import json

import pytest
from click.testing import CliRunner

from tests.support.folders import sample, write
from tests.support.shipped import shipped
from tests.support.wilds import KITS_AND_RELICS, relic, write_wilds
from tests.support.worlds import each
from webapp.catalog.loading.loader import load_catalog
from webapp.commands.designing.balance import balance
from webapp.studio.wilds_balance.measurement import measure, play_run
from webapp.studio.wilds_balance.run_player import Style

SMALL = {"depths": 3, "rules": [{"kind": "cycle", "hint": "Cycles.", "strength": 100}]}


def run(folder, *arguments):
    return CliRunner().invoke(balance, ["--content", str(folder), *arguments])


def test_the_learner_beats_the_glancer_in_wilds_without_kits(tmp_path):
    folder = write_wilds(tmp_path, **SMALL, guardian={"power": 400, "health": 400, "tells": 0})
    figures = json.loads(run(folder, "--wilds", "--json", "--seeds", "12").stdout)
    assert (list(figures), list(figures["learner"])) == (["glancer", "learner"], ["win", "minutes"])
    assert figures["learner"]["win"] > figures["glancer"]["win"]


def test_builds_add_a_row_for_each_kit_family_and_relic(tmp_path):
    folder = write_wilds(tmp_path, KITS_AND_RELICS | {"relics/fang.json": relic(family="teeth")}, **SMALL)
    printed = run(folder, "--wilds", "--builds", "--seeds", "2").stdout
    assert all(name in printed for name in ("random drafts", "kit veteran", "family teeth", "without fang"))


@pytest.mark.parametrize(
    ("style", "taken"),
    [(Style(), {"club"}), (Style(refuses="club"), set()), (Style(favours="junk", refuses="club"), {"anchor"})],
)
def test_a_player_takes_what_helps_unless_its_style_says_otherwise(tmp_path, style, taken):
    relics = {"relics/club.json": relic(power=each(1)), "relics/anchor.json": relic(power=each(-1), family="junk")}
    content = load_catalog(write_wilds(tmp_path, relics, **SMALL)).content
    assert play_run(content, style, seed=1).relics == taken


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--wilds", "--tier", "2"], "highest tier is 1"),
        (["--wilds", "newt"], "takes no enemy"),
        (["--builds"], "need --wilds"),
    ],
)
def test_options_that_make_no_sense_are_refused(tmp_path, arguments, message):
    assert message in run(write_wilds(tmp_path), *arguments).stderr


def test_a_game_without_the_wilds_says_so(tmp_path):
    assert "no wilds.json" in run(write(tmp_path, sample()), "--wilds").stderr


@pytest.mark.long
def test_the_first_tier_rewards_learning():
    """Few runs, so the bands are wider than those of the full measurement."""
    figures = dict(measure(shipped(), 60, 1))
    assert figures["glancer"].win < 0.1
    assert 0.25 <= figures["learner"].win <= 0.65
    assert 11 <= figures["learner"].minutes <= 20


@pytest.mark.soak
def test_the_shipped_wilds_are_in_their_bands():
    figures = dict(measure(shipped(), 200, 1, builds=True))
    learner = figures["learner"]

    def wins(kind):
        return [row.win for name, row in figures.items() if name.startswith(kind)]

    assert figures["glancer"].win < 0.1
    assert 0.3 <= learner.win <= 0.55
    assert 12 <= learner.minutes <= 20
    assert learner.win - figures["random drafts"].win >= 0.15
    assert sum(win >= 0.25 for win in wins("family ")) >= 4
    assert min(wins("kit ") + wins("without ")) >= 0.25
