"""The shipped game can be finished, and is balanced for the hero that a player really has."""

from collections import defaultdict
from itertools import islice
from statistics import fmean
from typing import get_args

import pytest

from tests.support.shipped import story
from webapp.game.combat.enemies import QuirkKind
from webapp.game.combat.fighters import reference_fighter
from webapp.game.combat.rounds.fighter import Fighter
from webapp.game.content import Content
from webapp.game.items.definitions import EffectAction
from webapp.game.items.loadouts import fighter_at
from webapp.game.story.script import Do
from webapp.game.turn import Situation
from webapp.game.world.maps import place
from webapp.studio.autoplay.playthrough import Playthrough, play
from webapp.studio.balance.bands import BalanceRow, encounters, measure_encounter, model_of, pushovers
from webapp.studio.balance.strategies import PLAYERS
from webapp.studio.balance.win_rates import simulate

FIRST_LESSONS = ("world", "forest")  # where one button may be enough
MOST_FIGHTS = 125  # exploring once, with the walks back to the shops, takes about 105, so more would be grinding


@pytest.fixture(scope="module", params=[1, pytest.param(20, marks=pytest.mark.soak)], ids="{} seeds".format)
def games(request: pytest.FixtureRequest, campaign: Content) -> list[list[Playthrough]]:
    """Of each game, the first round of every fight, and the end."""
    played = (list(play(campaign, "reader", seed)) for seed in range(1, request.param + 1))
    return [[*(run for run in game if run.state.fight and not run.state.fight.last), game[-1]] for game in played]


@pytest.fixture(scope="module")
def rows(campaign: Content) -> list[BalanceRow]:
    return [measure_encounter(campaign, meeting) for meeting in encounters(campaign)]


def test_the_reader_finishes_without_grinding_and_finds_every_secret(
    campaign: Content, games: list[list[Playthrough]]
) -> None:
    nodes = {place(m, n): node for m, area in campaign.maps.items() for n, node in area.nodes.items()}
    secrets = {key for key, node in nodes.items() if node.kind == "secret"}
    for *_, last in games:
        assert campaign.game.ending in last.state.flags
        assert last.fights <= MOST_FIGHTS
        assert secrets <= last.state.opened


@pytest.mark.parametrize(
    "seed", [pytest.param(seed, marks=pytest.mark.long if seed <= 4 else pytest.mark.soak) for seed in range(1, 21)]
)
def test_the_masher_finishes_too(campaign: Content, seed: int) -> None:
    *_, last = play(campaign, "masher", seed)
    assert campaign.game.ending in last.state.flags


@pytest.mark.long
@pytest.mark.parametrize("player", ["glancer", "learner"])
def test_players_who_see_only_the_view_finish(campaign: Content, player: str) -> None:
    *_, last = play(campaign, player, 1)
    assert campaign.game.ending in last.state.flags


def test_a_seed_always_gives_the_same_game(campaign: Content) -> None:
    assert tuple(run.state for run in islice(play(campaign, "reader", 1), 400)) == story()[:400]


@pytest.mark.long
def test_every_fight_is_in_its_band(rows: list[BalanceRow]) -> None:
    assert {row.enemy: row.flags for row in rows if row.flags or not row.map} == {}


@pytest.mark.long
def test_a_fifth_of_the_rounds_against_each_boss_hold_a_trade_off_for_a_player_who_has_worked_it_out(
    rows: list[BalanceRow],
) -> None:
    shares = {row.enemy: row.informed_trade_offs for row in rows if row.kind == "boss" and not row.exempt}
    assert min(shares.values()) >= 0.2, shares


@pytest.mark.long
def test_about_three_hits_fell_an_ordinary_enemy_of_a_later_map(rows: list[BalanceRow]) -> None:
    hits = {row.enemy: row.hits for row in rows if row.kind != "boss" and row.map != "forest" and not row.exempt}
    assert max(hits.values()) <= 4, hits
    assert fmean(hits.values()) == pytest.approx(3, abs=0.3)


@pytest.mark.long
@pytest.mark.parametrize(("difficulty", "player", "least"), [("story", "glancer", 0.6), ("hard", "reader", 0.75)])
def test_every_boss_can_be_beaten_within_a_few_tries(campaign, difficulty, player, least):
    for meeting in (each for each in encounters(campaign) if each.kind == "boss" and each.hero.level > 1):
        model = model_of(campaign, meeting, campaign.game.fights.difficulties[difficulty])
        assert simulate(model, PLAYERS[player], 200)[0].win >= least, meeting.enemy


@pytest.mark.long
def test_one_button_beats_at_most_a_third_of_a_later_map(rows: list[BalanceRow]) -> None:
    later = [counts for map_id, counts in pushovers(rows).items() if map_id not in FIRST_LESSONS]
    assert later
    assert all(weak * 3 <= total for weak, total in later)


def test_the_first_two_fights_of_each_map_are_in_their_bands(campaign: Content) -> None:
    """The whole table runs with the long tests."""
    for map_id in campaign.maps:
        for meeting in [each for each in encounters(campaign) if each.map == map_id][:2]:
            assert measure_encounter(campaign, meeting).flags == (), meeting.enemy


def _numbers(hero: Fighter) -> tuple[int, ...]:
    return hero.health, *hero.power.values(), sum(hero.mitigation.values())


@pytest.mark.long
@pytest.mark.parametrize("games", [20], indirect=True)
def test_reference_heroes_are_within_a_point_of_the_readers_own(
    campaign: Content, games: list[list[Playthrough]]
) -> None:
    real: defaultdict[tuple[str | None, str], list[tuple[int, ...]]] = defaultdict(list)
    for state in (run.state for game in games for run in game):
        if (fight := state.fight) and fight.round == 1:
            real[state.map, fight.enemy].append(_numbers(fighter_at(Situation(campaign, state), fight.level)))
    compared = [meeting for meeting in encounters(campaign) if (meeting.map, meeting.enemy) in real]
    # A game meets the guard of only one door in three.
    assert len(compared) >= len(encounters(campaign)) - 2
    for meeting in compared:
        usual = tuple(map(fmean, zip(*real[meeting.map, meeting.enemy], strict=True)))
        stated = _numbers(reference_fighter(campaign, meeting.hero))
        assert usual == pytest.approx(stated, abs=1), meeting.enemy


def test_every_item_can_be_had(campaign: Content) -> None:
    enemies, scenes = campaign.enemies.values(), campaign.scenes.values()
    gifts = [node.gives for area in campaign.maps.values() for node in area.nodes.values()]
    gifts += [step.actions for scene in scenes for step in scene.steps if isinstance(step, Do)]
    found = {*campaign.game.hero.gear, *(item for gift in gifts for item in gift.give)}
    found |= {ware.item for shop in campaign.shops.values() for ware in shop.stock}
    found |= {recipe.item for shop in campaign.shops.values() for recipe in shop.recipes}
    found |= {drop.item for enemy in enemies for drop in enemy.drops}
    found |= {trophy.item for trophy in campaign.duels.trophies}
    found |= {prize.item for table in campaign.tables.values() for prize in table.prizes.items}
    assert found == campaign.items.keys()


def test_every_level_unlocks_something_and_every_trick_is_in_use(campaign: Content) -> None:
    items, stances = campaign.items.values(), [s for enemy in campaign.enemies.values() for s in enemy.stances]
    assert {item.level for item in items} == set(range(1, len(campaign.game.levels) + 1))
    effects = [effect for owner in (*items, *campaign.relics.values()) for effect in owner.effects]
    of_statuses = {"inflict", "gain", "cure", "suffer"}  # the game has none
    assert {effect.do for effect in effects} == set(get_args(EffectAction)) - of_statuses
    assert {stance.quirk.kind for stance in stances if stance.quirk} == set(get_args(QuirkKind))
