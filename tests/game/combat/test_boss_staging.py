"""What the browser is told so that it can stage a fight."""

from copy import deepcopy

import pytest
from msgspec.structs import replace

from tests.support.shipped import shipped
from webapp.game.combat.recording import Frame
from webapp.game.commands import Pick
from webapp.game.engine import apply
from webapp.game.events import PhaseBegan, RoundPlayed
from webapp.game.turn import Situation
from webapp.game.views.fight import fight_stage_view, fight_view
from webapp.play.keeping import needs_of
from webapp.studio.jumping.start import JumpStart, state_after

BEAST = "yeast-beast"


def fighting(enemy, *gear, plan="sorcery", phase=0):
    state = deepcopy(state_after(shipped(), JumpStart(fight=enemy, gear=gear or None, story=False)))
    state.fight.plan, state.fight.phase, state.fight.barred = plan, phase, None
    return state


def frame_of(state):
    now = Situation(shipped(), state)
    return Frame(fight_stage_view(now, state.stage, state.fight), fight_view(now, state.fight))


def first(kind, state, pick):
    return next(event for event in apply(shipped(), state, Pick(pick))[1] if isinstance(event, kind))


def test_each_boss_after_the_prologue_has_an_epithet_and_a_theme_of_its_own():
    bosses = [enemy for name, enemy in shipped().enemies.items() if enemy.boss and name != "sprigand-boss"]
    themes = {boss.stances[0].tune for boss in bosses}
    assert all(boss.epithet for boss in bosses)
    assert len(themes - {None, *(area.tune for area in shipped().maps.values())}) == len(bosses)


def test_the_prologues_boss_is_not_staged():
    state = fighting("sprigand-boss")
    frame = frame_of(state)
    assert (frame.fight.epithet, frame.stage.tune) == ("", state.stage.tune)
    assert frame.fight.hero.moves.sword.swing == frame.fight.foe.moves.sword.swing == "thrust"


def test_each_act_of_the_beast_is_larger_with_its_own_backdrop_and_tune_which_a_replay_keeps():
    frames = [frame_of(fighting(BEAST, phase=phase)) for phase in range(3)]
    sizes = [frame.stage.actors[BEAST].look.size for frame in frames]
    assert max(enemy.look.size for enemy in shipped().enemies.values()) < sizes[0] < sizes[1] < sizes[2]
    assert len({frame.stage.art for frame in frames}) == len({frame.stage.tune for frame in frames}) == 3
    for frame in frames:
        assert {("music", frame.stage.tune), ("art/stages", frame.stage.art)} <= set(needs_of(frame, ()))


def test_a_new_phase_carries_the_stage_that_a_reload_would_show():
    state = fighting(BEAST)
    state.fight.foe = replace(state.fight.foe, health=shipped().enemies[BEAST].stances[1].at + 1)
    assert first(PhaseBegan, state, "sword").stage == frame_of(fighting(BEAST, phase=1)).stage


def test_a_mirroring_enemy_swings_the_heros_weapon_as_the_hero_does():
    fight = frame_of(fighting(BEAST, "rolling-pin")).fight
    assert fight.hero.moves.sword.swing == fight.foe.moves.sword.swing == "throw"


@pytest.mark.parametrize(
    ("pick", "plan", "element"),
    [("sorcery", "shield", "fire"), ("sorcery", "sorcery", None), ("sword", "sorcery", None)],
)
def test_a_round_names_an_element_only_when_it_lands(pick, plan, element):
    assert first(RoundPlayed, fighting("porkupine", "old-sword", "ember", plan=plan), pick).element == element
