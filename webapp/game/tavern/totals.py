"""Names the totals that wins against the regulars count towards. Rosettes ask for them by these names."""

from collections.abc import Iterable

ALL_WINS = "table-wins"
KINDS_WON = "table-kinds"


def wins_at(game: str) -> str:
    return f"{game}-wins"


def feats_at(game: str, feats: Iterable[str]) -> list[str]:
    return [f"{game}-{feat}" for feat in feats]
