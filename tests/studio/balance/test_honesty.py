"""The shipped enemies keep to what is said of them, and teach what the bosses ask."""

from collections import Counter

import pytest

from webapp.catalog.loading.loader import load_catalog
from webapp.catalog.review.hints import weak_hints
from webapp.folders import SHIPPED_CONTENT


@pytest.fixture
def bosses(campaign):
    return [enemy for enemy in campaign.enemies.values() if enemy.boss and not enemy.exempt]


def test_no_hint_misleads():
    assert list(weak_hints(load_catalog(SHIPPED_CONTENT))) == []


def test_each_boss_is_a_different_puzzle_with_two_hints_for_each_phase(bosses):
    assert all(stance.quirk and stance.quirk.plain for boss in bosses for stance in boss.stances)
    assert len({tuple(stance.quirk.kind for stance in boss.stances) for boss in bosses}) == len(bosses)
    assert all(boss.stances[-1].hard for boss in bosses)


def test_every_rule_of_a_boss_is_met_on_two_ordinary_enemies(campaign, bosses):
    first = (enemy.stances[0] for enemy in campaign.enemies.values() if not enemy.boss)
    met = Counter((stance.quirk.kind, stance.quirk.never) for stance in first if stance.quirk)
    assert all(met[stance.quirk.kind, stance.quirk.never] >= 2 for boss in bosses for stance in boss.stances)


def test_each_quip_is_about_something_that_its_enemy_can_do(campaign):
    needs = {
        "restart": lambda stance: stance.quirk and stance.quirk.forgets,
        "feint": lambda stance: stance.quirk,
        "guard": lambda stance: (stance.wavers or stance.tosses) and stance.guards,
        "spotted": lambda stance: stance.spots,
        "baited": lambda stance: stance.spots,
        "own-trick": lambda stance: stance.trick,
    }
    for name, enemy in campaign.enemies.items():
        cues = {*enemy.quips, *(cue for stance in enemy.stances for cue in stance.quips)}
        assert [cue for cue in cues & needs.keys() if not any(map(needs[cue], enemy.stances))] == [], name
