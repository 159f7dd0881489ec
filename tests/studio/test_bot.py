"""The bot, on games that it has never seen."""

import pytest

from tests.support.player import fighting, present
from tests.support.worlds import Json, area, each, encounter, enemy, event, item, road, world
from webapp.game.combat.attacks import ATTACKS
from webapp.game.commands import Pick
from webapp.game.content import Content
from webapp.studio.autoplay.playthrough import Playthrough, play
from webapp.studio.autoplay.spending import Spending
from webapp.studio.bot import Bot, StuckError

FINALE = {"finale": [{"set": "the-end"}]}
WEAKLING = {"slime": enemy(health=2, xp=4, coins=2)}


def finish(content: Content, player: str = "reader", seed: int = 1) -> Playthrough:
    *_, last = play(content, player, seed)
    return last


def chest(**gives: object) -> Json:
    return {"kind": "treasure", "gives": gives}


def locked(until: Json | str) -> Json:
    return event("finale", lock={"until": until, "says": "Not yet."})


def test_it_takes_a_ferry_as_often_as_an_island_needs() -> None:
    nodes = road(start={}, jetty=event("ferry"), smith=event("smith"))
    isle = area(road(beach={}, hermit=event("hermit"), door=locked({"has": "key"})))
    row = {"text": "Row", "steps": {"travel": "isle/beach"}}
    scenes = {
        "ferry": [{"choices": [{"text": "Swim", "if": "never", "locked": "No."}, "Stay", row]}],
        "hermit": [{"set": "asked"}],
        "smith": [{"if": "asked", "then": {"give": "key"}}],
    }
    assert finish(world(nodes, maps={"isle": isle}, items={"key": item()}, scenes=FINALE | scenes)).fights == 0


def test_it_goes_back_through_other_maps_for_a_lock() -> None:
    nodes = road(start={}, door=locked({"has": "key"}), cave={"kind": "location", "to": "cave"})
    cave = area(road(mouth={"kind": "exit", "to": "world"}, lair=encounter("slime"), end=chest(give="key")))
    content = world(nodes, maps={"cave": cave}, items={"key": item()}, scenes=FINALE, enemies=WEAKLING)
    assert finish(content).fights == 1


@pytest.mark.parametrize(
    "goal",
    [
        locked({"wearing": "candle"}),
        event("brazier"),
        {"kind": "secret", "scene": "finale", "opens": {"element": "fire"}},
    ],
    ids=["lock", "puzzle", "secret"],
)
def test_it_puts_on_worse_gear_when_that_is_asked_for(goal: Json) -> None:
    brazier = [
        {"attacks": {"sword": "leave", "shield": "leave", "sorcery": "next"}},
        {"set": "the-end", "if": {"element": "fire"}},
    ]
    content = world(
        road(start={}, box=chest(give=["candle", "comet"]), goal=goal),
        items={"candle": item("sorcery", element="fire"), "comet": item("sorcery", power=3)},
        scenes=FINALE | {"brazier": brazier},
    )
    assert finish(content).state.hero.worn["sorcery"] == "candle"


@pytest.mark.parametrize("seed", range(4))
def test_it_finds_its_way_round_a_scene_of_rooms(seed: int) -> None:
    house = [
        {"label": "hall"},
        {"arrows": {"left": "leave", "up": "loft", "down": {"to": "cellar", "if": "lamp"}}},
        {"label": "loft"},
        {"choices": [{"text": "Jump", "to": "leave"}, {"text": "Back", "to": "hall"}, {"text": "Look", "to": "next"}]},
        {"set": "lamp"},
        {"jump": "loft"},
        {"label": "cellar"},
        {"set": "the-end"},
    ]
    assert "lamp" in finish(world(road(start={}, house=event("house")), scenes={"house": house}), seed=seed).state.flags


def test_it_repeats_the_right_answers_of_a_riddle_that_starts_again_after_a_wrong_one() -> None:
    answers = ("sword", "shield", "sword", "sorcery", "shield", "sword")
    asked = ({"attacks": dict.fromkeys(ATTACKS, "again") | {answer: "next"}} for answer in answers)
    riddle = [{"label": "again"}, *asked, {"set": "the-end"}]
    content = world(road(start={}, sphinx=event("riddle")), scenes={"riddle": riddle})
    assert finish(content).commands < 100  # forgetting them takes several hundred


def test_it_goes_back_to_a_shop_for_better_gear_and_for_what_a_lock_needs() -> None:
    content = world(
        road(start={}, stall=event("stall"), box=chest(coins=20), door=locked({"has": "ticket"})),
        items={"axe": item("sword", power=1, price=5), "twig": item("sword", price=1), "ticket": item(price=5)},
        shops={"stall": {"name": "Stall", "stock": ["twig", "axe", "ticket"]}},
        scenes=FINALE | {"stall": [{"shop": "stall"}]},
    )
    hero = finish(content).state.hero
    assert (hero.worn["sword"], hero.coins) == ("axe", 10)


@pytest.mark.parametrize(("until", "fights"), [({"level": 1}, range(2)), ({"level": 3}, range(8, 11))])
def test_it_seeks_random_fights_only_when_a_lock_asks_for_them(until: Json, fights: range) -> None:
    meadow = area(road(start={}, lane={}, door=locked(until)), random={"rate": 50, "enemies": "slime"})
    assert finish(world(maps={"world": meadow}, scenes=FINALE, enemies=WEAKLING)).fights in fights


def test_it_tries_a_lost_fight_again() -> None:
    nodes = road(start={}, lair=encounter("slime"), goal=event("finale"))
    run = finish(world(nodes, scenes=FINALE, enemies={"slime": enemy(power=each(10))}), "masher")
    assert run.state.bestiary["slime"].losses == run.fights - 1 > 0


@pytest.mark.parametrize(
    ("obstacle", "reason"),
    [
        (locked("never"), "world/obstacle stays locked"),
        (encounter("giant", scene="hello"), "lost .* fights at world/obstacle"),
        (event("maze"), "nothing leads out of the scene 'maze'"),
    ],
)
def test_it_says_why_it_is_stuck(obstacle: Json, reason: str) -> None:
    content = world(
        road(start={}, obstacle=obstacle),
        enemies={"giant": enemy(health=99, power=each(99))},
        scenes=FINALE | {"hello": ["hero: Hello."], "maze": [{"label": "top"}, {"arrows": {"left": "top"}}]},
    )
    with pytest.raises(StuckError, match=reason):
        finish(content)


@pytest.mark.parametrize(("tells", "picks"), [(0, 1), (100, 3)])
def test_the_reader_heeds_the_plan_only_when_it_is_told(tells: int, picks: int) -> None:
    player, answers = fighting(enemy(tells=tells)), set()
    for plan in ATTACKS:
        present(player.state.fight).plan = plan
        answers.add(Bot(player.content, "reader", 1).next_command(player.state))
    assert len(answers) == picks
    assert all(isinstance(answer, Pick) for answer in answers)


def test_it_answers_a_scene_in_the_middle_of_a_fight() -> None:
    foe = enemy(health=4, power=each(1), phases=[{"at": 2, "scene": "confession"}])
    scenes = FINALE | {"confession": ["slime: Take it.", {"choices": ["Thanks", "At last"]}, {"give": "key"}]}
    nodes = road(start={}, lair=encounter("slime"), door=locked({"has": "key"}))
    assert finish(world(nodes, items={"key": item()}, scenes=scenes, enemies={"slime": foe})).fights == 1


def test_every_piece_that_it_buys_counts_as_spent() -> None:
    content = world(
        road(start={}, stall=event("stall"), gate=locked({"has": {"fuse": 3}})),
        scenes=FINALE | {"stall": [{"coins": 6}, {"shop": "stall"}]},
        items={"fuse": item(price=2, stacks=True)},
        shops={"stall": {"name": "Stall", "stock": ["fuse"]}},
    )
    coins = Spending(content)
    for run in play(content, "reader", 1):
        coins.note(run.state)
    assert (coins.earned, coins.spent) == (6, 6)
