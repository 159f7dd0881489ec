"""Elements, which bear on Sorcery alone."""

import pytest

from tests.support.player import Player, fighting, wearing
from tests.support.worlds import enemy, item

BEATS = [("water", "fire"), ("fire", "air"), ("air", "earth"), ("earth", "water")]


def casting(spell: str | None, target: str | None) -> Player:
    """With a Sorcery of power 5, so that halves need rounding."""
    wand = item("sorcery", power=3, **({"element": spell} if spell else {}))
    return fighting(enemy(health=50, element=target), **wearing(wand=wand))


def damage(spell: str | None, target: str | None) -> int:
    return casting(spell, target).pick("sorcery", against="shield").damage


@pytest.mark.parametrize(("stronger", "weaker"), BEATS)
def test_a_sorcery_deals_150_or_50_percent_rounded_up_and_nothing_to_its_own(stronger: str, weaker: str) -> None:
    assert (damage(stronger, weaker), damage(weaker, stronger), damage(stronger, stronger)) == (8, 3, 0)


@pytest.mark.parametrize(("spell", "target"), [("water", "air"), ("earth", "fire"), ("fire", None), (None, "fire")])
def test_any_other_pairing_deals_100_percent(spell: str | None, target: str | None) -> None:
    assert damage(spell, target) == 5


def test_a_sword_ignores_elements() -> None:
    assert casting("fire", "fire").pick("sword", against="sorcery").damage == 2


def test_the_button_shows_the_matchup_only_once_it_is_known() -> None:
    player = casting("water", "fire")
    assert (player.fight.hero.moves.sorcery.matchup, player.fight.foe.element) == ("even", None)
    assert player.pick("sorcery", against="shield").matchup == "strong"
    assert (player.fight.hero.moves.sorcery.matchup, player.fight.foe.element) == ("strong", "fire")


@pytest.mark.parametrize(
    ("spell", "target", "dealt"),
    [
        ("salt", "rot", 8),
        ("salt", "fire", 8),
        ("rot", "salt", 3),
        ("fire", "salt", 8),
        ("fire", "rot", 5),
        ("rot", "rot", 0),
    ],
)
def test_a_game_says_what_beats_what_among_its_own(spell: str, target: str, dealt: int) -> None:
    added = wearing(wand=item("sorcery", power=3, element=spell))
    added["game"]["elements"] = {
        "salt": {"name": "Salt", "icon": "star", "beats": ["rot", "fire"]},
        "rot": {"name": "Rot", "icon": "star"},
        "fire": {"beats": "salt"},
    }
    assert fighting(enemy(health=50, element=target), **added).pick("sorcery", against="shield").damage == dealt
