"""Actors on a stage."""

from tests.support.player import reading
from webapp.game.events import CurtainRose, Exited, Gestured, Paused, Placed, Sounded

WAIT = "hero: Hm."


def test_a_scene_plays_on_the_maps_stage_with_the_hero_alone_unless_it_says_otherwise() -> None:
    stage = reading([WAIT]).stage
    assert (stage.art, stage.tune, list(stage.actors)) == ("field", "jig", ["hero"])
    stage = reading({"stage": "inn", "tune": "reel", "cast": {"uncle": 60, "hero": None}, "steps": [WAIT]}).stage
    assert (stage.art, stage.tune, list(stage.actors), stage.actors["uncle"].x) == ("inn", "reel", ["uncle"], 60)


def test_actors_enter_gesture_and_leave_in_order_with_sounds_and_pauses() -> None:
    steps = [{"actor": "uncle", "from": "right", "gait": "run"}, {"actor": "uncle", "do": "bow"}]
    player = reading([*steps, {"sound": "door"}, {"wait": 300}, {"exit": "uncle", "to": "left"}, WAIT])
    [entrance] = player.saw(Placed)
    assert (entrance.id, entrance.wing, entrance.gait, entrance.actor.facing) == ("uncle", "right", "run", "left")
    assert player.events[1:] == [
        entrance,
        Gestured("uncle", "bow"),
        Sounded("door"),
        Paused(300),
        Exited("uncle", "left"),
    ]
    assert list(player.stage.actors) == ["hero"]


def test_an_actor_faces_the_way_it_walks_and_can_turn() -> None:
    player = reading([{"actor": "hero", "at": 5}, {"actor": "hero", "facing": "right"}, WAIT])
    assert [(placed.actor.x, placed.actor.facing) for placed in player.saw(Placed)] == [(5, "left"), (5, "right")]


def test_a_prop_is_held_until_it_is_put_away() -> None:
    player = reading(
        [{"actor": "hero", "holds": {"prop": "key"}}, WAIT, {"actor": "hero", "holds": {"prop": None}}, WAIT]
    )
    assert player.stage.actors["hero"].look.gear["prop"] == "key"
    player.tap()
    assert "prop" not in player.stage.actors["hero"].look.gear


def test_a_mood_lasts_as_long_as_its_line() -> None:
    player = reading(["hero cross: Oi!", WAIT])
    assert player.stage.actors["hero"].face == "cross"
    player.tap()
    assert player.stage.actors["hero"].face == "idle"


def test_a_new_section_has_a_fresh_cast() -> None:
    player = reading({"cast": {"uncle": 75}, "steps": [WAIT, {"stage": "attic"}, WAIT]})
    player.tap()
    assert player.events == [CurtainRose(player.stage)]
    assert (player.stage.art, list(player.stage.actors)) == ("attic", ["hero"])


def test_a_member_of_the_cast_may_wait_on_a_condition() -> None:
    cast = {"uncle": {"at": 60, "if": "home"}, "slime": {"from": "right", "if": "home"}, "chest": {"if": "begun"}}
    assert set(reading({"cast": cast, "steps": [WAIT]}).stage.actors) == {"hero", "chest"}
