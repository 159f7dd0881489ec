"""The last rounds of a fight, and the short text that carries them to the browser after every round."""

import re
from collections.abc import Iterable

from msgspec import Struct

from webapp.game.combat.attacks import Attack, Result

SHOWN_ROUNDS = 6

_ATTACKS: dict[str, Attack] = {"s": "sword", "h": "shield", "m": "sorcery"}
_RESULTS: dict[str, Result] = {"w": "win", "l": "loss", "d": "draw"}
_LETTERS: dict[str, str] = {word: letter for letter, word in (*_ATTACKS.items(), *_RESULTS.items())}


class PastRound(Struct, frozen=True, array_like=True):
    hero: Attack
    foe: Attack
    result: Result  # for the hero
    feint: bool = False
    ends_phase: bool = False
    tossed: bool = False


def encode(rounds: Iterable[PastRound]) -> str:
    """Three letters a round: the hero's pick, the foe's and the result. `|` ends a phase.

    The foe's pick is a capital after a feint, and the result after a coin toss.
    """
    return "".join(
        _LETTERS[past.hero]
        + (_LETTERS[past.foe].upper() if past.feint else _LETTERS[past.foe])
        + (_LETTERS[past.result].upper() if past.tossed else _LETTERS[past.result])
        + "|" * past.ends_phase
        for past in rounds
    )


def decode(text: str) -> list[PastRound]:
    return [
        PastRound(_ATTACKS[hero], _ATTACKS[foe.lower()], _RESULTS[end.lower()], foe.isupper(), bool(bar), end.isupper())
        for hero, foe, end, bar in re.findall(r"(\w)(\w)(\w)(\|?)", text)
    ]
