"""The closed vocabularies of duels."""

from typing import Literal

DuelKind = Literal["rated", "unrated", "challenge", "sparring"]
Cause = Literal["felled", "ran", "idle", "left", "server", "stalemate"]
Notice = Literal["declined", "lapsed", "dropped", "server"]
