"""Nothing that a player does strands the story."""

from random import Random

import pytest

from tests.support.buttons import buttons
from tests.support.player import Player
from tests.support.shipped import END_OF_ACT_ONE, shipped, story
from webapp.game.combat.attacks import shifted
from webapp.game.commands import Choose, Command, Go, RunAway, Sell, Unequip
from webapp.game.engine import copy_of
from webapp.game.state import Shopping
from webapp.game.views.types import ShopView
from webapp.studio.bot import Bot


def sell_everything(player: Player) -> None:
    """As if the hero had gone all the way back to the shop, and then wasted the coins."""
    player.state = copy_of(player.state)
    player.state.stack.append(Shopping(next(name for name, shop in shipped().shops.items() if shop.buys)))
    player.do(*(wish for wish in buttons(player.view) if isinstance(wish, Unequip)))
    player.do(*(Sell(offer.id) for offer in player.overlay(ShopView).offers))
    player.tap()
    player.state.hero.coins = 0


def misbehave(player: Player, dice: Random) -> None:
    """Runs from or throws a fight, walks out of a scene, or else presses anything."""
    offered = buttons(player.view)
    ways_out: list[Command] = [wish for wish in offered if wish in (Go("left"), RunAway())]
    ways_out += [wish for wish in offered if isinstance(wish, Choose)][-1:]
    fight = player.state.fight
    if fight and not fight.ending and dice.random() < 0.5:
        while (fight := player.state.fight) and not fight.ending and fight.round < 50:
            worst = shifted(fight.plan, 1 if player.fight.reversed_triangle else -1)
            player.pick(fight.plan if worst == fight.barred else worst)
    elif player.view.map and dice.random() < 0.3:
        sell_everything(player)
    else:
        player.do(dice.choice(ways_out or offered))


def finishes_despite_mischief(seed: int, goal: str, length: int) -> bool:
    """Each bout of mischief comes at a random moment, and a fresh bot picks up the pieces."""
    player, dice = Player(shipped(), seed), Random(seed)
    bot = Bot(shipped(), "reader", seed)
    outbreaks = set(dice.sample(range(length), length // 18))
    for command in range(length * 8):
        if goal in player.state.flags:
            return True
        if command in outbreaks:
            for _ in range(dice.randint(1, 12)):
                misbehave(player, dice)
            bot = Bot(shipped(), "reader", seed + command)
        player.do(bot.next_command(player.state))
    return False


@pytest.mark.parametrize("seed", range(2))
def test_act_one_is_still_finished_after_mischief(seed: int) -> None:
    assert finishes_despite_mischief(seed, END_OF_ACT_ONE, len(story()))


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(2, 12))
def test_the_ending_is_still_reached_after_running_losing_selling_and_walking_out(seed: int) -> None:
    assert finishes_despite_mischief(seed, shipped().game.ending, 3 * len(story()))
