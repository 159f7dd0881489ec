"""The shipped events do what their buttons say."""

import re
from collections import Counter
from copy import copy, deepcopy

import pytest

from tests.support.player import present
from tests.support.shipped import shipped
from tests.support.shipped_wilds import at_event
from tests.support.wilds import run_of
from webapp.game.combat.attacks import ATTACKS
from webapp.game.commands import Choose, Pick
from webapp.game.dice import Dice
from webapp.game.wilds.view_types import DraftView

EVENTS = present(shipped().wilds).events
LUCKS = 12  # enough to see both sides of each gamble


def meeting(event, coins):
    player = at_event(event)
    run = run_of(player)
    run.coins, run.relics = coins, ("whetstone",)
    run.boons["health"], run.wounds = 40, 30  # room for the whole of any cure or hurt
    player.read()
    return player


def holdings(player):
    run = run_of(player)
    return Counter(
        {"heart": -run.wounds, "max heart": run.boons.get("health", 0), "coin": run.coins, "relic": len(run.relics)}
        | {attack: run.boons.get(attack, 0) for attack in ATTACKS}
    )


def promised(label):
    """Every change that a button names. A relic on offer counts by the size of its draft, or by its name."""
    terms = label.partition("\n")[2]
    named = set()
    for amount, what in re.findall(r"([+-]\d+) (heart|max heart|coin|all|sword|shield|sorcery)", terms.lower()):
        named |= {(each, int(amount)) for each in (ATTACKS if what == "all" else [what])}
    named |= {("draft", int(size or 1)) for size in re.findall(r"pick of (\d)|a relic", terms.lower())}
    named |= {("draft", relic.name) for relic in shipped().relics.values() if relic.name in label}
    return named | ({("relic", -1)} if "newest relic" in label else set())


def follow(player, index, luck):
    """Plays a choice up to the next one or the end. Returns the player as they are then, and what changed."""
    label = player.scene.choices[index]
    player = copy(player)
    player.state = deepcopy(player.state)
    player.state.dice = Dice(luck)
    before, changes = holdings(player), set()
    player.do(Choose(index))
    while player.state.stack and not (player.view.scene and player.scene.choices and not player.view.overlay):
        if isinstance(overlay := player.view.overlay, DraftView):
            first = overlay.relics[0].name
            changes.add(("draft", first if first in label else len(overlay.relics)))
        if overlay:
            player.tap()
        elif player.state.fight:
            player.win()
            before["coin"] += player.view.overlay.coins
        elif player.scene.moves:
            player.do(Pick(ATTACKS[luck % len(ATTACKS)]))
        else:
            player.tap()
    return player, changes | {
        (what, now - before[what]) for what, now in holdings(player).items() if now != before[what]
    }


@pytest.mark.parametrize("event", EVENTS)
def test_a_choice_does_all_that_it_says_and_nothing_else(event):
    waiting = [meeting(event, coins=99)]
    for player in waiting:
        for index, label in enumerate(player.scene.choices):
            outcomes = [follow(player, index, luck) for luck in range(LUCKS if ":" in label else 1)]
            assert set().union(*(changes for _, changes in outcomes)) == promised(label), label
            waiting += [after for after, _ in outcomes[:1] if after.state.stack]


@pytest.mark.parametrize("event", EVENTS)
def test_an_empty_purse_leaves_a_choice_and_buys_nothing(event):
    labels = meeting(event, coins=0).scene.choices
    assert len(labels) >= 2
    assert not any(what == "coin" and amount < 0 for label in labels for what, amount in promised(label))
