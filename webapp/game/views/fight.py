"""The view of a fight, without the foe's weights or its next pick."""

from msgspec.structs import replace

from webapp.game.combat import history, retreat
from webapp.game.combat.attacks import ATTACKS, NOTHING, Attack, ByAttack, beaten_by
from webapp.game.combat.rounds.fighter import Fighter, FighterState, with_statuses
from webapp.game.combat.rounds.resolution import is_reversed, resolve_round
from webapp.game.combat.rounds.rulebook import Rulebook
from webapp.game.combat.rules import FightRules
from webapp.game.combat.setup import rules_of, shows_evidence
from webapp.game.combat.tricks import FULL_NERVE, Trick
from webapp.game.content import Content
from webapp.game.items.definitions import Effect
from webapp.game.state import Fight, Stage
from webapp.game.story.speech import HERO
from webapp.game.turn import Situation
from webapp.game.views.hero import hero_look, hero_moves
from webapp.game.views.stage import FOE_X, HERO_X, foe_drawing, foe_look
from webapp.game.views.types import (
    ActorView,
    FighterView,
    FightView,
    MoveView,
    StageView,
    StatusView,
    TimerView,
    TrickView,
)


def foe_actor_view(now: Situation, fight: Fight) -> ActorView:
    face = "hurt" if fight.ending == "won" else "idle"
    return ActorView(look=foe_look(now, fight), x=FOE_X, facing="left", face=face, phase=foe_drawing(now, fight))


def fight_stage_view(now: Situation, stage: Stage, fight: Fight) -> StageView:
    """The stage of a fight, which shows only the two fighters."""
    face = {"won": "happy", "lost": "hurt"}.get(fight.ending or "", "idle")
    actors = {
        HERO: ActorView(look=hero_look(now), x=HERO_X, facing="right", face=face),
        fight.actor: foe_actor_view(now, fight),
    }
    if fight.ending in ("ran", "escaped"):
        del actors[HERO if fight.ending == "ran" else fight.actor]
    stance = now.foe_in(fight).stances[fight.phase]
    return StageView(art=stance.stage or stage.art, tune=stance.tune or stage.tune, actors=actors)


def fight_view(now: Situation, fight: Fight) -> FightView:
    content, rules = now.content, rules_of(now, fight)
    enemy, hero, foe = rules.enemy, rules.hero, rules.foe(fight.phase)
    element = foe.element if now.state.known[fight.enemy].element_known else None
    moves = hero_moves(now, fight.level, element)
    foe_moves = (
        replace(moves[attack], power=foe.power[attack], matchup="even")
        if enemy.stances[fight.phase].mirrors
        else MoveView(
            art=enemy.look.gear.get(attack),
            power=foe.power[attack],
            sound=enemy.sounds.get(attack, content.game.sounds[attack]),
            swing=enemy.swing if attack == "sword" else "thrust",
        )
        for attack in ATTACKS
    )
    view = FightView(
        hero=FighterView(
            actor=HERO,
            name=now.state.hero.name,
            level=fight.level,
            health=fight.hero.health,
            full_health=hero.health,
            moves=moves,
            stored=fight.hero.stored,
        ),
        foe=FighterView(
            actor=fight.actor,
            name=enemy.name_in(fight.phase),
            level=enemy.level,
            health=fight.foe.health,
            full_health=foe.health,
            moves=ByAttack(*foe_moves),
            hurt_sound=enemy.sounds.get("hurt", ""),
            element=element,
            stored=fight.foe.stored,
            mitigation=None if foe.mitigation == NOTHING else foe.mitigation,
        ),
        round=fight.round,
        epithet=enemy.epithet,
        ending=fight.ending,
    )
    if rules.rulebook.statuses or hero.timed_effects or foe.timed_effects:
        view = replace(
            view,
            hero=with_lasting_rules(view.hero, hero, fight.hero, fight.round, rules.rulebook),
            foe=with_lasting_rules(view.foe, foe, fight.foe, fight.round, rules.rulebook),
        )
    view = _with_nerve(view, rules, fight)
    if shows_evidence(now):
        view = _with_phase_facts(content, _with_evidence(view, rules, fight), rules, fight)
    if fight.ending:
        return view
    return replace(
        view,
        tell=fight.plan if fight.telling else None,
        ruled_out=fight.ruled_out,
        barred=fight.barred,
        reversed_triangle=is_reversed((hero, foe), fight.round),
        wavers=fight.wavers,
        tossed=rules.tosses(fight.phase, fight.round),
        guarded=fight.guarded,
        spotted=rules.spotted(fight.position),
        stakes=rules.stakes(fight.position),
        running_costs=retreat.penalty(now),
        running_ends_run=retreat.running_ends_run(now),
    )


def with_lasting_rules(
    view: FighterView, fighter: Fighter, state: FighterState, round_number: int, rulebook: Rulebook
) -> FighterView:
    """Adds a fighter's statuses, the powers that they leave, and the timed effects that are still to act."""
    held = ((rulebook.statuses[name], rounds) for name, rounds in state.statuses if name in rulebook.statuses)
    coming = ((effect, due) for effect in fighter.timed_effects if (due := effect.next_round(round_number)))
    power = with_statuses(fighter, state, rulebook).power
    return replace(
        view,
        moves=ByAttack(*(replace(view.moves[attack], power=power[attack]) for attack in ATTACKS)),
        statuses=tuple(StatusView(it.name, it.about, it.icon, it.colour, rounds) for it, rounds in held),
        timers=tuple(
            TimerView(it.name, it.about, it.do, 0 if it.every == 1 and due == round_number else due)
            for it, due in coming
        ),
    )


def _with_evidence(view: FightView, rules: FightRules, fight: Fight) -> FightView:
    """Adds what a player needs to reason with. The hero's damage ignores an element that is not yet known."""
    position, element_known = fight.position, view.foe.element is not None
    dealt, taken = rules.damage(position, fight.guarded, element_known)
    full_dealt, full_taken = dealt, taken
    is_unstruck = not (position.hero.struck and position.foe.struck)
    if is_unstruck and "block" in rules.hero.actions | rules.foe(fight.phase).actions:
        struck = replace(position, hero=replace(position.hero, struck=True), foe=replace(position.foe, struck=True))
        full_dealt, full_taken = rules.damage(struck, fight.guarded, element_known)
    sword, shield, sorcery = (rules.beats(fight.phase, fight.round, attack) for attack in ATTACKS)
    foe = rules.foe(fight.phase, fight.guarded)
    fighters = rules.hero, foe if element_known else replace(foe, element=None)
    stances = (stance for stance in rules.enemy.stances if stance.can_begin(hard=rules.difficulty.hard))
    return replace(
        view,
        hero=replace(
            view.hero,
            damage=dealt,
            unblocked=None if full_dealt == dealt else full_dealt,
            backlash=backlash(fighters, (fight.hero, fight.foe), fight.round, rules.rulebook),
        ),
        foe=replace(
            view.foe,
            damage=taken,
            unblocked=None if full_taken == taken else full_taken,
            notches=tuple(stance.at for stance in stances if stance.at),
        ),
        evidence=True,
        page=fight.enemy,
        history=history.encode(fight.history),
        beats=(sword, shield, sorcery),
        draws_feed=rules.draws_feed(position),
    )


def backlash(
    fighters: tuple[Fighter, Fighter],
    states: tuple[FighterState, FighterState],
    round_number: int,
    rulebook: Rulebook,
) -> tuple[int, int, int] | None:
    """The damage that the foe's effects would deal the hero for a win with each attack, or None if there is none."""
    if fighters[1].actions.isdisjoint(("hurt", "reflect")):
        return None

    def cost(attack: Attack) -> int:
        picks = attack, beaten_by(attack, reversed_triangle=is_reversed(fighters, round_number))
        played = resolve_round(fighters, states, picks, round_number, rulebook)
        answers = (it for it in played.fired_effects if it.side == 1 and not it.late)
        return sum(it.amount for it in answers if it.effect.do in ("hurt", "reflect"))

    costs = cost("sword"), cost("shield"), cost("sorcery")
    return costs if any(costs) else None


def _with_phase_facts(content: Content, view: FightView, rules: FightRules, fight: Fight) -> FightView:
    """Adds what the foe's page says of the current phase."""
    stance = rules.enemy.stances[fight.phase]
    words = tuple(_effect_words(content, effect) for effect in rules.foe(fight.phase).effects)
    own = len(stance.effects)
    foe = replace(view.foe, effects=words[:own], mirrored=words[own:], says=stance.says, tosses=stance.tosses)
    return replace(view, foe=foe)


def _effect_words(content: Content, effect: Effect) -> str:
    """An effect's own description, or else that of the perk which gives it, or else its name."""
    of_perks = (perk.about for perk in content.perks.values() if effect in perk.effects)
    return effect.about or next(of_perks, effect.name)


def _with_nerve(view: FightView, rules: FightRules, fight: Fight) -> FightView:
    theirs = rules.enemy.stances[fight.phase].trick
    if not (rules.hero.tricks or theirs):
        return view
    full = fight.hero.nerve >= FULL_NERVE and not fight.ending
    ready = rules.ready_tricks(fight.position, fight.hint)
    return replace(
        view,
        hero=replace(view.hero, nerve=fight.hero.nerve, armed=fight.hero.armed),
        foe=replace(view.foe, nerve=fight.foe.nerve, armed=fight.foe.armed, trick=theirs and _trick_view(theirs)),
        tricks=tuple(map(_trick_view, rules.hero.tricks)),
        idle_tricks=tuple(trick.do for trick in rules.hero.tricks if full and trick not in ready),
        full_nerve=FULL_NERVE,
    )


def _trick_view(trick: Trick) -> TrickView:
    return TrickView(do=trick.do, name=trick.name, about=trick.about, amount=trick.amount)
