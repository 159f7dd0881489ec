"""Each shipped rosette is earned by playing the shipped game."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from itertools import pairwise

import pytest

from tests.support.player import Player, present
from tests.support.shipped import moment, shipped, whole_story
from tests.support.wilds import next_step
from webapp.game import commands
from webapp.game.combat.attacks import ATTACKS, Attack, counter
from webapp.game.combat.rules import FightRules
from webapp.game.combat.setup import rules_of
from webapp.game.dice import Dice
from webapp.game.engine import apply, copy_of
from webapp.game.events import Refused
from webapp.game.riddle.fight import RiddleFight
from webapp.game.riddle.schedule import make_riddle
from webapp.game.rosettes.awards import earned_between
from webapp.game.state import Fight, Shopping, State
from webapp.game.turn import Situation, Turn
from webapp.game.wilds import runs
from webapp.game.wilds.road_layout import DEEPER
from webapp.game.wilds.run_hero import kit_ids

MILESTONES = ["pot-luck", "keyholder", "let-them-eat-crab", "nothing-to-report"]
EXPLORING = [
    "deerly-beloved", "mind-the-teeth", "crust-buster", "nosy-parker", "people-person", "in-your-element",
    "pest-control",
]  # fmt: skip
WILDS = ["off-the-map", "there-and-back", "gone-feral"]
RIDDLES = ["penny-drops", "smart-cookie", "daily-bread"]
TABLES = [
    "upwardly-mobile", "nice-and-first", "breathing-space", "ruler-of-the-pond", "behind-you", "part-of-the-furniture",
]  # fmt: skip

Tactic = Callable[[FightRules, Fight], Attack]


def giving(result: str, rules: FightRules, fight: Fight) -> Attack:
    return next(pick for pick in ATTACKS if rules.step(fight.position, pick, fight.plan)[1].result == result)


winning = partial(giving, "win")


def baiting(rules: FightRules, fight: Fight) -> Attack:
    """Wins each round, unless a draw would show the enemy a habit."""
    shows_habit = rules.spotted(rules.step(fight.position, fight.plan, fight.plan)[0])
    return fight.plan if shows_habit and not rules.spotted(fight.position) else winning(rules, fight)


# How to play for each, as one who reads every pick aright.
TACTICS: dict[str, Tactic] = {
    "not-a-crumb": winning,
    "read-like-a-book": winning,
    "hard-cheese": winning,
    "rise-to-the-bait": baiting,
    "ta-da": lambda rules, fight: giving("draw" if fight.round < 4 else "win", rules, fight),
    "by-a-whisker": lambda rules, fight: giving("loss" if fight.hero.health > 1 else "win", rules, fight),
    "had-it-coming": partial(giving, "draw"),
    "one-trick-pony": lambda *_: "sword",
}


def resumed(state: State) -> Player:
    player = Player(shipped())
    player.state = copy_of(state)
    player.state.rosettes, player.state.tallies = [], {}
    return player


def attempt(player: Player, *choices: commands.Command) -> bool:
    """Gives the first of these commands that is allowed, if any is."""
    for command in choices:
        player.state, player.events = apply(player.content, player.state, command)
        if not player.saw(Refused):
            return True
    return False


def play_round(player: Player, tactic: Tactic) -> None:
    fight = present(player.state.fight)
    wanted = tactic(rules_of(Situation(player.content, player.state), fight), fight)
    assert attempt(player, *map(commands.Pick, (wanted, fight.plan, *ATTACKS)))


def test_every_rosette_has_a_test_here():
    assert {*MILESTONES, *EXPLORING, *TACTICS, *WILDS, *RIDDLES, *TABLES, "my-cup-of-tea"} == set(shipped().rosettes)


def test_the_story_earns_its_own_in_order_and_leaves_many_to_come_back_for():
    earned = whole_story()[-1].rosettes
    assert [name for name in earned if name in MILESTONES] == MILESTONES
    assert set(EXPLORING) <= set(earned)
    assert len(earned) <= len(shipped().rosettes) * 2 / 3
    assert all(set(before.rosettes) <= set(after.rosettes) for before, after in pairwise(whole_story()))


@pytest.mark.parametrize("name", TACTICS)
def test_some_fight_of_the_story_earns_it(name):
    def earns(start: State, seed: int) -> bool:
        player = resumed(start)
        player.state.dice = Dice(seed)
        attempt(player, commands.SetDifficulty("hard" if name == "hard-cheese" else "normal"))
        while not (fight := present(player.state.fight)).ending and fight.round < 60:
            if name == "ta-da":
                attempt(player, commands.UseTrick("double"))
            play_round(player, TACTICS[name])
        return name in player.state.rosettes

    starts = [state for state in whole_story() if isinstance(state.activity, Fight) and state.activity.round == 1]
    against = shipped().rosettes[name].against
    suitable = [start for start in starts if not against or start.fight.enemy in against]
    assert any(earns(start, seed) for seed in range(20) for start in suitable)


def test_the_kettle_brews_the_perfect_cuppa():
    at_kettle = [state for state in whole_story() if isinstance(state.activity, Shopping)]
    player = resumed([state for state in at_kettle if state.activity.shop == "kettle"][-1])
    player.do(commands.Brew(("water", "fire", "air", "earth")))
    assert "my-cup-of-tea" in player.state.rosettes


def test_a_run_won_on_the_fifth_tier_earns_those_of_the_wilds():
    content, player = shipped(), resumed(moment(lambda state: not state.stack))
    assert len(content.wilds.tiers) >= 5
    runs.arrive(Turn(content, player.state), runs.new_run(content, "seed", kit_ids(content)[0], tier=5))
    while not present(player.state.run).won:
        if isinstance(player.state.activity, Fight):
            play_round(player, winning)
        elif player.state.stack:
            assert attempt(player, commands.Go("left"), commands.Choose(0), commands.Continue(), commands.Pick("sword"))
        elif player.state.node == DEEPER:
            player.do(commands.Enter())
        else:
            player.do(next_step(Situation(content, player.state), DEEPER))
    assert set(WILDS) <= set(player.state.rosettes)


def test_a_week_of_riddles_can_be_solved_unhurt_which_earns_theirs():
    content = shipped()
    for number in range(7):
        riddle = make_riddle(content.riddle, content.game, date(2027, 1, 4) + timedelta(number), lambda *_: 1)
        fight = RiddleFight(riddle, content.game)
        while not fight.ending:
            best = counter(fight.next_pick)
            fight.play(fight.next_pick if best == fight.barred else best)
        assert fight.score == riddle.hearts
    earned = earned_between(content, {}, {"riddles": 7, "flawless-riddles": 7, "riddle-streak": 7})
    assert {each.name for each in earned} == {content.rosettes[name].name for name in RIDDLES}


def test_a_fine_win_at_each_table_earns_the_taverns():
    content = shipped()
    record = {f"{game}-wins": 1 for game in content.tables} | {"table-kinds": len(content.tables)}
    record["ambition-first-in-good-faith"] = 1
    assert {each.name for each in earned_between(content, {}, record)} == {content.rosettes[it].name for it in TABLES}
