"""Tells a game that has begun from one that has not."""

from datetime import date

import pytest
from msgspec import defstruct
from msgspec.structs import asdict

from tests.support.player import Player
from tests.support.shipped import shipped, story
from tests.support.worlds import road, world
from webapp.game import commands
from webapp.game.state import State
from webapp.play.saves.saved_games import has_begun


def test_settings_and_what_new_game_carries_over_are_no_beginning():
    player = Player(shipped())
    part, colours = next(iter(shipped().game.hero.palettes.items()))
    player.state.rosettes, player.state.date, player.state.content = ["pot-luck"], date(2027, 1, 1), "older"
    player.do(commands.SetDifficulty("hard"), commands.Dye(part, colours[-1]))
    assert not has_begun(shipped(), player.state)


def test_nor_is_a_setting_that_is_added_later():
    content, later = world(), defstruct("Later", [("subtitles", bool, False)], bases=(State,))
    assert not has_begun(content, later(**asdict(Player(content).state), subtitles=True))


def test_every_later_moment_of_the_story_has_begun():
    assert all(has_begun(shipped(), state) for state in story()[1::10])


@pytest.mark.parametrize(
    ("opening", "moves"),
    [
        ([{"set": "begun"}], [commands.Walk("lane"), commands.Walk("start")]),
        ([{"label": "top"}, {"arrows": {"left": "next"}}, {"count": "laps"}, {"jump": "top"}], [commands.Go("left")]),
    ],
)
def test_any_move_is_a_beginning_even_one_that_leads_back(opening, moves):
    player = Player(world(road(start={}, lane={}), scenes={"opening": opening}))
    assert not has_begun(player.content, player.state)
    player.do(*moves)
    assert has_begun(player.content, player.state)
