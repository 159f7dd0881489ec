"""What a run finds by the road: relics, campfires, pedlars, events and chests."""

import pytest

from tests.support.player import present
from tests.support.wilds import (
    KIT_HEARTS,
    KIT_POWER,
    KITS_AND_RELICS,
    descend,
    make_for,
    only,
    relic,
    run_of,
    set_out,
    step_on,
    write_wilds,
)
from webapp.catalog.loading.loader import load_catalog
from webapp.game.commands import Choose, Enter, Pick, RunAway
from webapp.game.views.types import LootView
from webapp.game.wilds.road_layout import DEEPER, GUARDIAN
from webapp.game.wilds.view_types import CampfireView, DraftView, PedlarView
from webapp.play.saves.save_files import read_file, write_file


@pytest.fixture
def wilds(tmp_path):
    return lambda files=None, **changes: (
        load_catalog(write_wilds(tmp_path, KITS_AND_RELICS | (files or {}), **changes)).content
    )


def shown(player):
    return present(player.view.run)


def at_event(wilds, *steps, **run):
    player = set_out(wilds({"scenes/picnic.json": {"steps": list(steps)}}, **only("event"), events=["picnic"]))
    for name, value in run.items():
        setattr(run_of(player), name, value)
    step_on(player)
    return player


def beat_guardian(player):
    make_for(player, GUARDIAN)
    player.win()
    player.tap()
    return [each.id for each in player.overlay(DraftView).relics]


def test_a_guardian_heals_and_leaves_one_of_three_relics(wilds):
    player = set_out(wilds(guardian={"heals": 25}))
    run_of(player).wounds = 10
    offered = beat_guardian(player)
    assert (len(set(offered)), shown(player).hearts) == (3, KIT_HEARTS - 5)
    assert player.refusal(Choose(3)) == player.refusal(Choose(-1)) == "no-way"
    player.do(Choose(1))
    assert (run_of(player).relics, player.view.overlay) == ((offered[1],), None)
    assert player.refusal(Enter()) == "not-now"


def test_an_elite_leaves_a_relic_and_an_ordinary_fight_none(wilds):
    drafts = {}
    for seed in range(8):
        player = set_out(wilds(**only("elite") | {"encounters": 5}), seed=seed)
        step_on(player)
        player.win()
        player.tap()
        drafts[player.map.nodes[player.map.here].role] = isinstance(player.view.overlay, DraftView)
    assert drafts == {"elite": True, "fight": False}


def test_relics_stack_and_one_that_is_held_in_full_is_not_offered(wilds):
    player = set_out(wilds())
    run_of(player).relics = ("strop", "flask", "strop")
    assert (shown(player).power.sword, shown(player).full_hearts) == (KIT_POWER + 4, KIT_HEARTS + 5)
    assert [(each.id, each.count) for each in shown(player).relics] == [("strop", 2), ("flask", 1)]
    assert sorted(beat_guardian(player)) == ["helm", "salve"]


def test_relics_act_in_a_fight(wilds):
    player = set_out(wilds(**only(None), rate=100, foes={"power": {"base": 4, "each": 0}}))
    run_of(player).relics = ("helm", "salve")
    step_on(player)
    assert player.pick("sword", against="shield").damage == 3
    player.triumph()
    assert shown(player).hearts == KIT_HEARTS - 3 + 2


def test_a_relic_fills_nerve_for_the_trick_that_it_brings(wilds):
    effect, trick = {"name": "Tea", "when": "win", "do": "nerve", "amount": 9}, {"name": "Peek", "do": "peek"}
    player = set_out(wilds({"relics/tea.json": relic(effects=effect, tricks=trick | {"about": "Look."})}))
    run_of(player).relics = ("tea",)
    make_for(player, GUARDIAN)
    player.pick("sword", against="sorcery")
    assert (player.fight.hero.nerve, player.fight.tricks[0].do) == (player.fight.full_nerve, "peek")


def test_two_stores_share_a_pot_as_large_as_both(wilds):
    effect = {"name": "Jar", "when": "draw", "do": "store", "amount": 2, "most": 3}
    player = set_out(wilds({"relics/jar.json": relic(effects=effect, most=2)}))
    run_of(player).relics = ("jar", "jar")
    make_for(player, GUARDIAN)
    for _ in range(3):
        player.pick("sword", against="sword")
    assert player.pick("sword", against="sorcery").damage == KIT_POWER + 6


@pytest.mark.parametrize(
    ("index", "hearts", "shield"), [(0, KIT_HEARTS, KIT_POWER), (2, KIT_HEARTS - 5, KIT_POWER + 1)]
)
def test_a_campfire_gives_a_rest_or_practice_once(wilds, index, hearts, shield):
    player = set_out(wilds(**only("campfire")))
    run_of(player).wounds = 5
    step_on(player)
    assert player.overlay(CampfireView).choices[0].hearts == 5, "only what is missing is promised"
    assert player.refusal(Choose(4)) == "no-way"
    player.do(Choose(index))
    assert (shown(player).hearts, shown(player).power.shield) == (hearts, shield)
    assert player.refusal(Enter()) == "not-now"


def test_a_pedlar_sells_each_ware_once_from_the_runs_purse(wilds):
    player = set_out(wilds(**only("pedlar"), pedlar={"meal_price": 4}))
    player.state.hero.coins, run_of(player).coins = 500, 15
    step_on(player)
    first, *_, meal = wares = player.overlay(PedlarView).wares
    assert (len(wares), meal.relic, player.refusal(Choose(3))) == (4, None, "not-for-sale"), "a meal for the unhurt"
    player.do(Choose(0))
    assert (player.refusal(Choose(0)), player.refusal(Choose(1))) == ("not-for-sale", "too-dear")
    run_of(player).wounds = 2
    player.do(Choose(3))
    assert (run_of(player).relics, run_of(player).wounds) == ((first.relic.id,), 0)
    assert (player.coins, player.state.hero.coins) == (1, 500)


def test_deleting_a_relic_leaves_the_pedlars_other_wares_as_they_were(wilds, tmp_path):
    player = set_out(wilds(**only("pedlar")))
    run_of(player).coins = 10
    step_on(player)
    index, gone = next((i, w.relic.id) for i, w in enumerate(player.overlay(PedlarView).wares) if w.relic.id != "strop")
    player.do(Choose(2))
    kept = [ware for place, ware in enumerate(player.overlay(PedlarView).wares) if place != index]
    (tmp_path / f"relics/{gone}.json").unlink()
    player.switch_to(load_catalog(tmp_path).content)
    assert list(player.overlay(PedlarView).wares) == kept


def test_an_event_changes_the_runs_hero_but_never_takes_the_last_heart(wilds):
    outcome = {"hearts": -99, "max_hearts": -2, "power": {"sword": 1, "shield": -9}, "lose_relic": True, "coins": -3}
    player = at_event(wilds, outcome, coins=5, relics=("helm", "flask"))
    player.state = read_file(player.content, write_file(player.state))
    run = shown(player)
    assert (run.hearts, run.full_hearts, run.purse, run_of(player).relics) == (1, KIT_HEARTS - 2, 2, ("helm",))
    assert run.power.values() == (KIT_POWER + 1, 1, KIT_POWER)
    assert player.refusal(Enter()) == "not-now"


@pytest.mark.parametrize(("held", "is_named"), [((), True), (("flask",), False)])
def test_an_event_offers_its_relic_or_another_if_that_is_held(wilds, held, is_named):
    (offered,) = at_event(wilds, {"relic": "flask"}, relics=held).overlay(DraftView).relics
    assert (offered.id == "flask") == is_named


def bargain(*steps):
    """An event whose first choice leads to these steps, and whose second leads to another question."""
    question = {"choices": [{"text": "Deal", "to": "deal"}, {"text": "Ask more", "to": "more"}]}
    again = {"choices": [{"text": "Deal", "to": "deal"}, {"text": "Leave", "to": "end"}]}
    return question, {"label": "more"}, again, {"label": "deal"}, "hero: Done.", *steps


def test_a_choice_says_what_its_relic_does_and_is_hidden_if_there_is_no_room_for_it(wilds):
    steps = bargain({"draw": ["heads", "tails"]}, {"jump": "end", "if": "tails"}, {"relic": "flask"})
    assert at_event(wilds, *steps).scene.choices == ("Deal\nOld.", "Ask more")
    assert at_event(wilds, *steps, relics=("flask",)).scene.choices == ("Ask more",)


def test_a_choice_that_costs_a_relic_is_hidden_from_a_hero_with_none(wilds):
    steps = bargain({"lose_relic": True, "max_hearts": 5})
    assert at_event(wilds, *steps, relics=("helm",)).scene.choices == ("Deal", "Ask more")
    player = at_event(wilds, *steps)
    assert (player.scene.choices, player.refusal(Choose(1))) == (("Ask more",), "no-way")


def test_an_event_asks_about_the_runs_purse(wilds):
    steps = {"say": "hero: Rich.", "if": {"coins": 5}}, "hero: Bye."
    assert (at_event(wilds, *steps, coins=5).line, at_event(wilds, *steps, coins=4).line) == ("Rich.", "Bye.")


def test_an_event_that_comes_again_gives_and_gambles_afresh(wilds):
    steps = {"draw": ["heads", "tails"]}, {"coins": 1, "if": "heads"}, {"coins": 1, "if": "tails"}
    player = at_event(wilds, *steps)
    make_for(player, GUARDIAN)
    assert player.coins == 3


def test_running_from_an_events_fight_forfeits_only_its_reward(wilds):
    player = at_event(wilds, {"fight": "newt"}, {"coins": 9})
    player.do(RunAway())
    assert (player.coins, player.refusal(Enter()), shown(player).depth) == (0, "not-now", 1)


def test_chests_hold_gifts_only_from_their_depth(wilds):
    chests = only("chest")
    player, found = set_out(wilds(**chests | {"chests": chests["chests"] | {"mimic_share": 0}})), []
    for _ in range(2):
        step_on(player)
        player.do(Pick("sword"))
        found.append([item.id for item in player.overlay(LootView).items])
        make_for(player, DEEPER)
        descend(player)
    assert found == [[], ["charm"]]
