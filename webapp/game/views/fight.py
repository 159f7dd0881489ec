"""The view of a fight, without the foe's weights or its next pick."""

from msgspec.structs import replace

from webapp.game.combat import retreat
from webapp.game.combat.attacks import ATTACKS, NOTHING, ByAttack
from webapp.game.combat.fighters import enemy_fighter, hero_fighter
from webapp.game.combat.rounds import is_reversed, stakes
from webapp.game.state import Fight, Stage
from webapp.game.story.speech import HERO
from webapp.game.turn import Situation
from webapp.game.views.hero import hero_look, hero_moves
from webapp.game.views.stage import FOE_X, HERO_X
from webapp.game.views.types import ActorView, FighterView, FightView, MoveView, StageView


def foe_actor_view(now: Situation, fight: Fight) -> ActorView:
    enemy = now.foe(fight.enemy)
    stance, usual = enemy.stances[fight.phase], enemy.look
    look = replace(
        usual,
        colours=usual.colours | stance.colours,
        gear=usual.gear | hero_look(now).gear if stance.mirrors else usual.gear,
        size=stance.size or usual.size,
        top=stance.top,
    )
    face = "hurt" if fight.ending == "won" else "idle"
    return ActorView(look=look, x=FOE_X, facing="left", face=face, phase=fight.phase + 1)


def fight_stage_view(now: Situation, stage: Stage, fight: Fight) -> StageView:
    """The stage of a fight, which shows only the two fighters."""
    face = {"won": "happy", "lost": "hurt"}.get(fight.ending or "", "idle")
    actors = {
        HERO: ActorView(look=hero_look(now), x=HERO_X, facing="right", face=face),
        fight.actor: foe_actor_view(now, fight),
    }
    if fight.ending in ("ran", "escaped"):
        del actors[HERO if fight.ending == "ran" else fight.actor]
    return StageView(art=stage.art, tune=now.foe(fight.enemy).tune or stage.tune, actors=actors)


def fight_view(now: Situation, fight: Fight) -> FightView:
    content, enemy = now.content, now.foe(fight.enemy)
    hero = hero_fighter(content, fight.level, now.state.hero.worn.values())
    foe = enemy_fighter(enemy, fight.phase, hero)
    element = foe.element if now.state.bestiary[fight.enemy].element_known else None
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
            name=enemy.name,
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
    if fight.ending:
        return view
    return replace(
        view,
        tell=fight.plan if fight.telling else None,
        ruled_out=fight.ruled_out,
        barred=fight.barred,
        reversed_triangle=is_reversed((hero, foe), fight.round),
        stakes=stakes((hero, foe), fight.round),
        running_costs=retreat.penalty(now),
        running_ends_run=retreat.running_ends_run(now, fight),
    )
