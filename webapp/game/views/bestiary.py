"""The view of the bestiary, without the elements, rules and names that the hero has yet to discover."""

from msgspec.structs import replace

from webapp.game.combat.attacks import ATTACKS, NOTHING, ByAttack
from webapp.game.combat.enemies import Enemy
from webapp.game.content import Content
from webapp.game.content_cache import cached_per_content
from webapp.game.state import BestiaryEntry, State
from webapp.game.turn import Situation
from webapp.game.views.types import BeastView, HintView, Look
from webapp.game.wilds.enemy_scaling import scaled_enemy


def shown_entries(state: State) -> dict[str, BestiaryEntry]:
    """The entries to show. The foe's counts wait until its fight is left, so that no round has to send them."""
    if not (fight := state.fight):
        return state.known
    old = fight.known_before or BestiaryEntry()
    entry = replace(state.known[fight.enemy], picks=old.picks, beaten=old.beaten, beaten_wild=old.beaten_wild)
    if fight.ending:
        entry = replace(entry, phases_explained=old.phases_explained)
    return state.known | {fight.enemy: entry}


def _as_last_met(now: Situation, enemy_id: str) -> Enemy:
    if run := now.state.run:
        return scaled_enemy(now.content, enemy_id, run.seed, run.tier, *run.met.get(enemy_id, (run.depth, None)))
    return now.content.enemies[enemy_id]


def beast_view(now: Situation, enemy_id: str, known: BestiaryEntry) -> BeastView:
    enemy = _as_last_met(now, enemy_id)
    first = enemy.stances[0]
    met = (stance for phase, stance in enumerate(enemy.stances) if phase in known.phases_met)
    return BeastView(
        name=enemy.name,
        about=enemy.about,
        level=enemy.level,
        health=enemy.health,
        look=enemy.look,
        seen=picks_seen(known),
        beaten=known.beaten + known.beaten_wild,
        element=first.element if known.element_known else None,
        hints=hint_views(now, enemy_id, known),
        opening=" ".join(enemy.quips.get("enter", ())[:1]),
        power=None if first.mirrors else first.power,
        mitigation=None if first.mitigation == NOTHING else first.mitigation,
        effects=tuple(dict.fromkeys(effect.about or effect.name for stance in met for effect in stance.effects)),
    )


def picks_seen(known: BestiaryEntry) -> ByAttack[int]:
    return ByAttack(*(known.picks.get(attack, 0) for attack in ATTACKS))


def hint_views(now: Situation, enemy_id: str, known: BestiaryEntry) -> tuple[HintView, ...]:
    """Returns the hints that the hero has earned about an enemy's rules.

    A quirk with a plain hint shows a hint as soon as its phase is met. Any other must first be seen at work.
    In the Wilds the same few rules come round on every creature, so nothing is said of one until its fight is over.
    A boss's own rules are hinted at as they are in the story.
    """
    seen_at_work = known.quirk_sightings >= now.content.game.tuning.quirk_sightings
    is_wild_boss = now.content.wilds is not None and enemy_id in now.content.wilds.bosses
    hints: dict[str, HintView] = {}
    for phase, stance in enumerate(_as_last_met(now, enemy_id).stances):
        if not (quirk := stance.quirk):
            continue
        if (quirk.plain or now.state.run) and phase in known.phases_explained:
            hints.setdefault(quirk.hint, HintView(phase=phase + 1, text=quirk.plain or quirk.hint, plain=True))
        elif now.state.run and not (is_wild_boss and quirk.plain):
            continue
        elif phase in known.phases_met if quirk.plain or stance.hard or stance.when else seen_at_work:
            hints.setdefault(quirk.hint, HintView(phase=phase + 1, text=quirk.hint))
    return tuple(hints.values())


def silhouettes(content: Content, met: dict[str, BeastView]) -> dict[str, Look]:
    """The outline of each unmet enemy, keyed by its place in the content, since its id would name it."""
    return {key: look for enemy, key, look in _outlines(content) if enemy not in met}


@cached_per_content
def _outlines(content: Content) -> list[tuple[str, str, Look]]:
    return [
        (name, str(order), Look(art=enemy.look.art, gear=enemy.look.gear))
        for order, (name, enemy) in enumerate(content.enemies.items())
    ]
