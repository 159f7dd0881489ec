"""How well placed a run is, by rule of thumb. A model player takes whichever choice raises this most."""

from typing import assert_never

from webapp.game.combat.attacks import ATTACKS
from webapp.game.combat.rounds.fighter import Fighter
from webapp.game.content import Content
from webapp.game.items.definitions import Effect, Trigger
from webapp.game.state import WildsRun
from webapp.game.wilds.generation import wilds_of
from webapp.game.wilds.run_hero import hearts_of, run_fighter
from webapp.studio.autoplay.gear_values import status_value

FIGHTS_PER_DEPTH = 2.5
WASTED_BLOWS = 0.5  # the last blow of a fight is usually larger than it need be
FOUND_A_WOUND = 0.7  # the share of healing that is not wasted
HITS_SPARED = 0.4  # by ruling one attack out, as a share of that round's risk
HEARTS_PER_COIN = 0.03  # for each depth that is left to spend it in
ROUNDS = 14  # in a fight
# The share of the learner's rounds in which each trigger comes up. The others come once in a fight.
SHARES: dict[Trigger, float] = {
    "win": 0.71, "repeat": 0.22, "cycle": 0.24, "unhurt": 0.13, "desperate": 0.05, "streak": 0.5, "revenge": 0.08,
    "finishing": 0.33, "draw": 0.16, "hit": 0.13, "round": 1,
}  # fmt: skip
WINS, HITS = SHARES["win"], SHARES["hit"]


def prospects(content: Content, run: WildsRun) -> float:
    """The hearts that the hero can expect to have left after the boss, which may be far below zero."""
    wilds, hero = wilds_of(content), run_fighter(content, run)
    depths_left = max(wilds.depths - run.depth, 0) + 0.5
    level, tougher = wilds.level_at(round(run.depth + depths_left / 2)), (100 + wilds.guardian.health) / 200
    cost, takings = _usual_fight(content, hero, wilds.foes.health.at(level) * tougher, wilds.foes.power.at(level))
    fights, mended = FIGHTS_PER_DEPTH * depths_left, FOUND_A_WOUND * hero.health * wilds.guardian.heals / 100
    coins = run.coins + fights * takings / 2
    return hearts_of(content, run) + depths_left * (mended + coins * HEARTS_PER_COIN) - fights * cost


def _usual_fight(content: Content, hero: Fighter, foe_health: float, foe_power: float) -> tuple[float, float]:
    """The hearts that a fight costs, and the coins that effects earn in it."""
    powers = hero.power.values()
    blow, taken = (sum(powers) + max(powers) / 2) / 3.5, max(foe_power - sum(hero.mitigation.values()) / 3, 1)
    dealt = WINS * blow
    # Each is what comes of one round, and then what comes once in a fight.
    saved, earned = [0.0, 0.0], [0.0, 0.0]
    for effect in hero.effects:
        once = effect.when not in SHARES
        times = SHARES.get(effect.when, 1) / (effect.every or ROUNDS) / (len(ATTACKS) if effect.attack else 1)
        amount = times * effect.amount * _build_up(effect)
        match effect.do:
            case "boost" | "hurt" | "store":
                dealt += amount / (ROUNDS if once else 1)
            case "reflect":
                dealt += amount * taken / 100 / (ROUNDS if once else 1)
            case "heal":
                saved[once] += FOUND_A_WOUND * amount
            case "block":
                saved[once] += taken
            case "endure":
                saved[once] += taken / 4  # few fights come to that
            case "rule-out":
                saved[once] += times * HITS_SPARED * HITS * taken
            case "nerve":
                saved[once] += amount * HITS_SPARED * HITS * taken / 4
            case "stakes":
                dealt += (amount - times) * WINS * blow
                saved[once] -= (amount - times) * HITS * taken
            case "steal":
                earned[once] += amount
            case "suffer":
                saved[once] -= amount
            case "gain" | "inflict":
                status = content.game.statuses[effect.status or ""]
                share_held = min(times / (ROUNDS if once else 1) * (status.rounds or ROUNDS / 2), 1)
                if effect.do == "gain":
                    saved[0] += share_held * status_value(status)
                else:
                    dealt += share_held * max(-status_value(status), 0)
            case "pierce" | "reverse" | "cure":
                pass
            case _:
                assert_never(effect.do)
    rounds = foe_health / dealt + WASTED_BLOWS / WINS
    return rounds * (HITS * taken - saved[0]) - saved[1], rounds * earned[0] + earned[1]


def _build_up(effect: Effect) -> float:
    """How many times over an effect that grows usually counts."""
    goes_on = {"streak": WINS, "repeat": SHARES["repeat"]}.get(effect.when, 0)
    return sum(goes_on**step for step in range(effect.most))
