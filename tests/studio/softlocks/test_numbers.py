"""Errands for several of a thing: what the search says of them, and that the bot finishes those that it passes."""

import pytest

from tests.support.worlds import encounter, enemy, event, item, road, world
from webapp.studio.autoplay.playthrough import play
from webapp.studio.softlocks import find_traps

THREE = {"has": {"flask": 3}}
OFFER = {"choices": ["Yes", {"text": "No", "to": "end"}]}
NEVER, LOST = "the ending can never be reached", "after this the ending can no longer be reached"


def errand(inn, until=THREE, *, flask=None, stall=None, **nodes):
    """An inn with this scene, and past it a keeper who ends the game once the condition holds."""
    return world(
        road(start={}, inn=event("inn"), **nodes, keeper=event("keeper")),
        scenes={"inn": inn, "keeper": [{"jump": "leave", "if": {"not": until}}, {"set": "the-end"}]},
        items={"flask": item(stacks=True, **flask or {})},
        shops={"stall": {"name": "Stall", "stock": ["flask"], **(stall or {})}},
        enemies={"slime": enemy(health=1, drops="flask")},
    )


def shopping(until=THREE):
    return errand([{"coins": 500}, {"shop": "stall"}], until, flask={"price": 4})


def lairs(count):
    return {f"lair{number}": encounter("slime") for number in range(count)}


FINISHABLE = {
    "given": errand([{"give": {"flask": 3}}]),
    "sold by the piece": shopping(),
    "forty bought": shopping({"has": {"flask": 40}}),
    "exactly two bought": shopping({"has": {"flask": {"is": 2}}}),
    "bought back": errand([{"give": {"flask": 3}}, {"shop": "stall"}], flask={"price": 4}, stall={"stock": []}),
    "sold down": errand(
        [{"give": {"flask": 6}}, {"shop": "stall"}],
        flask={"price": 4},
        gate=event("keeper", passable=False, lock={"until": {"has": {"flask": {"is": 3}}}, "says": "Three."}),
    ),
    "one to spare": errand([{"give": {"flask": 4}}, OFFER, {"take": "flask", "once": True}]),
    "dropped": errand([{"give": "flask"}], **lairs(2)),
    "found by luck": errand([{"give": "flask", "if": {"chance": 0.02}, "once": False}]),
    "counted up": errand([{"count": {"oil": 5}}], {"counted": {"oil": {"over": 22}}}),
    "burnt down": errand(
        [{"set_count": {"oil": 9}, "if": {"counted": {"oil": {"under": 2}}}}, {"count": {"oil": -2}}],
        {"counted": {"oil": {"is": 1}}},
    ),
}


@pytest.mark.parametrize("name", FINISHABLE)
def test_an_errand_that_can_always_be_done_passes_and_the_bot_does_it(name):
    assert find_traps(FINISHABLE[name]) == []
    *_, last = play(FINISHABLE[name], "reader", 1)
    assert "the-end" in last.state.flags


TRAPS = {
    "only two": (errand([{"give": {"flask": 2}}]), NEVER),
    "only two dropped": (errand([{"set": "met"}], **lairs(2)), NEVER),
    "one drunk": (errand([{"give": {"flask": 3}}, OFFER, {"take": "flask", "once": True}]), "lose 1 'flask'"),
    "many given, more drunk": (errand([{"give": {"flask": 20}}, OFFER, {"take": {"flask": 18}, "once": True}]), LOST),
    "drunk one by one": (errand([{"give": {"flask": 7}}, OFFER, {"take": "flask"}]), LOST),
    "eaten": (errand([{"give": {"flask": 2}}], flask={"slot": "snack"}, **lairs(1)), "eat 'flask'"),
    "a single chance": (
        errand(
            [
                {"jump": "go", "once": True},
                {"jump": "end"},
                {"label": "go"},
                {"give": {"flask": 3}, "if": {"chance": 0.9}},
            ]
        ),
        LOST,
    ),
    "stepped over": (
        errand([{"set_count": {"oil": 8}, "once": True}, {"count": {"oil": -2}}], {"counted": {"oil": {"is": 1}}}),
        NEVER,
    ),
    "overshot": (errand([{"count": "oil"}], {"counted": {"oil": {"is": 2}}}), "count 'oil' +1"),
}


@pytest.mark.parametrize("name", TRAPS)
def test_an_errand_that_can_fail_for_good_is_found(name):
    content, words = TRAPS[name]
    assert words in find_traps(content)[0].message
