"""The fights that break up the talk in town and at the Cabin. None of them bars the story."""

from itertools import groupby

import pytest

from tests.support.player import Player, present
from tests.support.shipped import shipped, whole_story
from webapp.game import commands
from webapp.studio.jumping.start import JumpStart, state_after

# Without these fights, the bot gives over 200 commands on its first tour of the town, and about 400 after the Queen.
MOST_COMMANDS_WITHOUT_A_FIGHT = 200
TO_THE_CELLAR = [commands.Go("right"), commands.Go("right"), commands.Go("down")]
CABIN_SOLVED = ("cabin-unlocked", "red-bolt", "blue-bolt", "purple-bolt", "cellar-open")
FIGHTS = {
    "gerald": ("little-grumbling", "old-moan", ["I've had it worse", "I was robbed by herbs", "Weather him"]),
    "bunbailiff": ("world", "cabin", [*TO_THE_CELLAR, "Who's that in the corner?", "I'm guarding that!"]),
    "barbs-stew": ("little-grumbling", "tavern", ["About that stew", "One stew, please"]),
    "complaints-box": ("little-grumbling", "well", ["I'll handle them"]),
}


def test_the_bot_meets_them_all_and_never_goes_long_without_a_fight():
    assert FIGHTS.keys() <= whole_story()[-1].bestiary.keys()
    runs = groupby(whole_story(), key=lambda state: state.fight is not None)
    assert max(len(list(states)) for fighting, states in runs if not fighting) <= MOST_COMMANDS_WITHOUT_A_FIGHT


def seek(player, answers):
    """Enters the node and gives each of the answers that is on offer. Tells whether a fight began."""
    player.do(commands.Enter())
    for answer in answers:
        player.read()
        if not isinstance(answer, str):
            player.do(answer)
        elif player.view.scene and answer in player.scene.choices:
            player.do(commands.Choose(player.scene.choices.index(answer)))
    player.read()
    return player.state.fight is not None


@pytest.mark.parametrize("enemy", FIGHTS)
@pytest.mark.parametrize("later", [(), ("salt-won", "bakery-open", "bakery-saved", "the-end")])
def test_a_game_that_is_already_past_the_cabin_can_lose_each_fight_and_then_win_it_once(enemy, later):
    map_id, node, answers = FIGHTS[enemy]
    player = Player(shipped())
    flags = ("starter-found", *CABIN_SOLVED, *later)
    player.state = state_after(shipped(), JumpStart(map_id, node, flags=flags, done=(f"{map_id}/{node}",), story=False))
    for finish in player.lose, player.win:
        assert seek(player, answers)
        assert present(player.state.fight).enemy == enemy
        finish()
        player.dismiss()
        player.read()
        player.state.stack, player.state.stage = [], None
    assert not seek(player, answers)
