"""What losing a fight, or running from it, costs."""

from webapp.game.state import Defeat, Visit
from webapp.game.turn import Situation


def penalty(now: Situation) -> int:
    """The coins that the hero would pay. Only a fight that bars the way costs any, and none in the Wilds."""
    if now.state.run or not isinstance(now.state.stack[0], Visit) or now.node.passable:
        return 0
    price = now.content.game.tuning.penalty if now.map.penalty is None else now.map.penalty
    return min(price, now.state.hero.coins)


def running_ends_run(now: Situation) -> bool:
    """Whether running away would take the hero out of the Wilds."""
    return now.state.run is not None and not now.node.passable


def can_try_again(now: Situation) -> bool:
    """Whether a lost fight may be started afresh. In the Wilds a defeat ends the run, since depths are ranked."""
    defeat = now.state.activity
    return isinstance(defeat, Defeat) and defeat.ending == "lost" and bool(now.state.fight) and not now.state.run
