"""The closed vocabularies of duels."""

from typing import Literal

DuelKind = Literal["rated", "unrated", "challenge", "sparring", "draft"]
Cause = Literal["felled", "ran", "idle", "left", "server", "stalemate"]
Notice = Literal["declined", "lapsed", "expired", "dropped", "server"]
