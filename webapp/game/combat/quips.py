"""Chooses what an enemy says, so that a quip is only ever about something that has just happened."""

from webapp.game.combat.attacks import Attack
from webapp.game.combat.enemies import Cue, Enemy
from webapp.game.combat.enemy_ai import is_hurt
from webapp.game.combat.rounds.resolution import Round
from webapp.game.combat.rules import FightRules, Position
from webapp.game.dice import Chance


def quip(dice: Chance, enemy: Enemy, phase: int, *cues: Cue) -> str:
    """A line for the first of these cues that the enemy has any for."""
    lines = enemy.quips_in(phase)
    return next((dice.one_of(lines[cue]) for cue in cues if lines.get(cue)), "")


def round_cues(
    rules: FightRules, before: Position, after: Position, played: Round, guarded: Attack | None
) -> list[Cue]:
    """What happened in a round, most telling first. A round that ends a phase or the fight has lines of its own."""
    hero, foe = played.states
    if after.phase != before.phase or not (hero.health and foe.health and after.last):
        return []
    won, feint = played.result == "win", rules.is_feint(before, after.last.foe)
    happened: dict[Cue, object] = {
        "restart": rules.has_restarted(before, after),
        "feint": feint,
        "baited": won and rules.spotted(before) and not feint,
        "hurt": is_hurt(rules.enemy, foe.health) and not is_hurt(rules.enemy, before.foe.health),
        "guard": won and after.last.hero == guarded and played.blow.mitigated,
        "spotted": rules.spotted(after) and not rules.spotted(before),
        "hit": won and played.blow.damage,
        "lands": played.result == "loss" and played.blow.damage,
        "draw": played.result == "draw",
    }
    return [cue for cue, so in happened.items() if so]
