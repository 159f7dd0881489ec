"""Fades, pictures, silence, and the step that moves the hero."""

from typing import Any

from tests.support.player import Player, reading, tale
from tests.support.worlds import area, event, road, world
from webapp.game.commands import Enter, GoHome
from webapp.game.events import Covered, CurtainRose, MusicChanged
from webapp.game.saves.validation import validate_state

LINE = "uncle: hm"


def covers(player: Player) -> tuple[str | None, str | None]:
    return player.stage.fade, player.stage.picture


def test_a_fade_outlasts_a_change_of_stage_and_a_picture_does_not() -> None:
    steps = [LINE, {"picture": "chart"}, LINE, {"fade": "out"}, {"stage": "field"}, LINE, {"fade": "in"}, LINE]
    player = reading(steps)
    player.tap()
    assert (covers(player), player.saw(Covered)) == ((None, "chart"), [Covered(picture="chart")])
    player.tap()
    assert covers(player) == ("dark", None)
    player.tap()
    assert covers(player) == (None, None)


def test_a_scene_can_open_in_the_dark_and_then_fade_in() -> None:
    player = reading({"stage": "field", "steps": [{"fade": "out"}, {"fade": "in"}, LINE]})
    assert ([rise.stage.fade for rise in player.saw(CurtainRose)], player.saw(Covered)) == (["dark"], [Covered()])


def test_a_fight_uncovers_the_stage_for_good() -> None:
    player = reading([{"fade": "white"}, {"picture": "chart"}, {"fight": "slime"}, LINE])
    assert covers(player) == (None, None)
    player.triumph()
    assert covers(player) == (None, None)


def test_silence_and_new_music_leave_the_cast_where_they_stand() -> None:
    player = reading({"cast": {"uncle": 70}, "steps": [{"tune": None}, LINE, {"music": "dirge"}, LINE]})
    assert (player.stage.tune, player.saw(MusicChanged)) == ("", [MusicChanged(tune="")])
    player.tap()
    assert (player.stage.tune, set(player.stage.actors)) == ("dirge", {"hero", "uncle"})


def test_a_silent_scene_stays_silent_through_a_new_section_and_ends_with_the_maps_tune() -> None:
    player = reading({"tune": None, "steps": [{"stage": "field"}, LINE]})
    assert player.stage.tune == ""
    player.tap()
    assert player.map.tune


def test_a_loaded_save_keeps_its_cover_and_silence_unless_the_picture_is_gone() -> None:
    player = reading([{"music": None}, {"picture": "chart"}, {"fade": "out"}, LINE])
    player.state = validate_state(player.content, player.state)
    assert (covers(player), player.stage.tune) == (("dark", "chart"), "")
    player.switch_to(tale([{"fade": "out"}, LINE]))
    assert covers(player) == ("dark", None)


def ferry(steps: list[Any], isle: dict[str, Any] | None = None, **node: Any) -> Any:
    scenes = {"ferry": steps, "row": [{"travel": "isle/beach"}, "uncle: unheard"], "landing": ["uncle: ashore"]}
    nodes = road(start={}, jetty=event("ferry", **node))
    return world(nodes, maps={"isle": area(road(rock={}, **(isle or {"beach": {}})))}, scenes=scenes)


def test_travel_ends_the_scene_and_its_callers_and_finishes_the_node() -> None:
    player = Player(ferry([{"call": "row"}, "uncle: unheard"], gives={"coins": 3}))
    player.visit("jetty")
    player.dismiss()
    assert (player.map.id, player.map.here, player.coins) == ("isle", "beach", 3)
    player.do(GoHome())
    assert player.map.here == "jetty" and player.map.nodes["jetty"].done
    player.do(Enter())
    assert player.map.id == "isle"


def test_a_scene_that_starts_on_arrival_follows() -> None:
    player = Player(ferry([{"call": "row"}], {"beach": event("landing", auto=True)}))
    player.visit("jetty")
    assert (player.read(), player.map.id) == (["ashore"], "isle")


def test_the_opening_can_start_the_hero_elsewhere() -> None:
    player = Player(world(maps={"isle": area(road(beach={}))}, scenes={"opening": [{"travel": "isle/beach"}]}))
    assert (player.map.id, player.state.stack) == ("isle", [])


def test_a_destination_that_is_deleted_on_the_way_leaves_the_hero_where_they_are() -> None:
    player = Player(ferry([{"call": "row"}], gives={"coins": 3}))
    player.visit("jetty")
    player.switch_to(world(road(start={}, jetty={})))
    player.dismiss()
    assert (player.map.id, player.map.here) == ("world", "jetty")
