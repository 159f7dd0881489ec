"""There is more than one way to dress for the shipped game."""

from collections import Counter

import pytest
from msgspec.structs import replace

from webapp.game.combat.attacks import NOTHING
from webapp.game.combat.fighters import hero_fighter
from webapp.game.state import Hero
from webapp.studio.autoplay.playthrough import play
from webapp.studio.autoplay.progress import Progress
from webapp.studio.balance.bands import encounters
from webapp.studio.balance.fight_model import FightModel
from webapp.studio.balance.strategies import PLAYERS
from webapp.studio.balance.win_rates import simulate

pytestmark = pytest.mark.soak

BUILDS = {
    "brawler": lambda item: not item.effects,
    "trickster": lambda item: item.effects and item.mitigation == NOTHING,
    "elementalist": lambda item: item.element if item.slot == "sorcery" else item.slot != "sword" or item.power < 2,
}
MOST_LOSSES = 25  # in a whole game
SLOTS = ("sword", "shield", "sorcery", "armour", "charm")
FOES, FIGHTS = 12, 150


def limited_to(campaign, suits):
    """The hero can wear nothing else, but for what they start with and what the story asks for."""
    always = {*campaign.game.hero.gear, *Progress(campaign).shopping_list(Hero(""))}
    barred = {name for name, item in campaign.items.items() if name not in always and not suits(item)}
    return replace(campaign, items=campaign.items | {name: replace(campaign.items[name], level=999) for name in barred})


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_three_different_builds_reach_the_credits(campaign, seed):
    outfits = []
    for name, suits in BUILDS.items():
        *_, last = play(limited_to(campaign, suits), "reader", seed)
        losses = sum(known.losses for known in last.state.bestiary.values())
        print(f"{name}: {last.fights} fights, {losses} lost, wearing {sorted(last.state.hero.worn.values())}")
        assert campaign.game.ending in last.state.flags
        assert losses <= MOST_LOSSES, name
        outfits.append({last.state.hero.worn.get(slot) for slot in SLOTS})
    assert all(len(outfit - outfits[index - 1]) >= 2 for index, outfit in enumerate(outfits))


@pytest.mark.parametrize("slot", SLOTS)
def test_no_item_is_best_against_every_late_enemy(campaign, slot):
    late = [each for each in encounters(campaign) if each.map and not campaign.enemies[each.enemy].exempt][-FOES:]
    rivals = [name for name, item in campaign.items.items() if item.slot == slot]
    best = Counter()
    for meeting in late:
        others = [name for name in meeting.hero.gear if name not in rivals]
        scores = {}
        for name in rivals:
            hero = hero_fighter(campaign, meeting.hero.level, [*others, name], meeting.hero.upgrades)
            model = FightModel(hero, campaign.enemies[meeting.enemy], campaign.game)
            figures, _ = simulate(model, PLAYERS["reader"], FIGHTS)
            scores[name] = figures.win, -figures.rounds
        best.update(name for name in rivals if scores[name] == max(scores.values()))
    print(f"{slot}: {best.most_common()}")
    assert max(best.values()) < len(late)
