"""The example game, and the cookbook that quotes it."""

import json
import re
from copy import deepcopy
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.support.player import Player
from webapp.catalog.loading.loader import load_catalog
from webapp.cli import sss
from webapp.commands.designing.new import EXAMPLE
from webapp.game import commands
from webapp.studio.autoplay.playthrough import play

COOKBOOK = Path(__file__).parents[3] / "docs/designers/cookbook.md"
# Each form of the content language that the example is there to show: the files that hold it, and a pattern.
FORMS = {
    "an item that stacks": ("items/*", r'"stacks":true'),
    "a stack that is used up": ("items/*", r'"slot":"snack","stacks":true'),
    "several pieces asked for": ("scenes/**/*", r'"has":\{"flask":3\}'),
    "several pieces taken": ("scenes/**/*", r'"take":\{"flask":3\}'),
    "a counter that is set": ("scenes/**/*", r'"set_count":'),
    "a counter changed by any amount": ("scenes/**/*", r'"count":\{"\w+":-[2-9]'),
    "a comparison": ("scenes/**/*", r'"counted":\{"\w+":\{"(over|under|is|at_most)"'),
    "chance": ("scenes/**/*", r'"chance":0\.'),
    "a value and markup in a goal": ("game.json", r"\[gold\]\{item:"),
    "a value in the journal": ("quests/*", r"\{item:"),
    "a plural": ("scenes/**/*", r"\|one:"),
    "markup in a lock": ("maps/*", r'"says":"[^"]*\[italic\]'),
    "steps under a choice": ("scenes/**/*", r'"text":"[^"]*","steps":'),
    "if and else": ("scenes/**/*", r'"then":.*"else":'),
    "the first branch that is due": ("scenes/**/*", r'"first_of":'),
    "a locked choice": ("scenes/**/*", r'"locked":'),
    "lines at random": ("scenes/**/*", r'"order":"random"'),
    "lines in turn": ("scenes/**/*", r'"order":"cycle"'),
    "narration": ("scenes/**/*", r'"steps":\["[A-Z][^":]*"'),
    "a fade": ("scenes/**/*", r'"fade":"out"'),
    "a picture": ("scenes/**/*", r'"picture":"'),
    "silence": ("scenes/**/*", r'"music":null'),
    "travel": ("scenes/tower/*", r'"travel":"rock/'),
    "a node with an if": ("maps/*", r'"at":\[[\d,]+\],"if":'),
    "a prop with an if": ("scenery/*", r'"at":\[[\d,]+\],"if":'),
    "an effect on a numbered round": ("enemies/*", r'"when":"round","every":3,"do":"hurt"'),
    "a status": ("enemies/*", r'"do":"inflict"'),
    "a phase begun by a round": ("enemies/*", r'"phases":\[\{"round":'),
    "a phase begun by a flag": ("enemies/*", r'"phases":\[\{"if":"'),
    "a phase begun by an item": ("enemies/*", r'"if":\{"has":"logbook"\},"name":.*"art":.*"tune":.*"scene":'),
    "its own elements": ("game.json", r'"elements":\{"\w+":\{"name"'),
    "an enemy that extends": ("enemies/*", r'"extends":'),
    "an item that extends": ("items/*", r'"extends":'),
    "weights that are fractions": ("enemies/*", r'"weights":\{"sword":0\.'),
    "a title, description and credits": ("game.json", r'"title":.*"description":.*"credits":'),
    "a theme": ("game.json", r'"theme":\{"colours":.*"font":.*"bubbles":.*"buttons":'),
    "an SVG with classes, drawn from the top left": ("art/gear/*.svg", r'viewBox="00.*class="cls-1"'),
    "an SVG with clones as a prop": ("art/props/*.svg", r"xlink:href"),
    "a JPEG": ("art/pictures/*.jpg", r"JFIF"),
    "a picture for a mood": ("art/puppets/*-cross.png", r"PNG"),
}


def run(*arguments):
    return CliRunner().invoke(sss, list(map(str, arguments)), catch_exceptions=False)


def squeezed(text):
    return re.sub(r"\s", "", text)


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    folder = tmp_path_factory.mktemp("example") / "lighthouse"
    assert run("new", "--example", folder).exit_code == 0
    return folder


@pytest.fixture(scope="module")
def content(game):
    return load_catalog(game).content


@pytest.fixture(scope="module")
def states(content):
    """Every state of a bot's game, which raises an error if it cannot reach the ending."""
    return [so_far.state for so_far in play(content, "reader", 1)]


def test_new_writes_the_whole_example_under_an_id_of_its_own(game):
    files = [file.relative_to(EXAMPLE) for file in EXAMPLE.rglob("*.*")]
    changed = [str(file) for file in files if (game / file).read_bytes() != (EXAMPLE / file).read_bytes()]
    written, original = (json.loads((folder / "game.json").read_bytes()) for folder in (game, EXAMPLE))
    assert changed == ["game.json"]
    assert {key for key in original if written[key] != original[key]} == {"id"}


def test_it_has_no_problems_or_warnings(game):
    found = json.loads(run("check", game, "--json").stdout)
    assert (found["problems"], found.get("warnings", [])) == ([], [])


def test_a_bot_meets_every_enemy_and_reaches_the_ending(content, states):
    assert {state.fight.enemy for state in states if state.fight} == set(content.enemies)
    assert content.game.ending in states[-1].flags


@pytest.mark.parametrize("seed", [0, 3, 4])
def test_a_bot_sets_the_clock_whatever_it_tries_first(content, seed):
    assert any("low-water" in run.state.flags for run in play(content, "reader", seed=seed))


def at_the_lamp(content, states, *, logbook):
    """The bot's hero as the fight with the Drowned Man begins, with or without the logbook."""
    player = Player(content)
    player.state = deepcopy(next(state for state in states if state.fight and state.fight.enemy == "drowned-man"))
    player.state.hero.set_count("logbook", int(logbook))
    player.do(commands.RunAway())
    player.dismiss()
    player.do(commands.Enter())
    player.read()
    return player


def test_the_tide_takes_a_heart_every_third_round(content, states):
    player = at_the_lamp(content, states, logbook=False)
    full = player.fight.hero.health
    lost = [full - player.pick("sword", against="sword").health[0] for _ in range(6)]
    assert lost == [0, 0, 1, 1, 1, 2]


def test_without_the_logbook_he_comes_back(content, states):
    player = at_the_lamp(content, states, logbook=False)
    player.triumph()
    assert "logbook" in player.read()[-1]
    player.do(commands.Enter())
    player.read()
    assert player.fight.foe.name == "The Drowned Man"


def test_the_logbook_makes_him_remember_and_adas_line_opens_the_other_ending(content, states):
    player = at_the_lamp(content, states, logbook=True)
    player.state.flags |= {"log-finished"}
    while not player.view.scene:
        player.pick("sword", against="sorcery")
    assert "I remember" in player.read()[-1]
    assert (player.fight.foe.name, player.fight.foe.effects) == ("Elias Tallow", ())
    player.triumph()
    player.do(commands.Choose(player.scene.choices.index("Turn the page, Mr Tallow.")))
    assert "Well. You're in now." in player.read()
    assert content.game.ending in player.state.flags


@pytest.mark.long
def test_every_fight_is_within_its_band(game):
    fights = json.loads(run("balance", "--content", game, "--json").stdout)
    assert {tuple(fight["flags"]) for fight in fights} == {()}


def test_it_uses_each_form():
    def used(files, pattern):
        texts = (file.read_text(encoding="latin-1") for file in EXAMPLE.glob(files) if file.is_file())
        return any(re.search(pattern, squeezed(text)) for text in texts)

    assert [form for form, where in FORMS.items() if not used(*where)] == []


def test_each_quotation_in_the_cookbook_is_in_the_file_linked_above_it():
    page = COOKBOOK.read_text(encoding="utf-8")
    recipes = re.findall(r"\]\(([^)]+)\)\n\n```json\n(.*?)```", page, re.DOTALL)
    assert len(recipes) == page.count("```json") > 0
    for link, quotation in recipes:
        pattern = ".*".join(map(re.escape, squeezed(quotation).split("…")))
        assert re.search(pattern, squeezed((COOKBOOK.parent / link).read_text(encoding="utf-8"))), quotation
