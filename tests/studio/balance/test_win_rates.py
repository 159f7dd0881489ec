"""The solver and the simulation, against known values and against the engine."""

from math import sqrt
from random import Random
from statistics import fmean, stdev

import pytest

from tests.support.lighthouse import DRENCH, SOAKED, TIDE, drowned_man
from tests.support.player import fighting, present, wearing
from tests.support.worlds import Json, area, each, encounter, enemy, item, road, world
from webapp.game.combat.attacks import ATTACKS, NOTHING, ByAttack
from webapp.game.combat.fighters import hero_fighter
from webapp.game.combat.rounds.fighter import Fighter
from webapp.game.commands import Walk
from webapp.game.content import Content
from webapp.game.engine import apply, new_game
from webapp.studio.balance import bands
from webapp.studio.balance.fight_model import MOST_ROUNDS, FightModel
from webapp.studio.balance.strategies import PLAYERS, Player, button
from webapp.studio.balance.win_rates import WinRate, measure, simulate, solve
from webapp.studio.bot import Bot

FIGHTS, POSITIONS = 250, 5000
READER = PLAYERS["reader"]


def effect(when: str, do: str, **keys: object) -> Json:
    return {"name": "Trick", "when": when, "do": do, **keys}


def model_of(content: Content) -> FightModel:
    return FightModel(hero_fighter(content, 1, content.game.hero.gear), content.enemies["slime"], content.game)


def against(**keys: object) -> FightModel:
    return model_of(world(enemies={"slime": enemy(**keys)}))


@pytest.mark.parametrize("player", [READER, PLAYERS["glancer"], PLAYERS["masher"], button("shield")])
def test_the_known_value_holds_whatever_is_picked(campaign: Content, player: Player) -> None:
    model = FightModel(Fighter(6, ByAttack(1, 1, 1), NOTHING), campaign.enemies["sprigand-boss"], campaign.game)
    assert solve(model, player) == WinRate(219 / 256, 2133 / 256, exact=True)


def test_a_reader_never_loses_a_round_that_is_told() -> None:
    assert solve(against(tells=100), READER) == WinRate(1, 5, exact=True)


def test_a_fight_that_cannot_end_counts_as_lost() -> None:
    assert solve(against(weights={"shield": 1}), button("shield")) == WinRate(0, MOST_ROUNDS, exact=True)


def test_a_thief_who_gets_away_is_not_beaten() -> None:
    assert solve(against(tells=100, flees_after=4), READER) == WinRate(0, 4, exact=True)


def test_adapting_is_simulated_repeatably_and_punishes_one_button() -> None:
    figures = measure(against(adapts=30), button("sword"), FIGHTS)
    assert not figures.exact
    assert figures.win < 0.2
    assert figures == measure(against(adapts=30), button("sword"), FIGHTS)


QUIRKY = enemy(
    weights={"sword": 6, "shield": 3, "sorcery": 1},
    power=each(5),
    quirk={"kind": "stubborn", "hint": "Hm.", "strength": 40},
    effects=effect("first-hit", "block"),
)
PHASED = enemy(
    power=each(3),
    tells=20,
    effects=effect("round", "rule-out", every=2),
    phases=[{"at": 5, "weights": {"shield": 2, "sorcery": 1}, "effects": effect("round", "reverse", every=3)}],
)
GADGET = item("charm", effects=[effect("round", "rule-out", every=2), effect("repeat", "boost", most=1)])


@pytest.mark.parametrize("player", ["reader", "glancer", "masher"])
@pytest.mark.parametrize(("foe", "gear"), [(QUIRKY, {}), (PHASED, {"gadget": GADGET})], ids=["quirky", "phased"])
def test_exact_figures_agree_with_the_engine_and_the_simulation(player: str, foe: Json, gear: Json) -> None:
    content = world(road(start={}, lair=encounter("slime")), enemies={"slime": foe}, **wearing(**gear))
    wins, lengths = [], []
    for seed in range(FIGHTS):
        bot = Bot(content, player, seed)
        state, _ = apply(content, new_game(content, seed), Walk("lair"))
        while not (fight := present(state.fight)).ending:
            state, _ = apply(content, state, bot.next_command(state))
        wins.append(fight.ending == "won")
        lengths.append(fight.round)

    exact = present(solve(model_of(content), PLAYERS[player], POSITIONS))
    simulated, tally = simulate(model_of(content), PLAYERS[player], FIGHTS)
    for figures, fights in (WinRate(fmean(wins), fmean(lengths), False), FIGHTS), (simulated, tally.fights):
        assert figures.win == pytest.approx(exact.win, abs=3 * sqrt(exact.win * (1 - exact.win) / fights))
        assert figures.rounds == pytest.approx(exact.rounds, abs=3 * stdev(lengths) / sqrt(fights))


def test_the_model_keeps_step_with_the_engine_through_numbered_rounds_and_statuses() -> None:
    effects = [TIDE, DRENCH, effect("round", "heal", round=4), effect("round", "suffer", round=5, every=2)]
    foe = enemy(health=40, power=each(1), effects=effects, phases=[{"round": 7, "mitigation": each(1)}])
    levels = [{"xp": 0, "health": 40, "power": 2}]
    for seed in range(5):
        player, dice = fighting(foe, game={"statuses": {"soaked": SOAKED}, "levels": levels}), Random(seed)
        model = model_of(player.content)
        position = model.start
        while not model.ending(position):
            pick, plan = dice.choices(ATTACKS, k=2)
            position, _ = model.after(position, pick, plan)
            assert player.pick(pick, against=plan).health == (position.hero.health, position.foe.health)
        assert player.fight.round > 13 >= position.round


@pytest.mark.parametrize(("hero", "phase"), [({}, 0), ({"gear": ["logbook"]}, 1), ({"flags": ["told"]}, 2)])
def test_the_reference_hero_decides_which_phases_are_measured(hero: Json, phase: int) -> None:
    foe = drowned_man(phases=[{"if": {"has": "logbook"}}, {"if": "told"}])
    lair = area(road(start={}, lair=encounter("slime")), hero={"level": 1, "gear": [], **hero})
    content = world(maps={"world": lair}, enemies={"slime": foe}, items={"logbook": item()})
    [meeting] = bands.encounters(content)
    assert bands.model_of(content, meeting).start.phase == phase


@pytest.mark.parametrize(("flags", "phases"), [([], [0, 0, 3, 3]), (["kind"], [0, 0, 2, 2])])
def test_a_flag_from_a_phases_scene_counts_from_that_phase_on(flags: list[str], phases: list[int]) -> None:
    foe = enemy(phases=[{"round": 3, "scene": "plea"}, {"if": "kind"}, {"if": "cruel"}])
    plea = [{"choices": [{"text": flag, "steps": {"set": flag}} for flag in ("kind", "cruel")]}]
    lair = area(road(start={}, lair=encounter("slime")), hero={"level": 1, "gear": [], "flags": flags})
    content = world(maps={"world": lair}, enemies={"slime": foe}, scenes={"plea": plea})
    model = bands.model_of(content, bands.encounters(content)[0])
    positions = [model.start]
    for _ in range(3):
        positions.append(model.after(positions[-1], "sword", "sword")[0])
    assert [position.phase for position in positions] == phases
