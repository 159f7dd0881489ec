"""Runs a fight in a save: rolls the dice for `rules.py`, emits the events, and pays the rewards or the penalty."""

from collections import Counter
from typing import assert_never

from msgspec.structs import replace

from webapp.game.combat import enemy_ai, retreat
from webapp.game.combat.attacks import ATTACKS, Attack
from webapp.game.combat.enemies import Cue, Stance
from webapp.game.combat.history import SHOWN_ROUNDS, PastRound
from webapp.game.combat.quips import quip, round_cues
from webapp.game.combat.rounds.blows import after_mitigation
from webapp.game.combat.rounds.fighter import FighterState
from webapp.game.combat.rounds.resolution import Round
from webapp.game.combat.rules import FightRules, Position
from webapp.game.combat.setup import rules_of, shows_evidence
from webapp.game.combat.tricks import Trick, TrickAction
from webapp.game.events import Bitten, FightBegan, FightEnded, Fired, PhaseBegan, RoundPlayed, TrickUsed, Who
from webapp.game.items import kettle, loadouts, rewards
from webapp.game.state import BestiaryEntry, Defeat, Fight, FightStory, Overlay, Prize, Victory
from webapp.game.story.staging import set_stage, uncovered_stage
from webapp.game.turn import Turn, require
from webapp.game.views.fight import fight_stage_view, fight_view
from webapp.game.vocabulary import Ending
from webapp.game.wilds import run_hero, runs


def begin(
    turn: Turn,
    enemy_id: str,
    *,
    actor: str | None = None,
    credit: str | None = None,
    lost_label: str | None = None,
) -> Fight:
    enemy = turn.foe(enemy_id)
    snack = loadouts.snack_for_fight(turn)
    states = FighterState(loadouts.fighter_at(turn, turn.level, snack).health), FighterState(enemy.health)
    fight = Fight(enemy_id, actor or enemy_id, turn.level, *states, round=1, credit=credit, lost_label=lost_label)
    fight.snack, fight.story = snack, FightStory() if enemy.tells_story else None
    turn.state.stack.append(fight)
    if run := turn.state.run:
        fight.hero = FighterState(run_hero.hearts_of(turn.content, run))
        run.met[enemy_id] = run.depth, turn.node.role or "fight"
    fight.known_before = turn.state.known.setdefault(enemy_id, BestiaryEntry())
    _plan_round(turn, fight, rules_of(turn, fight))
    turn.emit(
        FightBegan(
            stage=fight_stage_view(turn, uncovered_stage(turn), fight),
            fight=fight_view(turn, fight),
            sound=enemy.sounds.get("enter", ""),
            quip=_quip(turn, fight, "enter"),
        )
    )
    return fight


def bite(turn: Turn, fight: Fight) -> None:
    """Gives the enemy a free Sword hit before the first round. It leaves at least one heart."""
    rules = rules_of(turn, fight)
    foe = rules.foe(fight.phase)
    damage = min(foe.with_force(after_mitigation(foe.power.sword, rules.hero.mitigation.sword)), fight.hero.health - 1)
    fight.hero = replace(fight.hero, health=fight.hero.health - damage)
    turn.emit(Bitten(damage=damage, health=fight.hero.health))


def play_round(turn: Turn, pick: Attack) -> None:
    fight = turn.during(Fight)
    require(pick != fight.barred, "barred")
    rules = rules_of(turn, fight)
    before, enemy = fight.position, rules.enemy
    after, played = rules.step(before, pick, fight.plan, fight.guarded)
    _learn(turn, fight, rules, pick, played)
    fight.hero, fight.foe, fight.last = after.hero, after.foe, after.last
    new_phase, evidence = after.phase != fight.phase and not rules.ending(after), shows_evidence(turn)
    feint = evidence and rules.is_feint(before, fight.plan)
    past = PastRound(pick, fight.plan, played.result, feint, new_phase, rules.tosses(before.phase, before.round))
    fight.history = (*fight.history, past)[-SHOWN_ROUNDS:]
    hero, foe = played.states
    winner, blow = (rules.hero, pick) if played.result == "win" else (rules.foe(fight.phase), fight.plan)
    turn.emit(
        RoundPlayed(
            picks=(pick, fight.plan),
            result=played.result,
            health=(hero.health, foe.health),
            damage=played.blow.damage,
            mitigated=played.blow.mitigated,
            matchup=played.blow.matchup,
            element=winner.element_of(blow) if played.result != "draw" else None,
            midway=played.midway,
            fired=_apply_fired_effects(turn, fight, played),
            quip=_quip(turn, fight, *round_cues(rules, before, after, played, fight.guarded)),
            feint=feint,
            restarted=evidence and rules.has_restarted(before, after),
        )
    )

    match ending := rules.ending(after):
        case "won":
            _win(turn, fight)
        case "lost":
            known = _editable_entry(turn, fight)
            known.losses, known.phases_explained = known.losses + 1, known.phases_met
            _end(turn, fight, "lost", "win")
            rewards.announce(turn, [Defeat("lost", fight.enemy, _pay_penalty(turn))])
        case "escaped":
            _end(turn, fight, "escaped", "flee")
            rewards.announce(turn, [Defeat("escaped", fight.enemy, rewards.charge(turn.state.hero, fight.stolen))])
        case None:
            fight.round = after.round
            if new_phase:
                _begin_phase(turn, fight, rules, Position(hero, foe, after.round, before.phase))
            if after.foe.nerve < foe.nerve and (trick := enemy.stances[fight.phase].trick):
                _show_trick(turn, fight, "foe", trick)
            _plan_round(turn, fight, rules)
        case _:
            assert_never(ending)


def begin_due_phase(turn: Turn, fight: Fight) -> None:
    """Begins any phase that the story has brought about between two rounds. The enemy then picks again."""
    rules, before = rules_of(turn, fight), fight.position
    if (after := rules.in_due_phase(before)).phase == fight.phase:
        return
    fight.foe, fight.last = after.foe, after.last
    fight.history = (*fight.history[:-1], *(replace(past, ends_phase=True) for past in fight.history[-1:]))
    _begin_phase(turn, fight, rules, before)
    _plan_round(turn, fight, rules)


def _begin_phase(turn: Turn, fight: Fight, rules: FightRules, reached: Position) -> None:
    """Shows the last of the phases that are due at `reached`, and queues the scenes of them all."""
    enemy, due = rules.enemy, rules.phases_due(reached)
    old, old_name = fight_stage_view(turn, set_stage(turn), fight), enemy.name_in(fight.phase)
    fight.phase = due[-1]
    known = _editable_entry(turn, fight)
    known.phases_met = tuple(sorted({*known.phases_met, fight.phase}))
    stage, name = fight_stage_view(turn, set_stage(turn), fight), enemy.name_in(fight.phase)
    turn.emit(
        PhaseBegan(
            actor=stage.actors[fight.actor],
            quip=enemy.stances[fight.phase].says,
            stage=stage if (old.art, old.tune) != (stage.art, stage.tune) else None,
            name=name if name != old_name else "",
        )
    )
    if fight.story:
        for phase in due:
            _queue_scene(fight.story, enemy.stances[: phase + 1])


def _queue_scene(story: FightStory, stances: tuple[Stance, ...]) -> None:
    """Queues the last stance's scene. It is not repeated if an edit has only moved its phase down the list."""
    scene = stances[-1].scene
    if scene and story.scenes.count(scene) < sum(each.scene == scene for each in stances):
        story.scenes, story.settled = (*story.scenes, scene), False


def fit_health(turn: Turn, fight: Fight) -> None:
    """Keeps the hero's health within what their gear now allows."""
    fight.hero = replace(fight.hero, health=min(fight.hero.health, loadouts.fighter_in(turn, fight).health))


def use_trick(turn: Turn, action: TrickAction) -> None:
    """Spends the hero's Nerve. The enemy's pick stands, so a trick draws nothing again."""
    fight = turn.during(Fight)
    rules = rules_of(turn, fight)
    ready = {trick.do: trick for trick in rules.ready_tricks(fight.position, fight.hint)}
    require(action in ready, "not-now")
    fight.hero = rules.use_trick(fight.position, ready[action]).hero
    if action == "peek":
        fight.show(rules.peek(fight.hint, fight.plan, turn.state.dice))
    _show_trick(turn, fight, "hero", ready[action])


def _show_trick(turn: Turn, fight: Fight, who: Who, trick: Trick) -> None:
    health, line = (fight.hero.health, fight.foe.health), _quip(turn, fight, "trick" if who == "hero" else "own-trick")
    turn.emit(TrickUsed(who=who, do=trick.do, name=trick.name, amount=trick.amount, health=health, quip=line))


def try_again(turn: Turn) -> None:
    """Replaces a lost fight with a new one. Whatever lies under it, such as a scene, goes on waiting."""
    require(retreat.can_try_again(turn), "not-now")
    while not isinstance(lost := turn.state.stack.pop(), Fight):
        pass
    begin(turn, lost.enemy, actor=lost.actor, credit=lost.credit, lost_label=lost.lost_label)


def run_away(turn: Turn) -> None:
    fight = turn.during(Fight)
    _end(turn, fight, "ran", None)
    if coins := _pay_penalty(turn):
        rewards.announce(turn, [Defeat("ran", fight.enemy, coins)])


def _editable_entry(turn: Turn, fight: Fight) -> BestiaryEntry:
    """Replaces the enemy's bestiary entry with a copy and returns it, since earlier states may share the old one."""
    old = turn.state.known[fight.enemy]
    page = turn.state.known[fight.enemy] = replace(old, picks=old.picks.copy())
    return page


def _quip(turn: Turn, fight: Fight, *cues: Cue) -> str:
    return quip(turn.state.dice, turn.foe_in(fight), fight.phase, *cues)


def _plan_round(turn: Turn, fight: Fight, rules: FightRules) -> None:
    """Draws the enemy's next pick before the player is asked, which is what makes tells honest."""
    dice = turn.state.dice
    fight.plan = dice.weighted(ATTACKS, rules.odds(fight.position, turn.state.habits.expect(rules.tuning)))
    fight.show(rules.draw_hint(fight.phase, fight.round, fight.plan, dice))


def _learn(turn: Turn, fight: Fight, rules: FightRules, pick: Attack, played: Round) -> None:
    """Records the round in the bestiary, and in the player's habits."""
    enemy, known = rules.enemy, _editable_entry(turn, fight)
    hurt = enemy_ai.is_hurt(enemy, fight.foe.health)
    known.picks[fight.plan] = known.picks.get(fight.plan, 0) + 1
    if not rules.tosses(fight.phase, fight.round):
        known.quirk_sightings += enemy_ai.shows_quirk(enemy.stances[fight.phase], fight.last, hurt, fight.plan)
    known.element_known |= played.result == "win" and rules.hero.element_of(pick) is not None
    turn.state.habits.learn(pick, played.result, rules.tuning)


def _apply_fired_effects(turn: Turn, fight: Fight, played: Round) -> tuple[Fired, ...]:
    """Moves stolen coins, and lists every effect for the browser to show."""
    fired = []
    for firing in played.fired_effects:
        amount, by_hero = firing.amount, firing.side == 0
        if firing.effect.do == "steal" and by_hero:
            fight.pinched += amount
        elif firing.effect.do == "steal":
            amount = min(amount, turn.state.purse.coins - fight.stolen)
            fight.stolen += amount
        who: Who = "hero" if by_hero else "foe"
        if amount:
            fired.append(Fired(who=who, name=firing.effect.name, do=firing.effect.do, amount=amount, late=firing.late))
    return tuple(fired)


def _end(turn: Turn, fight: Fight, ending: Ending, cue: Cue | None) -> None:
    fight.ending = ending
    if run := turn.state.run:
        run.wounds = run_hero.run_fighter(turn.content, run).health - fight.hero.health
    turn.emit(FightEnded(ending=ending, quip=_quip(turn, fight, cue) if cue else ""))


def _pay_penalty(turn: Turn) -> int:
    return rewards.charge(turn.state.hero, retreat.penalty(turn))


def _win(turn: Turn, fight: Fight) -> None:
    state, enemy = turn.state, turn.foe(fight.enemy)
    _end(turn, fight, "won", "lose")
    if fight.snack:  # after any other ending it is kept for the next try
        rewards.eat(state.hero, fight.snack)
    known = _editable_entry(turn, fight)
    known.beaten += 1
    known.element_known, known.phases_explained = True, known.phases_met
    state.purse.coins += enemy.coins + fight.pinched
    if state.run:
        runs.count_win(turn, state.run, fight.enemy)

    xp = 0 if state.run else enemy.xp  # a run's is paid at its end
    overlays: list[Overlay] = [Victory(xp, enemy.coins + fight.pinched, kettle.drop_spirit(turn, enemy))]
    if (dropped := rewards.give(turn, Counter(d.item for d in enemy.drops if state.dice.chance(d.chance)))).items:
        overlays.append(dropped)
    overlays += rewards.gain_xp(turn, xp)
    prizes = tuple(item for item in enemy.prizes if rewards.has_room(turn, item))
    if prizes and known.beaten == 1:
        overlays.append(Prize(prizes))
    rewards.announce(turn, overlays + rewards.carry_out(turn, enemy.then))


def claim_prize(turn: Turn, index: int) -> None:
    items = turn.during(Prize).items
    require(0 <= index < len(items), "no-way")
    turn.state.stack[-1] = rewards.give(turn, {items[index]: 1})
