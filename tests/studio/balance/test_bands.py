"""Finding fights, and holding them up to their bands."""

from tests.support.worlds import area, each, encounter, enemy, event, road, world
from webapp.studio.balance.bands import encounters, measure_encounter, model_of, pushovers


def test_every_enemy_is_found_and_meets_the_hero_of_its_node_or_map() -> None:
    nodes = road(
        start={},
        lair=encounter("guard", hero={"level": 3, "gear": ["stick"]}),
        box={"kind": "treasure", "gives": {"coins": 1}, "mimic": "mimic"},
        inn=event("outer"),
    )
    wanderers = {"rate": 10, "enemies": "slime", "scenes": "ambush"}
    content = world(
        maps={"world": area(nodes, random=wanderers, hero={"level": 2, "gear": ["stick"]})},
        enemies={name: enemy(boss=name == "king") for name in ("guard", "mimic", "king", "bandit", "spare")},
        scenes={
            "outer": [{"call": "inner"}],
            "inner": [{"fight": "king"}, {"call": "outer", "if": "again"}],
            "ambush": [{"fight": "bandit"}],
        },
    )
    assert {meeting.enemy: (meeting.map, meeting.kind, meeting.hero.level) for meeting in encounters(content)} == {
        "slime": ("world", "random", 2),
        "bandit": ("world", "random", 2),
        "guard": ("world", "mandatory", 3),
        "mimic": ("world", "mandatory", 2),
        "king": ("world", "boss", 2),
        "spare": (None, "mandatory", 1),
    }


def test_a_fight_outside_its_band_is_flagged_unless_exempt() -> None:
    enemies = {"slime": enemy(health=2), "ogre": enemy(power=each(5)), "tutor": enemy(health=2, exempt=True)}
    content = world(road(start={}, lair=encounter(*enemies)), enemies=enemies)
    rows = [measure_encounter(content, meeting) for meeting in encounters(content)]
    assert {row.enemy: row.flags for row in rows} == {
        "slime": ("rounds low", "glancer high"),
        "ogre": ("glancer low", "learner low", "reader low"),
        "tutor": (),
    }
    assert pushovers(rows) == {"world": (1, 2)}


def test_a_reference_hero_has_tricks_only_once_the_story_has_given_them() -> None:
    nodes = road(start={}, gate=encounter("tutor"), lair=encounter("slime", hero={"level": 2, "gear": ["stick"]}))
    fights = {"nerve": {"done": "world/gate"}, "tricks": [{"name": "Peek", "do": "peek"}]}
    content = world(nodes, enemies={"tutor": enemy(), "slime": enemy()}, game={"fights": fights})
    tricks = {meeting.enemy: len(model_of(content, meeting).hero.tricks) for meeting in encounters(content)}
    assert tricks == {"tutor": 0, "slime": 1}
