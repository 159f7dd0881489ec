"""Kits and tiers: choosing them, winning them, and what they change."""

import pytest

from tests.support.folders import write
from tests.support.player import present
from tests.support.wilds import (
    DAILY,
    GATE,
    KIT_HEARTS,
    KIT_POWER,
    KITS_AND_RELICS,
    descend,
    make_for,
    only,
    run_of,
    set_out,
    step_on,
    wild_files,
    write_wilds,
)
from tests.support.worlds import enemy
from webapp.catalog.loading.loader import load_catalog
from webapp.game.commands import EndRun, Enter, StartRun
from webapp.game.turn import Situation
from webapp.game.wilds.road_layout import GUARDIAN
from webapp.game.wilds.view_types import DraftView, GateView, HomecomingView, PedlarView, RunWonView

RULES = [{"kind": kind, "hint": kind, "strength": 90} for kind in ("copy", "counter", "cycle", "third")]
TIERS = [{}, {"health": 100, "prices": 50, "feints": 5}, {"hearts": 4, "draft": 1, "power": 100, "healing": 50}]
SETTINGS = {"depths": 2, "tiers": TIERS, "rules": RULES, "bosses": ["hydra"], **only("pedlar")}
HYDRA = enemy(name="Hydra", quirk={"kind": "echo", "hint": "Echoes.", "strength": 90})
FILES = KITS_AND_RELICS | {"enemies/hydra.json": HYDRA}


@pytest.fixture(scope="module")
def content(tmp_path_factory):
    return load_catalog(write_wilds(tmp_path_factory.mktemp("wilds"), FILES, **SETTINGS)).content


def on_tier(content, tier, seed=1):
    player = set_out(content, GATE, seed)
    player.state.tiers_won = tier - 1
    player.do(StartRun("rambler", tier))
    return player


def beat_boss(player):
    descend(player)
    make_for(player, GUARDIAN)
    player.win()
    player.tap()


def foe_of(player):
    make_for(player, GUARDIAN)
    return Situation(player.content, player.state).foe(present(player.state.fight).enemy)


@pytest.mark.parametrize(("kit", "tier"), [("veteran", 1), ("nobody", 1), ("rambler", 2), ("rambler", 0)])
def test_what_is_locked_or_unknown_cannot_be_started(content, kit, tier):
    assert set_out(content, GATE).refusal(StartRun(kit, tier)) == "no-way"


def test_a_run_starts_only_at_the_gate(content):
    assert set_out(content).refusal(StartRun("rambler", 1)) == "not-now"


def test_beating_the_boss_opens_the_next_tier_and_its_kits(content):
    player = set_out(content)
    beat_boss(player)
    card = player.overlay(RunWonView)
    assert (card.foe, card.tier_opened, [kit.id for kit in card.kits_opened]) == ("Hydra", 2, ["veteran"])
    player.do(EndRun())
    assert player.overlay(HomecomingView).ending == "won"
    player.dismiss()
    player.do(Enter(), GATE)
    assert (player.overlay(GateView).open_tier, [kit.needs_tier for kit in player.overlay(GateView).kits]) == (
        2,
        [0, 0],
    )
    player.do(StartRun("veteran", 2))
    assert present(player.view.run).power.sword == KIT_POWER + 2


@pytest.mark.parametrize(("tier", "won_before"), [(1, 2), (3, 2)])
def test_an_old_tier_or_the_last_opens_nothing(content, tier, won_before):
    player = on_tier(content, tier)
    player.state.tiers_won = won_before
    beat_boss(player)
    assert (player.overlay(RunWonView).tier_opened, player.state.tiers_won) == (0, max(tier, won_before))


def test_the_way_goes_on_after_the_boss_and_the_win_stands(content):
    player = set_out(content)
    beat_boss(player)
    descend(player)
    beat_boss(player)
    assert (player.overlay(DraftView).relics != (), run_of(player).depth) == (True, 4)
    descend(player)
    make_for(player, GUARDIAN)
    player.lose()
    player.tap()
    assert player.overlay(HomecomingView).ending == "won"


def test_each_tier_adds_to_those_before(content):
    first, third = on_tier(content, 1), on_tier(content, 3)
    for player in first, third:
        step_on(player)
        run_of(player).wounds = 15
    cheap, dear = first.overlay(PedlarView).wares, third.overlay(PedlarView).wares
    assert [(ware.price, ware.hearts) for ware in (cheap[0], cheap[-1])] == [(10, 0), (12, 5)]
    assert [(ware.price, ware.hearts) for ware in (dear[0], dear[-1])] == [(15, 0), (18, 2)]
    easy, hard = foe_of(first), foe_of(third)
    assert abs(hard.health - 2 * easy.health) <= 1
    assert abs(sum(hard.stances[0].power.values()) - 2 * sum(easy.stances[0].power.values())) <= 1
    assert (present(hard.stances[0].quirk).strength, third.fight.hero.full_health) == (85, KIT_HEARTS - 4)
    third.win()
    third.tap()
    assert len(third.overlay(DraftView).relics) == 2


def test_the_seed_deals_each_enemy_its_rules_but_a_boss_keeps_its_own(content):
    firsts = set()
    for seed in range(12):
        player = on_tier(content, 1, seed)
        first, second = (present(stance.quirk).kind for stance in foe_of(player).stances)
        assert first != second
        firsts.add(first)
    assert firsts == {rule["kind"] for rule in RULES}
    descend(player)
    assert present(foe_of(player).stances[0].quirk).kind == "echo"


def test_a_rule_is_told_only_once_its_fight_is_over(content):
    player = set_out(content)
    rules = [present(stance.quirk).hint for stance in foe_of(player).stances]
    for _ in range(6):
        player.pick("sword", against="sword")
    assert present(player.view.bag).bestiary["newt"].hints == ()
    player.triumph()
    assert [hint.text for hint in present(player.view.bag).bestiary["newt"].hints] == rules


def test_the_daily_run_is_on_the_first_tier_with_the_kit_that_the_gate_shows(content):
    lent, run = set_out(content, GATE).overlay(GateView).daily.kit, run_of(set_out(content, DAILY))
    assert (run.kit, run.tier, lent.needs_tier) == (lent.id, 1, 0)


def test_a_run_follows_a_renamed_kit_and_relic(content, tmp_path):
    player = on_tier(content, 1)
    run_of(player).relics = ("flask",)
    files = {name.replace("rambler", "hiker").replace("flask", "jug"): data for name, data in FILES.items()}
    files["aliases.json"] = {"kit": {"rambler": "hiker"}, "relic": {"flask": "jug"}}
    player.switch_to(load_catalog(write_wilds(tmp_path, files, **SETTINGS)).content)
    assert (run_of(player).kit, run_of(player).relics) == ("hiker", ("jug",))


def test_the_wilds_are_translated_and_keep_their_maps_and_rules(content, tmp_path):
    entries = {
        ("biome name", "Bog"): "Marais",
        ("way text", "Depth {depth}"): "Profondeur {depth}",
        ("kit name", "Rambler"): "Marcheur",
        ("relic name", "Relic"): "Relique",
        ("guardian name", "Big {foe}"): "Gros {foe}",
    }
    po = "".join(f'msgctxt "{where}"\nmsgid "{text}"\nmsgstr "{to}"\n\n' for (where, text), to in entries.items())
    catalog = load_catalog(write(tmp_path, wild_files(**SETTINGS) | FILES | {"languages/fr.po": po}))
    french, english = set_out(catalog.in_language("fr").content), set_out(content)
    run_of(french).relics = ("flask",)
    run = present(french.view.run)
    assert (french.map.name, french.map.goal, run.kit, run.relics[0].name, foe_of(french).name) == (
        ("Marais", "Profondeur 1", "Marcheur", "Relique", "Gros Newt")
    )
    assert (run_of(french).chart, foe_of(french).stances) == (run_of(english).chart, foe_of(english).stances)
