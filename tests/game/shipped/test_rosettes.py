"""The shipped rosettes can be earned."""

from itertools import pairwise

from tests.support.shipped import shipped, whole_story


def nodes():
    return [node for area in shipped().maps.values() for node in area.nodes.values()]


def test_the_story_earns_its_own_in_order_and_leaves_many_to_come_back_for():
    earned = whole_story()[-1].rosettes
    milestones = ["pot-luck", "keyholder", "let-them-eat-crab", "nothing-to-report"]
    assert [name for name in earned if name in milestones] == milestones
    assert len(earned) <= len(shipped().rosettes) * 2 / 3
    assert all(set(before.rosettes) <= set(after.rosettes) for before, after in pairwise(whole_story()))


def test_the_game_has_enough_of_all_that_is_counted():
    rosettes = shipped().rosettes
    assert rosettes["people-person"].totals["kinds"] < len(shipped().enemies)
    assert rosettes["nosy-parker"].totals["secrets"] <= sum(node.kind == "secret" for node in nodes())
    assert rosettes["mind-the-teeth"].times < sum(node.mimic is not None for node in nodes())
    assert rosettes["gone-feral"].totals["tier"] <= len(shipped().wilds.tiers)
    assert all(shipped().enemies[name].stances[0].spots for name in rosettes["rise-to-the-bait"].against)
