"""Over random enemies and random play, whatever the view promises comes true."""

from random import Random
from typing import get_args

import pytest

from tests.support.player import fighting
from tests.support.worlds import enemy
from webapp.game.combat import history
from webapp.game.combat.attacks import ATTACKS
from webapp.game.combat.enemies import QuirkKind
from webapp.game.combat.tricks import TrickAction
from webapp.game.commands import SetDifficulty, TryAgain, UseTrick
from webapp.game.engine import copy_of
from webapp.game.saves.reseed import reseeded
from webapp.game.views.build import view_after, view_of

ACTIONS = get_args(TrickAction)
KINDS = [kind for kind in get_args(QuirkKind) if kind != "hurt"]
EFFECTS = [
    {"when": "round", "do": "reverse", "every": 3},
    {"when": "round", "do": "stakes", "amount": 2, "every": 4},
    {"when": "draw", "do": "store"},
    {"when": "first-hit", "do": "block"},
    {"when": "repeat", "do": "boost"},
]
GAME = {
    "fights": {
        "evidence": "begun",
        "tricks": [{"name": action, "do": action} for action in ACTIONS],
        "difficulties": {"story": {"damage": 50, "tells": 25}, "hard": {"damage": 135}},
    }
}


def quirk(kind, strength):
    pattern = {"pattern": ["sword", "sword", "shield"], "forgets": 2} if kind == "pattern" else {}
    return {"kind": kind, "hint": kind, "plain": kind.upper(), "strength": strength, **pattern}


def stance(random):
    return {
        "power": {attack: random.randint(1, 3) for attack in ATTACKS},
        "mitigation": {attack: random.randint(0, 2) for attack in ATTACKS},
        "quirk": quirk(random.choice(KINDS), 80),
        "effects": [{"name": "Effect", **effect} for effect in random.sample(EFFECTS, 2)],
        "tells": 10,
        "wavers": 40,
        "tosses": random.choice([None, 3]),
        "guards": 1,
        "spots": random.choice([None, {"habits": ["repeats", "cycles"]}]),
        "trick": random.choice([None, *({"name": "Mine", "do": do} for do in ACTIONS if do != "peek")]),
    }


@pytest.mark.parametrize("seed", range(25))
def test_the_view_foretells_each_round(seed):
    random = Random(seed)
    phases = [{"at": 14, **stance(random)}, {"at": 8, "hard": True, **stance(random)}]
    player = fighting(enemy(health=20, phases=phases, **stance(random)), seed=seed, game=GAME)
    for _ in range(60):
        if player.fight.ending == "won":
            break
        player.do(TryAgain() if player.fight.ending else SetDifficulty(random.choice(["story", "normal", "hard"])))
        if player.fight.hero.nerve == player.fight.full_nerve:
            usable = [UseTrick(trick.do) for trick in player.fight.tricks if trick.do not in player.fight.idle_tricks]
            player.do(*random.sample(usable, min(len(usable), 1)))
        before, view, pick = player.state, player.view, random.choice(ATTACKS)
        assert view_of(player.content, reseeded(player.content, copy_of(before), seed)) == view
        shown, played = view.fight, player.pick(pick)
        mine, theirs = map(ATTACKS.index, played.picks)
        assert shown.tell in (None, played.picks[1]) and shown.ruled_out != played.picks[1]
        if mine != theirs:
            assert (played.result == "win") == (shown.beats[mine] == played.picks[1])
            assert not (pick == shown.guarded and played.result == "loss")
        assert played.damage == {"win": shown.hero.damage[mine], "loss": shown.foe.damage[theirs]}.get(played.result, 0)
        past = history.decode(player.fight.history)[-1]
        assert ((past.hero, past.foe), past.result, past.feint) == (played.picks, played.result, played.feint)
        assert past.tossed == shown.tossed
        assert view_after(player.content, player.state, before, view) == player.view


@pytest.mark.parametrize("kind", KINDS)
def test_a_rule_at_full_strength_never_feints_and_a_weaker_one_seldom_does(kind):
    def feints(strength):
        player, random = fighting(enemy(health=99, power={}, quirk=quirk(kind, strength)), game=GAME), Random(1)
        return sum(player.pick(random.choice(ATTACKS)).feint for _ in range(100))

    assert feints(100) == 0 < feints(80) <= 22
