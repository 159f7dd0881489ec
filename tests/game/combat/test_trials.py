"""Draws, counters that fall and are spoken, habits that are named, and the credits."""

from collections.abc import Callable
from random import Random

import pytest

from tests.support.player import Player, reading, tale
from tests.support.worlds import world
from webapp.game.combat.attacks import ATTACKS, Attack, Result, counter, result_of, shifted
from webapp.game.combat.habits import Habits
from webapp.game.vocabulary import Habit
from webapp.studio.autoplay.playthrough import play
from webapp.studio.softlocks import find_traps

SUSPECTS = ["butcher", "baker", "chandler"]
ENDING = {"set": "the-end"}
TUNING = world().game.tuning
Style = Callable[[Random, Attack, Result], Attack]
STYLES: dict[Habit, Style] = {
    "shield": lambda dice, _last, _result: "shield" if dice.random() < 0.6 else dice.choice(ATTACKS),
    "repeats": lambda dice, last, result: last if result == "win" else dice.choice(ATTACKS),
    "switches": lambda dice, last, result: shifted(last, dice.choice((1, 2) if result == "loss" else (0, 1, 2))),
    "cycles": lambda _dice, last, _result: counter(last),
    "none": lambda dice, _last, _result: dice.choice(ATTACKS),
}


def test_a_draw_sets_one_flag_for_good_and_any_may_come_up() -> None:
    content, culprits = tale([{"draw": SUSPECTS}] * 5), set()
    for seed in range(20):
        player = Player(content, seed)
        player.visit("inn")
        [culprit] = player.state.flags.intersection(SUSPECTS)
        culprits.add(culprit)
    assert culprits == set(SUSPECTS)


def test_the_search_follows_every_result_of_a_draw() -> None:
    assert not find_traps(tale([{"draw": SUSPECTS}, ENDING | {"if": {"any": SUSPECTS}}]))
    [trap] = find_traps(tale([{"draw": SUSPECTS}, ENDING | {"if": {"any": SUSPECTS[:2]}}]))
    assert "draw 'chandler'" in trap.message


def test_a_counter_is_spoken_and_never_falls_below_zero() -> None:
    score = "uncle: {count:marks} for {hero}"
    player = reading([{"count": ["marks"] * 2}, {"uncount": "marks"}, score, {"uncount": ["marks"] * 2}, score])
    assert player.read() == ["1 for Pip", "0 for Pip"]


@pytest.mark.parametrize(("earned", "passes"), [(2, False), (3, True), (9, True)])
def test_the_search_takes_a_point_back(earned: int, passes: bool) -> None:
    marking = {"count": ["marks"] * earned, "uncount": "marks", "once": True}
    assert bool(find_traps(tale([marking, ENDING | {"if": {"counted": {"marks": 2}}}]))) != passes


def habit_after_playing(style: Style, seed: int) -> Habit:
    dice, habits = Random(seed), Habits()
    pick = dice.choice(ATTACKS)
    for _ in range(150):
        result = result_of(pick, dice.choice(ATTACKS))
        habits.learn(pick, result, TUNING)
        pick = style(dice, pick, result)
    return habits.strongest()


@pytest.mark.parametrize("habit", STYLES)
def test_a_habit_is_named_truly_in_four_games_out_of_five(habit: Habit) -> None:
    assert sum(habit_after_playing(STYLES[habit], seed) == habit for seed in range(20)) >= 16


def test_a_line_can_name_the_habit() -> None:
    player = Player(tale([{"say": f"uncle: {habit}", "if": {"habit": habit}} for habit in STYLES]))
    for _ in range(9):
        player.state.habits.learn("shield", "draw", TUNING)
    player.visit("inn")
    assert player.read() == ["shield"]


def test_the_credits_wait_for_a_tap_which_the_bot_gives() -> None:
    steps = [{"credits": [{"heading": "Cast", "parade": ["hero", "slime"], "lines": "And {hero}"}]}, ENDING]
    player = reading(steps)
    [part] = player.scene.credits
    assert (part.heading, part.lines, [look.art for look in part.parade]) == ("Cast", ("And Pip",), ["hero", "slime"])
    assert "the-end" not in player.state.flags
    *_, last = play(tale(steps), "reader", 1)
    assert "the-end" in last.state.flags
