"""Measures every fight against its reference hero, and compares it with the target band for its kind."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from webapp.game.combat.attacks import ATTACKS, Attack
from webapp.game.combat.fighters import hero_fighter
from webapp.game.combat.rounds import Fighter
from webapp.game.content import Content
from webapp.game.world.maps import ReferenceHero
from webapp.studio import node_contents
from webapp.studio.balance.fight_model import FightModel
from webapp.studio.balance.strategies import button, masher, reader
from webapp.studio.balance.win_rates import WinRate, measure

Kind = Literal["random", "mandatory", "boss"]
Span = tuple[float, float]


class Band(Struct, frozen=True):
    rounds: Span  # the reader's
    reader: Span
    masher: Span


BANDS: dict[Kind, Band] = {
    "random": Band(rounds=(3, 7), reader=(0.9, 1), masher=(0.5, 0.7)),
    "mandatory": Band(rounds=(5, 10), reader=(0.8, 1), masher=(0.35, 0.55)),
    "boss": Band(rounds=(10, 18), reader=(0.65, 0.85), masher=(0, 0.3)),
}
SLACK = 0.05
PUSHOVER = 0.6  # an enemy that one button beats more often than this needs no reading
FIGHTS, BUTTON_FIGHTS = 1000, 250  # where a figure has to be simulated


class Encounter(Struct, frozen=True):
    enemy: str
    map: str | None  # none for an enemy that stands on no map
    kind: Kind
    hero: ReferenceHero


class ButtonFigures(WinRate, frozen=True):
    attack: Attack


class BalanceRow(Struct, frozen=True):
    enemy: str
    map: str | None
    kind: Kind
    exempt: bool
    reader: WinRate
    masher: WinRate
    button: ButtonFigures
    flags: tuple[str, ...]  # each figure that is outside its band


def encounters(content: Content) -> list[Encounter]:
    """Each enemy once for every reference hero that meets it, from the lowest level up."""
    beginner = ReferenceHero(1, content.game.hero.gear)

    def meeting(enemy: str, map_id: str | None, kind: Kind, hero: ReferenceHero | None) -> Encounter:
        return Encounter(enemy, map_id, "boss" if content.enemies[enemy].boss else kind, hero or beginner)

    found = []
    for map_id, area in content.maps.items():
        pool = [*area.random.enemies, *node_contents.enemies_in(content, area.random.scenes)] if area.random else []
        found += [meeting(enemy, map_id, "random", area.hero) for enemy in pool]
        for node in area.nodes.values():
            placed = node_contents.enemies_at(content, node)
            found += [meeting(enemy, map_id, "mandatory", node.hero or area.hero) for enemy in placed]
    unplaced = sorted(content.enemies.keys() - {each.enemy for each in found})
    found += [meeting(enemy, None, "mandatory", None) for enemy in unplaced]
    return sorted(dict.fromkeys(found), key=lambda each: each.hero.level)


def measure_encounter(content: Content, meeting: Encounter, hero: Fighter | None = None) -> BalanceRow:
    """Measures one row of the table. `hero` replaces the reference hero."""
    enemy = content.enemies[meeting.enemy]
    model = FightModel(hero or hero_fighter(content, meeting.hero.level, meeting.hero.gear), enemy, content.game.tuning)
    read, mashed = measure(model, reader, FIGHTS), measure(model, masher, FIGHTS)
    pressed = {attack: measure(model, button(attack), BUTTON_FIGHTS) for attack in ATTACKS}
    attack, best = max(pressed.items(), key=lambda each: each[1].win)
    return BalanceRow(
        enemy=meeting.enemy,
        map=meeting.map,
        kind=meeting.kind,
        exempt=enemy.exempt,
        reader=read,
        masher=mashed,
        button=ButtonFigures(best.win, best.rounds, best.exact, attack),
        flags=() if enemy.exempt else tuple(_outside(BANDS[meeting.kind], read, mashed)),
    )


def _outside(band: Band, read: WinRate, mashed: WinRate) -> Iterator[str]:
    for name, figure, (low, high), slack in (
        ("rounds", read.rounds, band.rounds, 0),
        ("reader", read.win, band.reader, SLACK),
        ("masher", mashed.win, band.masher, SLACK),
    ):
        if not low - slack <= figure <= high + slack:
            yield f"{name} {'low' if figure < low else 'high'}"


def pushovers(rows: list[BalanceRow]) -> dict[str, tuple[int, int]]:
    """For each map, how many of its enemies lose to one button, and how many it has. Exempt ones are left out."""
    weak: dict[str, dict[str, bool]] = {}
    for row in rows:
        if row.map and not row.exempt:
            enemies = weak.setdefault(row.map, {})
            enemies[row.enemy] = enemies.get(row.enemy, False) or row.button.win > PUSHOVER
    return {map_id: (sum(enemies.values()), len(enemies)) for map_id, enemies in weak.items()}
