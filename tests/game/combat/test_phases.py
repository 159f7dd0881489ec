"""Phases that begin on a round, a flag or an item, and the scenes that break a fight off."""

import pytest
from msgspec.structs import replace

from tests.support.lighthouse import REMEMBERS, drowned_man
from tests.support.player import Player, present
from tests.support.shipped import shipped
from tests.support.worlds import Json, each, encounter, enemy, event, item, road, world
from webapp.game.commands import Choose, Pick, RunAway, TryAgain
from webapp.game.content import Content
from webapp.game.engine import copy_of
from webapp.game.events import FightResumed, PhaseBegan
from webapp.game.saves.validation import validate_state
from webapp.game.wilds.enemy_scaling import scaled_enemy

SPEECH = ["slime: That is my hand.", "slime: I kept the light."]
MIDWAY = {"at": 6, "scene": "he-remembers"}


def lighthouse(foe: Json, speech: object = SPEECH, **scenes: object) -> Content:
    nodes = road(start={}, lair=encounter("slime"))
    scenes = ({"he-remembers": speech} if speech else {}) | scenes
    return world(nodes, enemies={"slime": foe}, items={"logbook": item()}, scenes=scenes)


def meeting(content: Content, *items: str) -> Player:
    player = Player(content)
    player.state.hero.items += items
    player.walk("lair")
    return player


def midway(speech: object = SPEECH, *later: Json) -> Player:
    """A player at the first line of a scene, after two rounds won."""
    player = meeting(lighthouse(enemy(phases=[MIDWAY, *later], tells=100), speech))
    for _ in range(2):
        player.pick("sword", against="sorcery")
    return player


def standing(player: Player) -> tuple[int, int, int]:
    return player.fight.round, player.fight.hero.health, player.fight.foe.health


def test_the_tide_takes_a_heart_every_third_round_and_the_logbook_makes_him_remember_who_he_is() -> None:
    content = lighthouse(drowned_man())
    stranger, friend = meeting(content), meeting(content, "logbook")
    assert (stranger.fight.foe.name, stranger.stage.actors["slime"].look.art) == ("The Drowned Man", "slime")

    assert [began.name for began in friend.saw(PhaseBegan)] == ["Keeper Ambrose"]
    assert (present(friend.scene.line).name, friend.stage.actors["slime"].look.art) == ("Keeper Ambrose", "uncle")
    assert friend.read() == ["That is my hand.", "I kept the light."]
    assert (friend.fight.foe.name, friend.stage.actors["slime"].look.art) == ("Keeper Ambrose", "uncle")

    for player in stranger, friend:
        assert [player.pick("sword", against="sword").health[0] for _ in range(6)] == [10, 10, 9, 9, 9, 8]


def test_a_phase_begins_with_its_round_and_brings_its_tune() -> None:
    player = meeting(lighthouse(enemy(phases=[{"round": 3, "tune": "hymn", "power": each(5)}])))
    tunes = [(player.pick("sword", against="sword"), player.stage.tune)[1] for _ in range(3)]
    assert (tunes, player.fight.foe.moves.sword.power) == (["jig", "hymn", "hymn"], 5)


@pytest.mark.parametrize(
    ("items", "name", "quip"), [((), "The Drowned Man", "Glub."), (("logbook",), "Keeper Ambrose", "Sorry.")]
)
def test_a_later_phase_keeps_only_what_really_happened(items: tuple[str, ...], name: str, quip: str) -> None:
    phases = [REMEMBERS | {"quips": {"hit": "Sorry."}}, {"at": 8, "power": each(7)}]
    player = meeting(lighthouse(drowned_man(phases=phases, quips={"hit": "Glub."})), *items)
    player.read()
    player.pick("sword", against="sorcery")
    assert (player.fight.foe.name, player.fight.foe.moves.sword.power) == (name, 7)
    assert player.pick("sword", against="sorcery").quip == quip


def test_a_phase_waits_for_all_that_it_asks() -> None:
    content = lighthouse(drowned_man(phases=[REMEMBERS | {"round": 2}]))
    stranger, friend = meeting(content), meeting(content, "logbook")
    assert friend.view.screen == "combat"
    for player in stranger, friend:
        player.pick("sword", against="sword")
    assert (stranger.view.screen, friend.view.screen) == ("combat", "story")


def test_the_fight_goes_on_where_it_stood_with_the_same_pick_planned() -> None:
    player = midway()
    plan = present(player.state.fight).plan
    assert [player.refusal(command) for command in (Pick("sword"), RunAway())] == ["not-now"] * 2
    player.state = validate_state(player.content, copy_of(player.state))
    assert len(player.read()) == 2
    assert (standing(player), player.fight.tell, len(player.saw(FightResumed))) == ((3, 10, 6), plan, 1)
    player.triumph()
    assert player.map.nodes["lair"].done


def test_no_blow_skips_a_scene() -> None:
    phases = [{"at": 2, "scene": "he-remembers"}, {"at": 1, "scene": "last-words"}]
    player = meeting(lighthouse(enemy(health=3, phases=phases), **{"last-words": ["slime: Oh."]}))
    player.state.hero.xp, present(player.state.fight).level = 10, 2
    assert player.pick("sword", against="sorcery").health[1] == 1
    assert player.read() == ["That is my hand.", "I kept the light.", "Oh."]


@pytest.mark.parametrize(("choice", "name"), [(0, "Ambrose"), (1, "Slime")])
def test_a_choice_in_the_scene_can_begin_the_next_phase(choice: int, name: str) -> None:
    speech = [{"choices": ["Tell him", {"text": "Say nothing", "to": "end"}]}, {"set": "told"}]
    player = midway(speech, {"if": "told", "name": "Ambrose"})
    player.do(Choose(choice))
    assert (player.fight.foe.name, standing(player)) == (name, (3, 10, 6))


def test_a_gift_in_the_scene_is_shown_over_it() -> None:
    player = midway([{"give": "logbook"}])
    assert player.view.screen == "story"
    player.dismiss()
    assert standing(player) == (3, 10, 6)


def test_the_scene_that_began_the_fight_gets_its_stage_back() -> None:
    tale = {"cast": {"hero": 10, "uncle": 90}, "steps": [{"fight": "slime"}, "uncle: Well done."]}
    scenes = {"tale": tale, "he-remembers": SPEECH}
    player = Player(world(road(start={}, inn=event("tale")), enemies={"slime": enemy(phases=[MIDWAY])}, scenes=scenes))
    player.visit("inn")
    for _ in range(2):
        player.pick("sword", against="sorcery")
    assert set(player.stage.actors) == {"hero", "slime"}
    player.read()
    player.triumph()
    assert (player.line, {name: actor.x for name, actor in player.stage.actors.items()}) == (
        "Well done.",
        {"hero": 10, "uncle": 90},
    )


def test_leaving_the_scene_abandons_the_fight_and_a_fight_or_journey_in_it_is_passed_over() -> None:
    assert not midway([{"jump": "leave"}]).map.nodes["lair"].done
    assert standing(midway([{"fight": "slime"}, {"travel": "world/start"}])) == (3, 10, 6)


def test_trying_again_starts_from_the_first_phase() -> None:
    player = midway()
    player.read()
    player.lose()
    player.do(TryAgain())
    assert standing(player) == (1, 10, 10)


@pytest.mark.parametrize(
    ("phases", "speech", "lines"),
    [
        ([MIDWAY], ["slime: New.", *SPEECH], 2),
        ([{"at": 9}, MIDWAY], SPEECH, 2),
        ([], SPEECH, 2),
        ([{"at": 6}], None, 0),
    ],
    ids=["line added", "phase added", "phase deleted", "scene deleted"],
)
def test_an_edit_during_the_scene_loses_nothing_and_repeats_nothing(
    phases: list[Json], speech: object, lines: int
) -> None:
    player = midway()
    player.switch_to(lighthouse(enemy(phases=phases), speech))
    assert (len(player.read()), standing(player)) == (lines, (3, 10, 6))
    player.pick("sword", against="sorcery")
    assert standing(player) == (4, 10, 4)


def test_the_wilds_leave_out_what_belongs_to_the_story() -> None:
    story, name = shipped(), present(shipped().wilds).biomes[0].enemies[0]
    foe = lighthouse(drowned_man(phases=[REMEMBERS, MIDWAY])).enemies["slime"]
    wild = scaled_enemy(replace(story, enemies=story.enemies | {name: foe}), name, "seed", 1, 1, None)
    assert (wild.tells_story, len(wild.stances), wild.name_in(1)) == (False, 2, "The Drowned Man")


def test_two_phases_at_one_health_hold_a_blow_back_no_more_than_one() -> None:
    phases = [{"at": 8, "if": {"has": "logbook"}}, {"at": 8}, {"at": 3}]
    foe = lighthouse(enemy(epithet="Drowned", phases=phases)).enemies["slime"]
    assert foe.unlocking([1]).least_health(0) == foe.least_health(0) == 4


def test_a_flag_from_the_scene_begins_its_phase_at_once_on_a_second_try() -> None:
    player = midway([{"set": "told"}], {"if": "told", "name": "Ambrose"})
    player.lose()
    player.do(TryAgain())
    assert (player.fight.foe.name, standing(player)) == ("Ambrose", (1, 10, 10))
