"""Counters, comparisons and chance."""

import pytest
from msgspec import json

from tests.support.player import Player, reading, tale
from tests.support.worlds import Json, item
from webapp.game.commands import Enter
from webapp.game.saves.validation import validate_state
from webapp.game.state import State

LUCKY = [{"say": "hero: Lucky.", "if": {"chance": 0.25}}, "hero: Well."]


def test_a_counter_is_set_then_changed_and_stops_at_zero() -> None:
    changes: list[Json] = [
        {"set_count": {"oil": 5}, "count": {"oil": 3}},
        {"count": {"oil": -2}},
        {"uncount": "oil"},
        {"count": {"oil": -9}},
        {"count": "oil"},
    ]
    player = reading([step for change in changes for step in (change, "hero: {count:oil}")])
    assert player.read() == ["8", "6", "5", "0", "1"]


@pytest.mark.parametrize(
    ("comparison", "passing"),
    [
        (2, [2, 3, 4]),
        ({"at_least": 2}, [2, 3, 4]),
        ({"over": 2}, [3, 4]),
        ({"under": 2}, [0, 1]),
        ({"at_most": 2}, [0, 1, 2]),
        ({"is": 2}, [2]),
        ({"is": 0}, [0]),
        ({"over": 0, "under": 3}, [1, 2]),
    ],
)
def test_counters_stacks_and_coins_compare_alike(comparison: Json | int, passing: list[int]) -> None:
    steps = [{"say": f"hero: {key}", "if": {key: {"oil": comparison}}} for key in ("counted", "has")]
    steps.append({"say": "hero: coins", "if": {"coins": comparison}})
    for number in range(5):
        player = Player(tale(steps, items={"oil": item(stacks=True)}))
        player.state.counters["oil"] = player.state.hero.coins = number
        player.state.hero.set_count("oil", number)
        player.visit("inn")
        assert player.read() == ["counted", "has", "coins"] * (number in passing), number


@pytest.mark.parametrize(("condition", "share"), [({"chance": 0.25}, 0.25), ({"not": {"chance": 0.25}}, 0.75)])
def test_a_chance_is_rolled_afresh_each_time_its_step_is_reached(condition: Json, share: float) -> None:
    player = reading([{"count": "hits", "if": condition}])
    player.do(*[Enter()] * 399)
    assert player.state.counters["hits"] / 400 == pytest.approx(share, abs=0.06)


def test_neither_a_view_nor_a_reload_nor_an_edit_rolls_a_chance_again() -> None:
    content, edited, seen = tale(LUCKY), tale([*LUCKY, "hero: More."]), set()
    for seed in range(12):
        player = Player(content, seed)
        player.visit("inn")
        line, rolls = player.line, player.state.dice.rolls
        player.state = validate_state(content, json.decode(json.encode(player.state), type=State))
        player.switch_to(edited)
        assert (player.line, player.state.dice.rolls) == (line, rolls)
        seen.add(line)
    assert seen == {"Lucky.", "Well."}
