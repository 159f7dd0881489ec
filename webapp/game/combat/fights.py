"""Runs a fight in a save: rolls the dice for `rules.py`, emits the events, and pays the rewards or the penalty."""

from typing import assert_never

from msgspec.structs import replace

from webapp.game.combat import enemy_ai, retreat
from webapp.game.combat.attacks import ATTACKS, Attack
from webapp.game.combat.enemies import Cue, Enemy
from webapp.game.combat.fighters import hero_fighter
from webapp.game.combat.rounds import FighterState, Round, after_mitigation
from webapp.game.combat.rules import FightRules
from webapp.game.events import Bitten, FightBegan, FightEnded, Fired, PhaseBegan, RoundPlayed, Who
from webapp.game.items import kettle, rewards
from webapp.game.state import BestiaryEntry, Defeat, Fight, Loot, Overlay, Prize, Victory
from webapp.game.story.staging import set_stage
from webapp.game.turn import Situation, Turn, require
from webapp.game.views.fight import fight_stage_view, fight_view, foe_actor_view
from webapp.game.vocabulary import Ending


def rules_of(now: Situation, fight: Fight) -> FightRules:
    hero = hero_fighter(now.content, fight.level, now.state.hero.worn.values())
    return FightRules(hero, now.foe(fight.enemy), now.content.game.tuning, now.state.bestiary[fight.enemy].losses)


def begin(
    turn: Turn,
    enemy_id: str,
    *,
    actor: str | None = None,
    credit: str | None = None,
    lost_label: str | None = None,
) -> Fight:
    enemy = turn.foe(enemy_id)
    states = FighterState(turn.content.game.level(turn.level).health), FighterState(enemy.health)
    fight = Fight(enemy_id, actor or enemy_id, turn.level, *states, round=1, credit=credit, lost_label=lost_label)
    turn.state.stack.append(fight)
    turn.state.bestiary.setdefault(enemy_id, BestiaryEntry())
    _plan_round(turn, fight, rules_of(turn, fight))
    turn.emit(
        FightBegan(
            stage=fight_stage_view(turn, set_stage(turn), fight),
            fight=fight_view(turn, fight),
            sound=enemy.sounds.get("enter", ""),
            quip=_quip(turn, enemy, "enter"),
        )
    )
    return fight


def bite(turn: Turn, fight: Fight) -> None:
    """Gives the enemy a free Sword hit before the first round. It leaves at least one heart."""
    rules = rules_of(turn, fight)
    damage = min(
        after_mitigation(rules.foe(fight.phase).power.sword, rules.hero.mitigation.sword), fight.hero.health - 1
    )
    fight.hero = replace(fight.hero, health=fight.hero.health - damage)
    turn.emit(Bitten(damage=damage, health=fight.hero.health))


def play_round(turn: Turn, pick: Attack) -> None:
    fight = turn.during(Fight)
    require(pick != fight.barred, "barred")
    rules = rules_of(turn, fight)
    after, played = rules.step(fight.position, pick, fight.plan)
    _learn(turn, fight, rules, pick, played)
    fight.hero, fight.foe, fight.last = after.hero, after.foe, after.last
    enemy, new_phase = rules.enemy, after.phase != fight.phase
    wounded = played.result == "win" and played.blow.damage and fight.foe.health and not new_phase
    winner, blow = (rules.hero, pick) if played.result == "win" else (rules.foe(fight.phase), fight.plan)
    turn.emit(
        RoundPlayed(
            picks=(pick, fight.plan),
            result=played.result,
            health=(fight.hero.health, fight.foe.health),
            damage=played.blow.damage,
            mitigated=played.blow.mitigated,
            matchup=played.blow.matchup,
            element=winner.sorcery_element if blow == "sorcery" and played.result != "draw" else None,
            fired=_apply_fired_effects(turn, fight, played),
            quip=_quip(turn, enemy, "hit") if wounded else "",
        )
    )

    match ending := rules.ending(after):
        case "won":
            _win(turn, fight)
        case "lost":
            _editable_entry(turn, fight).losses += 1
            _end(turn, fight, "lost", "win")
            rewards.announce(turn, [Defeat("lost", fight.enemy, _pay_penalty(turn))])
        case "escaped":
            _end(turn, fight, "escaped", "flee")
            rewards.announce(turn, [Defeat("escaped", fight.enemy, rewards.charge(turn.state.hero, fight.stolen))])
        case None:
            fight.round, fight.phase = after.round, after.phase
            if new_phase:
                turn.emit(PhaseBegan(actor=foe_actor_view(turn, fight), quip=enemy.stances[fight.phase].says))
            _plan_round(turn, fight, rules)
        case _:
            assert_never(ending)


def run_away(turn: Turn) -> None:
    fight = turn.during(Fight)
    _end(turn, fight, "ran", None)
    if coins := _pay_penalty(turn):
        rewards.announce(turn, [Defeat("ran", fight.enemy, coins)])


def _editable_entry(turn: Turn, fight: Fight) -> BestiaryEntry:
    """Replaces the enemy's bestiary entry with a copy and returns it, since earlier states may share the old one."""
    old = turn.state.bestiary[fight.enemy]
    page = turn.state.bestiary[fight.enemy] = replace(old, picks=old.picks.copy())
    return page


def _quip(turn: Turn, enemy: Enemy, cue: Cue) -> str:
    quips = enemy.quips.get(cue)
    return turn.state.dice.one_of(quips) if quips else ""


def _plan_round(turn: Turn, fight: Fight, rules: FightRules) -> None:
    """Draws the enemy's next pick before the player is asked, which is what makes tells honest."""
    dice = turn.state.dice
    fight.plan = dice.weighted(ATTACKS, rules.odds(fight.position, turn.state.habits.expect(rules.tuning)))
    hint = rules.draw_hint(fight.phase, fight.round, fight.plan, dice)
    fight.telling, fight.ruled_out, fight.barred = hint.tell is not None, hint.ruled_out, hint.barred


def _learn(turn: Turn, fight: Fight, rules: FightRules, pick: Attack, played: Round) -> None:
    """Records the round in the bestiary, and in the player's habits."""
    enemy, known = rules.enemy, _editable_entry(turn, fight)
    hurt = enemy_ai.is_hurt(enemy, fight.foe.health)
    known.picks[fight.plan] = known.picks.get(fight.plan, 0) + 1
    known.quirk_sightings += enemy_ai.shows_quirk(enemy.stances[fight.phase], fight.last, hurt, fight.plan)
    known.element_known |= played.result == "win" and pick == "sorcery" and rules.hero.sorcery_element is not None
    turn.state.habits.learn(pick, played.result, rules.tuning)


def _apply_fired_effects(turn: Turn, fight: Fight, played: Round) -> tuple[Fired, ...]:
    """Moves stolen coins, and lists every effect for the browser to show."""
    fired = []
    for firing in played.firings:
        amount, by_hero = firing.amount, firing.side == 0
        if firing.effect.do == "steal" and by_hero:
            fight.pinched += amount
        elif firing.effect.do == "steal":
            amount = min(amount, turn.state.hero.coins - fight.stolen)
            fight.stolen += amount
        who: Who = "hero" if by_hero else "foe"
        if amount:
            fired.append(Fired(who=who, name=firing.effect.name, do=firing.effect.do, amount=amount))
    return tuple(fired)


def _end(turn: Turn, fight: Fight, ending: Ending, cue: Cue | None) -> None:
    fight.ending = ending
    turn.emit(FightEnded(ending=ending, quip=_quip(turn, turn.foe(fight.enemy), cue) if cue else ""))


def _pay_penalty(turn: Turn) -> int:
    return rewards.charge(turn.state.hero, retreat.penalty(turn))


def _win(turn: Turn, fight: Fight) -> None:
    state, enemy = turn.state, turn.foe(fight.enemy)
    _end(turn, fight, "won", "lose")
    known = _editable_entry(turn, fight)
    known.beaten += state.run is None  # the story's conditions count only the story's fights
    known.element_known = True
    state.hero.coins += enemy.coins + fight.pinched

    overlays: list[Overlay] = [Victory(enemy.xp, enemy.coins + fight.pinched, kettle.drop_spirit(turn, enemy))]
    if dropped := rewards.give(state.hero, [d.item for d in enemy.drops if state.dice.chance(d.chance)]):
        overlays.append(Loot(dropped))
    overlays += rewards.gain_xp(turn, enemy.xp)
    prizes = tuple(item for item in enemy.prizes if item not in state.hero.items)
    if prizes and known.beaten == 1:
        overlays.append(Prize(prizes))
    rewards.announce(turn, overlays + rewards.carry_out(turn, enemy.then))


def claim_prize(turn: Turn, index: int) -> None:
    items = turn.during(Prize).items
    require(0 <= index < len(items), "no-way")
    turn.state.stack[-1] = Loot(rewards.give(turn.state.hero, [items[index]]))
