"""Two games that differ only in what the player may not know must look the same."""

from typing import Any

from msgspec import json

from tests.support.player import Player, fighting, present
from tests.support.worlds import Json, area, encounter, enemy, item, road, world
from webapp.game.combat.attacks import ATTACKS
from webapp.game.commands import Command, Enter, Pick, RunAway, Walk
from webapp.game.dice import Dice


def shown(player: Player, *wishes: Command) -> list[bytes]:
    """All that a browser is sent."""
    sent = [json.encode([player.view, player.events])]
    for command in wishes:
        player.do(command)
        sent.append(json.encode([player.view, player.events]))
    return sent


def exploring(**nodes: Json) -> Player:
    return Player(world(road(a={}, **nodes), maps={"cave": area(road(mouth={}))}))


def test_what_an_unrevealed_node_holds_is_not_sent() -> None:
    holdings: list[Json] = [{}, encounter("slime", name="Lair"), {"kind": "location", "to": "cave"}]
    assert len({shown(exploring(b={}, c=node))[0] for node in holdings}) == 1


def test_a_closed_secret_leaves_no_trace() -> None:
    secret = {"kind": "secret", "name": "Crack", "opens": "never", "to": "cave"}
    assert shown(exploring(b={}, c=secret), Walk("b")) == shown(exploring(b={}), Walk("b"))


def test_treasure_out_of_sparkling_range_is_sent_as_a_path() -> None:
    treasure = {"kind": "treasure", "name": "Hoard", "gives": {"coins": 5}}
    views = [shown(exploring(b={}, c=node), Walk("b"), Walk("a"))[-1] for node in (treasure, {})]
    assert views[0] == views[1]


def test_a_mimic_and_its_treasure_are_not_sent_until_sword_or_sorcery_is_tried() -> None:
    def approach(**keys: Any) -> list[bytes]:
        return shown(exploring(b={"kind": "treasure", **keys}), Walk("b"), Enter(), Pick("shield"))

    assert approach(gives={"coins": 5}) == approach(gives={"coins": 500}, mimic="slime")


def test_weights_quirks_and_adaptation_are_not_sent_in_a_fight_or_the_bestiary() -> None:
    sly = enemy(weights={"shield": 9, "sword": 1}, quirk={"kind": "copy", "hint": "Copies."}, adapts=50, element="air")
    assert shown(fighting(sly), RunAway()) == shown(fighting(), RunAway())


def test_the_enemys_pick_and_the_dice_are_not_sent() -> None:
    player, views = fighting(), set()
    for seed, attack in enumerate(ATTACKS):
        present(player.state.fight).plan, player.state.dice = attack, Dice(seed, rolls=seed)
        views.add(shown(player)[0])
    assert len(views) == 1


def test_a_fight_begins_the_same_whatever_the_enemy_plans() -> None:
    players = [fighting(seed=seed) for seed in range(12)]
    assert {present(player.state.fight).plan for player in players} == set(ATTACKS)
    assert len({shown(player)[0] for player in players}) == 1


EVIDENCE = {"fights": {"evidence": "begun", "tricks": [{"name": "Peek", "do": "peek"}]}}


def test_evidence_gives_away_no_weights_element_or_unearned_hint() -> None:
    def sent(**keys: Any) -> list[bytes]:
        return shown(
            fighting(enemy(**keys), game=EVIDENCE, items={"spark": item("sorcery", element="fire")}), RunAway()
        )

    def quirk(kind: str, hint: str = "Hm.") -> Json:
        return {"kind": kind, "hint": hint, "plain": f"It plays {kind}."}

    sly = sent(
        weights={"shield": 9}, element="air", quirk=quirk("echo"), phases=[{"at": 5, "quirk": quirk("copy", "A")}]
    )
    assert sly == sent(quirk=quirk("third"), phases=[{"at": 5, "quirk": quirk("grudge", "B"), "element": "fire"}])


def test_evidence_does_not_show_that_the_coming_pick_is_a_feint() -> None:
    player, views = fighting(enemy(quirk={"kind": "copy", "hint": "Copies."}), game=EVIDENCE), set()
    for _ in range(3):
        player.pick("sword", against="sword")
    for attack in ATTACKS:
        present(player.state.fight).plan = attack
        views.add(shown(player)[0])
    assert len(views) == 1


def test_an_unmet_enemy_is_sent_only_as_an_outline() -> None:
    def sent(name: str, **keys: Any) -> list[bytes]:
        return shown(Player(world(enemies={name: enemy(name=name, **keys)})))

    assert sent("ogre", about="Big.", colours={"skin": "#0f0"}, health=9) == sent("imp")
