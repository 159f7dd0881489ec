"""The rules that each weekday may have, built from the quirk language. No two of them play alike."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product

from msgspec.structs import replace

from webapp.game.combat.attacks import ATTACKS, Attack, result_of
from webapp.game.combat.enemies import Quirk, QuirkCondition
from webapp.game.combat.enemy_ai import LastRound, condition_holds, quirk_odds

Move = int  # an index into _MOVES
Clauses = tuple[tuple[QuirkCondition | None, Move], ...]  # the first whose condition holds decides

_MOVES = (
    *(Quirk(kind, strength=100) for kind in ("repeat", "cycle", "backwards", "copy", "counter", "contrary")),
    *(Quirk("pattern", strength=100, pattern=(attack,)) for attack in ATTACKS),
)
_ANY, _REACTIONS, _FIXED = range(9), range(6), range(6, 9)
_RESULTS: tuple[QuirkCondition, ...] = ("won", "lost", "drew")
_HERO_PICKS: tuple[QuirkCondition, ...] = ("hero-sword", "hero-shield", "hero-sorcery")
_OWN_PICKS: tuple[QuirkCondition, ...] = ("own-sword", "own-shield", "own-sorcery")
_TURNS: tuple[QuirkCondition, ...] = ("even-round", "third-round")
_PERIOD = 6  # rounds, after which both kinds of turn come round again

# Everything that these rules can tell apart: the last round, and whether the stranger is hurt.
_SITUATIONS = [
    (LastRound(hero, foe, result_of(hero, foe), beat, earlier=earlier), hurt)
    for hero, foe, beat, hurt in product(ATTACKS, ATTACKS, range(_PERIOD), (False, True))
    for earlier in ((), (hero,))
]


def _either(conditions: Iterable[QuirkCondition], moves: range, rest: Iterable[Clauses]) -> Iterator[Clauses]:
    """Every rule that makes one of the moves under one of the conditions, and otherwise is one of `rest`."""
    return (((when, move), *others) for when, move, others in product(conditions, moves, rest))


def _candidates() -> list[Iterable[Clauses]]:
    """Each weekday's kind of rule, written out in every way."""
    plain: list[Clauses] = [((None, move),) for move in _ANY]
    reactions, fixed = plain[: len(_REACTIONS)], plain[len(_REACTIONS) :]
    # Among three habits, a player needs one fixed attack as a foothold.
    alternating = [*_either(["even-round"], _FIXED, reactions), *_either(["even-round"], _REACTIONS, fixed)]
    return [
        [*plain, *_either(["hurt"], _ANY, plain)],
        _either(_RESULTS, _ANY, plain),
        _either([*_HERO_PICKS, "hero-repeated"], _ANY, plain),
        _either(_OWN_PICKS, _ANY, plain),
        _either(_TURNS, _ANY, plain),
        _either(_HERO_PICKS, _REACTIONS, alternating),
        _either(["hurt"], _REACTIONS[1:], alternating),  # "repeat" would be one attack to the end
    ]


@cache
def rule_pools() -> tuple[tuple[Quirk, ...], ...]:
    """The rules of each weekday, from Monday. Of several that play alike, the first is kept."""
    seen: set[int] = set()
    pools: list[list[Quirk]] = []
    for candidates in _candidates():
        pools.append([])
        for clauses in candidates:
            if (behaviour := _behaviour(clauses)) not in seen and not _falls_into_pattern(behaviour):
                seen.add(behaviour)
                first, *others = (replace(_MOVES[move], when=when) for when, move in clauses)
                pools[-1].append(replace(first, otherwise=tuple(others)))
    pools[0] += _patterns()
    return tuple(map(tuple, pools))


def _patterns() -> Iterator[Quirk]:
    """Every sequence of two to four picks that is not a shorter one repeated."""
    for picks in (picks for length in (2, 3, 4) for picks in product(ATTACKS, repeat=length)):
        if len(set(picks)) > 1 and picks[:2] != picks[2:]:
            yield Quirk("pattern", strength=100, pattern=picks)


def _falls_into_pattern(behaviour: int) -> bool:
    """Whether some opening leaves a rule repeating one to four picks for ever, whatever the hero does."""
    for opening in ATTACKS:
        picks = [opening]
        while len(picks) < 24 and (forced := _forced_pick(behaviour, picks[-1], len(picks) % _PERIOD)):
            picks.append(forced)
        if len(picks) == 24 and picks[12:] in (picks[9:-3], picks[8:-4]):
            return True
    return False


def _forced_pick(behaviour: int, last_pick: Attack, beat: int) -> Attack | None:
    """What a rule picks after this pick of its own on this beat, or None if that depends on more."""
    situations = _beat_bits(last_pick, beat)
    fixed = zip(ATTACKS, _FIXED, strict=True)
    return next((attack for attack, move in fixed if behaviour & situations == _move_bits(move) & situations), None)


def _behaviour(clauses: Clauses) -> int:
    """What a rule picks in every situation, as three bits for each. Bits make comparing all the rules quick."""
    (when, move), rest = clauses[0], clauses[1:]
    if when is None:
        return _move_bits(move)
    return _move_bits(move) & _condition_bits(when) | _behaviour(rest) & ~_condition_bits(when)


@cache
def _move_bits(move: Move) -> int:
    odds = (quirk_odds(_MOVES[move], *situation) or () for situation in _SITUATIONS)
    return sum(1 << 3 * place + each.index(1) for place, each in enumerate(odds))


@cache
def _condition_bits(when: QuirkCondition) -> int:
    return sum(0b111 << 3 * place for place, situation in enumerate(_SITUATIONS) if condition_holds(when, *situation))


@cache
def _beat_bits(foe: Attack, beat: int) -> int:
    return sum(
        0b111 << 3 * place for place, (last, _) in enumerate(_SITUATIONS) if (last.foe, last.beat) == (foe, beat)
    )
