"""The kinds of duel, the causes of its end, and the notices that a player can get."""

from typing import Literal

DuelKind = Literal["rated", "unrated", "challenge", "sparring", "draft"]
Cause = Literal["felled", "ran", "idle", "left", "server", "stalemate"]
Notice = Literal["declined", "lapsed", "expired", "dropped", "server"]
