"""Keeps a fight's log, and works out the facts of a win from it."""

from msgspec.structs import replace

from webapp.game.combat.attacks import ATTACKS
from webapp.game.combat.setup import rules_of
from webapp.game.events import RoundPlayed
from webapp.game.rosettes.definitions import FightLog
from webapp.game.state import Fight
from webapp.game.turn import Situation


def log_after(before: Situation, fight: Fight, played: RoundPlayed) -> FightLog | None:
    """The log of `fight` with this round added, or None if earlier rounds went unlogged."""
    if fight.log is None and fight.round > 1:
        return None
    log, rules, won = fight.log or FightLog(), rules_of(before, fight), played.result == "win"
    run = (log.run + 1) * won
    baited = won and rules.spotted(fight.position) and not rules.is_feint(fight.position, fight.plan)
    # Health alone would not do, since healing in the same round hides a hurt.
    harm = sum(fired.amount for fired in played.fired if fired.who == "foe" and fired.do in ("hurt", "reflect"))
    harm += sum(fired.amount for fired in played.fired if fired.who == "hero" and fired.do == "suffer")
    harm += played.damage * (played.result == "loss")
    return FightLog(
        hurt=log.hurt + max(fight.hero.health - played.health[0], harm),
        run=run,
        streak=max(log.streak, run),
        baits=log.baits + bool(baited),
        attacks=log.attacks | 1 << ATTACKS.index(played.picks[0]),
        eased=log.eased or before.state.difficulty != "hard" or before.state.run is not None,
    )


def facts_of_win(before: Situation, fight: Fight, played: RoundPlayed, log: FightLog) -> dict[str, int]:
    """The facts of the deed `win`, given the fight as it stood before its last round."""
    rules, won_round = rules_of(before, fight), played.result == "win"
    unarmed = replace(fight.position, hero=replace(fight.hero, armed=None))
    without_trick = rules.step(unarmed, played.picks[0], fight.plan, fight.guarded)[0]
    return {
        "boss": rules.enemy.boss,
        "level": rules.enemy.level,
        "wild": before.state.run is not None,
        "hard": not log.eased,
        "rounds": fight.round,
        "hearts": played.health[0],
        "hurt": log.hurt,
        "streak": log.streak,
        "baits": log.baits,
        "attacks": log.attacks.bit_count(),
        "decisive": rules.ending(without_trick) != "won",
        "strong": won_round and played.matchup == "strong",
        "indirect": not won_round,
    }
