"""Builds the hero of a run from a kit, relics and boons. The story's hero has no effect on it."""

from msgspec.structs import replace

from webapp.game.combat.attacks import ATTACKS, ByAttack
from webapp.game.combat.rounds.fighter import Fighter
from webapp.game.content import Content
from webapp.game.content_cache import cached_per_content
from webapp.game.events import HeartsChanged
from webapp.game.state import WildsRun
from webapp.game.turn import Turn
from webapp.game.vocabulary import Slot
from webapp.game.wilds.config import Kit, Relic
from webapp.game.wilds.enemy_scaling import MOST_HEALTH
from webapp.game.wilds.generation import wilds_of

# A game without kits gets a default one, sized by its enemies: the hits that the hero can take, the hits that beat
# an enemy, and the share of the enemies' growth that the hero matches.
HITS_TO_FALL, HITS_TO_FELL, KEEPS_UP = 10, 3, 0.7


@cached_per_content
def kit_ids(content: Content) -> tuple[str, ...]:
    """Every kit, in the order of unlocking. The first is always open."""
    return tuple(sorted(content.kits, key=lambda kit: (content.kits[kit].needs_tier, kit))) or ("",)


def tier_needed(content: Content, kit_id: str) -> int:
    return 0 if kit_id == kit_ids(content)[0] else content.kits[kit_id].needs_tier


def kit_of(content: Content, run: WildsRun) -> Kit:
    kits = content.kits
    return kits.get(run.kit) or kits.get(kit_ids(content)[0]) or _measured_kit(content, run.depth)


@cached_per_content
def _measured_kit(content: Content, depth: int) -> Kit:
    wilds, game = wilds_of(content), content.game
    level = round(wilds.level_at(1) + KEEPS_UP * (wilds.level_at(depth) - wilds.level_at(1)))
    power = max(round(wilds.foes.health.at(level) / HITS_TO_FELL), 1)
    health = round(max(wilds.foes.power.at(level), 1) * HITS_TO_FALL)
    tricks = tuple(trick for trick in game.fights.tricks if trick.level == 1 and not trick.gear)
    return Kit(game.hero.name, "", health, ByAttack(power, power, power), game.hero.gear, tricks=tricks)


def worn_in(content: Content, run: WildsRun) -> dict[Slot, str]:
    return {slot: item for item in kit_of(content, run).gear if (slot := content.items[item].slot)}


def run_fighter(content: Content, run: WildsRun) -> Fighter:
    boons = tuple(run.boons.get(attack, 0) for attack in ATTACKS)
    return _fighter(content, kit_of(content, run), run.tier, run.relics, run.boons.get("health", 0), boons)


@cached_per_content
def _fighter(
    content: Content, kit: Kit, tier: int, relic_ids: tuple[str, ...], health: int, boons: tuple[int, ...]
) -> Fighter:
    relics = [content.relics[relic] for relic in relic_ids if relic in content.relics]
    parts: list[Kit | Relic] = [kit, *relics]
    health += sum(part.health for part in parts) - wilds_of(content).up_to_tier(tier).hearts
    power = (boon + sum(part.power[attack] for part in parts) for attack, boon in zip(ATTACKS, boons, strict=True))
    effects = [effect for relic in relics for effect in relic.effects]
    # Stores share one pot, so each makes it larger.
    pot = sum(effect.most for effect in effects if effect.do == "store")
    return Fighter(
        health=min(max(health, 1), MOST_HEALTH),
        power=ByAttack(*(max(each, 1) for each in power)),
        mitigation=ByAttack(*(sum(relic.mitigation[attack] for relic in relics) for attack in ATTACKS)),
        effects=tuple(replace(effect, most=pot) if effect.do == "store" else effect for effect in effects),
        tricks=tuple({trick.do: trick for part in parts for trick in part.tricks}.values()),
    )


def hearts_of(content: Content, run: WildsRun) -> int:
    """Returns the hero's hearts. It is at least 1, since only a fight can take the last."""
    return max(run_fighter(content, run).health - run.wounds, 1)


def healing(content: Content, run: WildsRun, percent: int) -> int:
    """The hearts that healing this share of them would really give back, on the run's tier."""
    full, less = run_fighter(content, run).health, min(wilds_of(content).up_to_tier(run.tier).healing, 100)
    return min(round(full * percent * (100 - less) / 100**2), full - hearts_of(content, run))


def change_hearts(turn: Turn, run: WildsRun, amount: int) -> None:
    full, before = run_fighter(turn.content, run).health, hearts_of(turn.content, run)
    after = min(max(before + amount, 1), full)
    run.wounds = full - after
    if after != before:
        turn.emit(HeartsChanged(amount=after - before, hearts=after))
