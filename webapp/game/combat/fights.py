"""A fight against an enemy, from its entrance to its overlays."""

from msgspec.structs import replace

from webapp.game.combat import enemy_ai, retreat
from webapp.game.combat.attacks import ATTACKS, Attack
from webapp.game.combat.enemies import Cue, Enemy
from webapp.game.combat.fighters import enemy_fighter, hero_fighter
from webapp.game.combat.rounds import Fighter, FighterState, Round, after_mitigation, resolve_round
from webapp.game.events import Bitten, FightBegan, FightEnded, Fired, PhaseBegan, RoundPlayed, Who
from webapp.game.items import kettle, rewards
from webapp.game.state import BestiaryEntry, Defeat, Fight, Loot, Overlay, Prize, Victory
from webapp.game.story.staging import set_stage
from webapp.game.turn import Turn, require
from webapp.game.views.fight import fight_stage_view, fight_view, foe_actor_view
from webapp.game.vocabulary import Ending


def begin(
    turn: Turn,
    enemy_id: str,
    *,
    actor: str | None = None,
    credit: str | None = None,
    lost_label: str | None = None,
) -> Fight:
    enemy = turn.foe(enemy_id)
    footings = FighterState(turn.content.game.level(turn.level).health), FighterState(enemy.health)
    fight = Fight(enemy_id, actor or enemy_id, turn.level, *footings, credit=credit, lost_label=lost_label)
    turn.state.stack.append(fight)
    turn.state.bestiary.setdefault(enemy_id, BestiaryEntry())
    _plan_round(turn, fight)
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
    """A free Sword hit before the first round. It never fells."""
    hero, foe = _fighters(turn, fight)
    damage = min(after_mitigation(foe.power.sword, hero.mitigation.sword), fight.hero.health - 1)
    fight.hero = replace(fight.hero, health=fight.hero.health - damage)
    turn.emit(Bitten(damage=damage, health=fight.hero.health))


def play_round(turn: Turn, pick: Attack) -> None:
    fight = turn.during(Fight)
    require(pick != fight.barred, "barred")
    enemy = turn.foe(fight.enemy)
    fighters, picks = _fighters(turn, fight), (pick, fight.plan)
    elements = turn.content.game.tuning.elements
    played = resolve_round(fighters, (fight.hero, fight.foe), picks, fight.round, elements)

    _take_notes(turn, fight, pick, played, fighters[0])
    fight.hero, fight.foe = played.footings
    phase = enemy.phase_at(fight.foe.health, fight.phase, fight.hero.health / fighters[0].health)
    last = enemy_ai.LastRound(*picks, played.result)
    fight.last = enemy_ai.keeping_time(enemy.stances[phase], fight.last, last) if phase == fight.phase else last
    smarting = played.result == "win" and played.blow.damage and fight.foe.health and phase == fight.phase
    turn.emit(
        RoundPlayed(
            picks=picks,
            result=played.result,
            health=(fight.hero.health, fight.foe.health),
            damage=played.blow.damage,
            mitigated=played.blow.mitigated,
            matchup=played.blow.matchup,
            fired=_settle_firings(turn, fight, played),
            quip=_quip(turn, enemy, "hit") if smarting else "",
        )
    )

    if fight.foe.health == 0:
        _win(turn, fight)
    elif fight.hero.health == 0:
        _fresh_page(turn, fight).losses += 1
        _end(turn, fight, "lost", "win")
        rewards.announce(turn, [Defeat("lost", fight.enemy, _pay_penalty(turn))])
    elif enemy.flees_after and fight.round >= enemy.flees_after:
        _end(turn, fight, "escaped", "flee")
        rewards.announce(turn, [Defeat("escaped", fight.enemy, rewards.charge(turn.state.hero, fight.stolen))])
    else:
        if phase != fight.phase:
            fight.phase = phase
            turn.emit(PhaseBegan(actor=foe_actor_view(turn, fight), quip=enemy.stances[phase].says))
        _plan_round(turn, fight)


def run_away(turn: Turn) -> None:
    fight = turn.during(Fight)
    _end(turn, fight, "ran", None)
    if coins := _pay_penalty(turn):
        rewards.announce(turn, [Defeat("ran", fight.enemy, coins)])


def _fighters(turn: Turn, fight: Fight) -> tuple[Fighter, Fighter]:
    hero = hero_fighter(turn.content, fight.level, turn.state.hero.worn.values())
    return hero, enemy_fighter(turn.foe(fight.enemy), fight.phase, hero)


def _fresh_page(turn: Turn, fight: Fight) -> BestiaryEntry:
    """The foe's page of the bestiary, to write on. The old one is still part of earlier states."""
    old = turn.state.bestiary[fight.enemy]
    page = turn.state.bestiary[fight.enemy] = replace(old, picks=old.picks.copy())
    return page


def _quip(turn: Turn, enemy: Enemy, cue: Cue) -> str:
    quips = enemy.quips.get(cue)
    return turn.state.dice.one_of(quips) if quips else ""


def _plan_round(turn: Turn, fight: Fight) -> None:
    """The foe commits to its pick now, which is what makes tells honest."""
    state, tuning = turn.state, turn.content.game.tuning
    enemy = turn.foe(fight.enemy)
    stance = enemy.stances[fight.phase]
    hero, foe = _fighters(turn, fight)
    odds = enemy_ai.odds(stance, fight.last, enemy_ai.is_hurt(enemy, fight.foe.health), state.habits.expect(tuning))

    fight.round += 1
    fight.plan = state.dice.weighted(ATTACKS, odds)
    losses = state.bestiary[fight.enemy].losses
    fight.telling = state.dice.chance(enemy_ai.tell_chance(enemy, stance, losses, tuning))
    unplanned = [attack for attack in ATTACKS if attack != fight.plan]
    fight.ruled_out = state.dice.one_of(unplanned) if hero.due("rule-out", fight.round) else None
    fight.barred = state.dice.one_of(ATTACKS) if foe.due("rule-out", fight.round) else None


def _take_notes(turn: Turn, fight: Fight, pick: Attack, played: Round, hero: Fighter) -> None:
    """Each side learns about the other: the bestiary about the foe, and foes about the hero's habits."""
    enemy, known = turn.foe(fight.enemy), _fresh_page(turn, fight)
    hurt = enemy_ai.is_hurt(enemy, fight.foe.health)
    known.picks[fight.plan] = known.picks.get(fight.plan, 0) + 1
    known.quirk_sightings += enemy_ai.shows_quirk(enemy.stances[fight.phase], fight.last, hurt, fight.plan)
    known.element_known |= played.result == "win" and pick == "sorcery" and hero.sorcery_element is not None
    turn.state.habits.learn(pick, played.result, turn.content.game.tuning)


def _settle_firings(turn: Turn, fight: Fight, played: Round) -> tuple[Fired, ...]:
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
    known = _fresh_page(turn, fight)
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
