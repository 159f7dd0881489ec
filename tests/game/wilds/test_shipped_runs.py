"""What holds all through runs in the shipped Wilds, whatever is pressed."""

from random import Random

import pytest
from msgspec import json
from msgspec.structs import replace

from tests.support.buttons import buttons
from tests.support.player import Player
from tests.support.shipped import shipped
from webapp.game.commands import Equip, GoHome, RunAway, Unequip
from webapp.game.saves.reconcile import reconcile
from webapp.game.state import State
from webapp.game.turn import Turn
from webapp.game.views.build import view_after
from webapp.game.wilds import runs
from webapp.game.wilds.run_hero import kit_ids
from webapp.play.saves.save_files import read_file, write_file


@pytest.mark.parametrize("seeds", [range(3), pytest.param(range(3, 60), marks=pytest.mark.soak)])
def test_every_button_works_and_every_moment_can_be_stored_edited_and_loaded(seeds):
    content, kits, wins = shipped(), kit_ids(shipped()), 0
    for seed in seeds:
        player, dice = Player(content, seed), Random(seed)
        runs.arrive(Turn(content, player.state), runs.new_run(content, str(seed), kits[seed % len(kits)]))
        player.state.stage, story = None, player.state
        view = player.view
        while (run := player.state.run) and run.depth < 10:
            if (fight := player.state.fight) and not fight.ending:  # short fights, so that the run gets far
                fight.foe = replace(fight.foe, health=min(fight.foe.health, 5)) if fight.last else fight.foe
                fight.hero = replace(fight.hero, health=player.fight.hero.full_health)
                view = player.view
            before = player.state
            player.do(dice.choice([b for b in buttons(view) if not isinstance(b, RunAway | GoHome | Equip | Unequip)]))
            reused, view = view_after(content, player.state, before, view), player.view
            assert reused == view
            assert json.decode(json.encode(player.state), type=State) == player.state
            assert reconcile(content, replace(player.state, content="another")) == player.state
            if dice.random() < 0.05:
                assert isinstance(read_file(content, write_file(player.state)), State)
        wins += player.state.tiers_won
        if run := player.state.run:
            runs.finish(Turn(content, player.state), run)
        assert (player.state.flags, player.state.counters) == (story.flags, story.counters)
    assert wins > len(seeds) / 2, "most runs get past the boss, though one doubled blow can end any"
