"""A chest, which may be a mimic."""

from webapp.game.combat import fights
from webapp.game.combat.attacks import Attack
from webapp.game.events import Sounded
from webapp.game.rosettes.awards import report_deed
from webapp.game.state import Chest
from webapp.game.story import staging
from webapp.game.story.script import Act, Curtain, Pose
from webapp.game.story.speech import HERO
from webapp.game.turn import Turn


def find(turn: Turn) -> None:
    staging.raise_curtain(turn, Curtain(cast=(Pose(HERO), Pose(turn.content.game.chests.actor))))
    unmasked = turn.node.mimic is not None and turn.state.here in turn.state.unmasked
    turn.state.stack.append(Chest("unmasked" if unmasked else "found", unmasked=unmasked))


def try_attack(turn: Turn, attack: Attack) -> None:
    chest, actor, mimic = turn.during(Chest), turn.content.game.chests.actor, turn.node.mimic
    staging.show_attack(turn, attack)
    chest.tries += 1
    if mimic and attack == "sorcery" and turn.state.here not in turn.state.unmasked:
        report_deed(turn, "unmask", mimic, {})
    if mimic and attack != "shield":
        turn.state.unmasked |= {turn.state.here}
    if attack == "shield":
        chest.remark = "joke"
    elif attack == "sorcery":
        chest.unmasked = mimic is not None
        chest.remark = "unmasked" if mimic else "safe"
        staging.act(turn, Act(actor, "shiver" if mimic else "hop"))
    else:
        turn.state.stack.pop()
        if mimic:
            staging.set_stage(turn).actors.pop(actor, None)
            fight = fights.begin(turn, mimic, actor=actor)
            if not chest.unmasked:
                fights.bite(turn, fight)
        else:
            turn.emit(Sounded(sound=turn.content.game.chests.sound))
            staging.pose(turn, Pose(actor, face="open"))
            staging.act(turn, Act(actor, "hop"))
