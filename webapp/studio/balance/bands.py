"""Measures every fight against its reference hero, and compares it with the target band for its kind."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from webapp.game import engine
from webapp.game.combat.attacks import ATTACKS, Attack
from webapp.game.combat.fighters import hero_tricks, reference_fighter
from webapp.game.combat.rounds.fighter import Fighter
from webapp.game.combat.setup import shows_evidence
from webapp.game.content import NORMAL, Content, Difficulty
from webapp.game.story.conditions import holds
from webapp.game.turn import Situation
from webapp.game.world.maps import ReferenceHero, place
from webapp.studio import node_contents
from webapp.studio.balance.fight_model import FightModel
from webapp.studio.balance.story_phases import as_met
from webapp.studio.balance.strategies import PLAYERS, button
from webapp.studio.balance.win_rates import WinRate, measure, simulate

Kind = Literal["random", "mandatory", "boss"]
Span = tuple[float, float]


class Band(Struct, frozen=True):
    rounds: Span  # the learner's
    glancer: Span
    learner: Span
    reader: Span


BANDS: dict[Kind, Band] = {
    "random": Band(rounds=(3, 7), glancer=(0.55, 0.75), learner=(0.85, 1), reader=(0.95, 1)),
    "mandatory": Band(rounds=(5, 10), glancer=(0.35, 0.6), learner=(0.75, 1), reader=(0.9, 1)),
    "boss": Band(rounds=(10, 18), glancer=(0, 0.35), learner=(0.6, 0.8), reader=(0.9, 1)),
}
SLACK = 0.05
PUSHOVER = 0.6  # an enemy that one button beats more often than this needs no reading
FIGHTS, UNBANDED_FIGHTS = 400, 80  # the most that are simulated for one figure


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
    glancer: WinRate
    learner: WinRate
    reader: WinRate
    masher: WinRate
    button: ButtonFigures
    hits: float  # the rounds that the learner has to win to fell it; 0 if it never does
    trade_offs: float  # the share of the learner's rounds that hold one, on what the screen shows of that round
    informed_trade_offs: float  # and given what the learner has worked out by then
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
    wild_bosses = content.wilds.bosses if content.wilds else ()  # they meet a run's hero, with the depth's numbers
    unplaced = sorted(content.enemies.keys() - {each.enemy for each in found} - set(wild_bosses))
    found += [meeting(enemy, None, "mandatory", None) for enemy in unplaced]
    return sorted(dict.fromkeys(found), key=lambda each: each.hero.level)


def model_of(content: Content, meeting: Encounter, difficulty: Difficulty = NORMAL) -> FightModel:
    """The first fight between an enemy and its reference hero."""
    hero, fights, now = meeting.hero, content.game.fights, _progress_of(content, meeting.hero)
    return FightModel(
        reference_fighter(content, hero),
        as_met(now, content.enemies[meeting.enemy]),
        content.game,
        tricks=hero_tricks(content, hero.level, hero.gear) if holds(now, fights.nerve) else (),
        difficulty=difficulty,
        evidence=shows_evidence(now),
    )


def _progress_of(content: Content, hero: ReferenceHero) -> Situation:
    """A game with this hero's level, gear and flags, in which every node that expects a lower level is done."""
    state = engine.new_game(content, 0)
    state.hero.xp = content.game.level(hero.level).xp
    state.hero.items = list(hero.gear)
    state.hero.worn = {slot: item for item in hero.gear if (slot := content.items[item].slot)}
    state.flags = state.flags.union(hero.flags)
    for map_id, area in content.maps.items():
        for node_id, node in area.nodes.items():
            expected = node.hero or area.hero
            if (expected.level if expected else 1) < hero.level:
                state.done |= {place(map_id, node_id)}
    return Situation(content, state)


def measure_encounter(
    content: Content, meeting: Encounter, hero: Fighter | None = None, difficulty: Difficulty = NORMAL
) -> BalanceRow:
    """Measures one row of the table. `hero` replaces the reference hero. Only Normal has bands."""
    model = model_of(content, meeting, difficulty)
    enemy = model.enemy
    model = FightModel(hero, enemy, content.game, difficulty=difficulty) if hero else model
    glanced, read = measure(model, PLAYERS["glancer"], FIGHTS), measure(model, PLAYERS["reader"], FIGHTS)
    learned, tally = simulate(model, PLAYERS["learner"], FIGHTS)
    pressed = {attack: measure(model, button(attack), UNBANDED_FIGHTS) for attack in ATTACKS}
    attack, best = max(pressed.items(), key=lambda each: each[1].win)
    banded = difficulty == NORMAL and not enemy.exempt
    return BalanceRow(
        enemy=meeting.enemy,
        map=meeting.map,
        kind=meeting.kind,
        exempt=enemy.exempt,
        glancer=glanced,
        learner=learned,
        reader=read,
        masher=measure(model, PLAYERS["masher"], UNBANDED_FIGHTS),
        button=ButtonFigures(best.win, best.rounds, best.exact, attack),
        hits=round(tally.hits / max(tally.wins, 1), 1),
        trade_offs=round(tally.trade_offs / tally.rounds, 3),
        informed_trade_offs=round(tally.informed_trade_offs / tally.rounds, 3),
        flags=tuple(_outside(BANDS[meeting.kind], glanced, learned, read)) if banded else (),
    )


def _outside(band: Band, glanced: WinRate, learned: WinRate, read: WinRate) -> Iterator[str]:
    for name, figure, (low, high), slack in (
        ("rounds", learned.rounds, band.rounds, 0),
        ("glancer", glanced.win, band.glancer, SLACK),
        ("learner", learned.win, band.learner, SLACK),
        ("reader", read.win, band.reader, SLACK),
    ):
        if not round(low - slack, 9) <= figure <= round(high + slack, 9):
            yield f"{name} {'low' if figure < low else 'high'}"


def pushovers(rows: list[BalanceRow]) -> dict[str, tuple[int, int]]:
    """For each map, how many of its enemies lose to one button, and how many it has. Exempt ones are left out."""
    weak: dict[str, dict[str, bool]] = {}
    for row in rows:
        if row.map and not row.exempt:
            enemies = weak.setdefault(row.map, {})
            enemies[row.enemy] = enemies.get(row.enemy, False) or row.button.win > PUSHOVER
    return {map_id: (sum(enemies.values()), len(enemies)) for map_id, enemies in weak.items()}
