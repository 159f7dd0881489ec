"""Breaks off a fight for the scenes of its phases, and takes it up again where it stood."""

from webapp.game.combat import fights
from webapp.game.events import FightResumed
from webapp.game.state import Actor, Fight, FightStory, Stage
from webapp.game.story import scenes, staging
from webapp.game.story.conditions import holds
from webapp.game.story.speech import HERO
from webapp.game.turn import Turn
from webapp.game.views.fight import fight_stage_view, fight_view
from webapp.game.views.stage import FOE_X, HERO_X


def advance(turn: Turn, fight: Fight, story: FightStory) -> None:
    """Takes one step: the next scene that is due, or else the way back to the fight and any phase that is now due."""
    if story.played < len(story.scenes):
        story.played += 1
        _play(turn, fight, story, story.scenes[story.played - 1])
        return
    story.settled = True
    _unlock_phases(turn, fight, story)
    if stage := story.stage_behind:
        turn.state.stage, story.stage_behind = stage, None
        fights.fit_health(turn, fight)
        turn.emit(FightResumed(stage=fight_stage_view(turn, stage, fight), fight=fight_view(turn, fight)))
    fights.begin_due_phase(turn, fight)


def _play(turn: Turn, fight: Fight, story: FightStory, scene_id: str) -> None:
    if scene_id not in turn.content.scenes:
        return
    story.stage_behind = story.stage_behind or staging.set_stage(turn)
    shown = fight_stage_view(turn, story.stage_behind, fight)
    turn.state.stage = Stage(shown.art, shown.tune, {HERO: Actor(HERO_X, "right"), fight.actor: Actor(FOE_X, "left")})
    staging.show_stage(turn)
    scenes.begin(turn, scene_id)


def _unlock_phases(turn: Turn, fight: Fight, story: FightStory) -> None:
    """Tests the conditions of the phases ahead. Those behind stay as they were, since a fight never goes back."""
    story.unlocked = tuple(
        phase
        for phase, stance in enumerate(turn.foe(fight.enemy).stances)
        if stance.when and (phase in story.unlocked if phase <= fight.phase else holds(turn, stance.when))
    )
