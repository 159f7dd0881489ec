"""Moving between maps, and locks."""

from typing import Any

from tests.support.player import Player
from tests.support.worlds import Json, area, encounter, event, item, road, world
from webapp.game.commands import Enter, Equip, GoHome, Unequip, Walk
from webapp.game.events import Balked, Walked


def door(to: str, kind: str = "location", **keys: Any) -> Json:
    return {"kind": kind, "to": to, **keys}


def traveller(**maps: Json) -> Player:
    usual = {
        "world": area(road(start={}, gates=door("town", "settlement"))),
        "town": area(road(gate=door("world", "exit"), trapdoor=door("cellar"))),
        "cellar": area(road(ladder=door("town", "exit"), corner={}), tune="dirge"),
    }
    return Player(world(maps=usual | maps, scenes={"chat": ["uncle: Welcome."]}))


def whereabouts(player: Player) -> tuple[str, str]:
    return player.map.id, player.map.here


def test_a_location_is_entered_at_its_entry_from_a_map_or_a_settlement() -> None:
    player = traveller()
    player.visit("gates")
    assert whereabouts(player) == ("town", "gate")
    player.visit("trapdoor")
    assert (whereabouts(player), player.map.tune) == (("cellar", "ladder"), "dirge")


def test_an_exit_comes_out_at_the_node_that_leads_back() -> None:
    player = traveller()
    player.visit("gates")
    player.visit("trapdoor")
    player.do(Enter())
    assert whereabouts(player) == ("town", "trapdoor")
    player.visit("gate")
    assert whereabouts(player) == ("world", "gates")


def test_of_two_ways_in_from_the_world_map_an_exit_comes_out_at_the_one_taken() -> None:
    player = traveller(world=area(road(start={}, east=door("town"), west=door("town"))))
    player.visit("east", "west")
    player.do(Enter())
    assert whereabouts(player) == ("world", "west")


def test_a_door_may_name_where_it_comes_out() -> None:
    player = traveller(world=area(road(start={}, drain=door("cellar", arrive="corner"))))
    player.visit("drain")
    assert whereabouts(player) == ("cellar", "corner")


def test_an_entry_that_starts_on_arrival_starts_when_its_map_is_entered() -> None:
    player = traveller(town=area(road(gate=event("chat", auto=True))))
    player.visit("gates")
    assert player.read() == ["Welcome."]


def test_an_exit_that_starts_on_arrival_does_not_throw_out_those_who_come_in_by_it() -> None:
    player = traveller(town=area(road(gate=door("world", "exit", auto=True))))
    player.visit("gates")
    assert whereabouts(player) == ("town", "gate")


def test_a_secret_way_into_a_location_can_be_used_again() -> None:
    player = traveller(world=area(road(start={}, crack=door("cellar", "secret", opens="begun"))))
    player.visit("crack")
    player.do(GoHome(), Enter())
    assert whereabouts(player) == ("cellar", "ladder")


def test_one_button_returns_to_the_world_map_from_any_depth() -> None:
    player = traveller()
    assert (player.map.can_go_home, player.refusal(GoHome())) == (False, "not-now")
    player.visit("gates")
    player.visit("trapdoor")
    assert player.map.can_go_home
    player.do(GoHome())
    assert whereabouts(player) == ("world", "gates")


def test_there_is_no_going_home_from_a_fight() -> None:
    player = traveller(town=area(road(gate={}, lair=encounter("slime"))))
    player.visit("gates")
    player.walk("lair")
    assert player.refusal(GoHome()) == "not-now"


def locked(node: Json) -> Player:
    lock = {"until": {"wearing": "hat"}, "says": "Not without a hat."}
    nodes = road(start={}, door=node | {"lock": lock}, beyond={})
    player = Player(world(nodes, items={"hat": item("hat")}, maps={"town": area(road(gate={}))}))
    player.state.hero.items.append("hat")
    return player


def test_a_locked_location_says_what_it_waits_for_and_opens_when_that_holds() -> None:
    player = locked(door("town"))
    assert player.map.nodes["door"].locked
    player.visit("door")
    assert (player.events, player.map.id) == ([Balked(text="Not without a hat.")], "world")
    player.do(Equip("hat"), Enter())
    assert player.map.id == "town"


def test_the_hero_balks_at_a_locked_fight_and_steps_back() -> None:
    player = locked(encounter("slime"))
    player.walk("door")
    assert player.events == [Walked(("start", "door")), Walked(("door", "start")), Balked("Not without a hat.")]
    assert player.refusal(Walk("beyond")) == "no-way"


def test_a_lock_once_passed_stays_open() -> None:
    player = locked(door("town"))
    player.do(Equip("hat"))
    player.visit("door")
    player.do(GoHome(), Unequip("hat"), Enter())
    assert player.map.id == "town"
