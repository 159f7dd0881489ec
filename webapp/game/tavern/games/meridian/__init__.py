"""Meridian: fleets of paper boats hold buoys to pull a front along a chain of ponds."""

from typing import get_args

from webapp.game.tavern.games.meridian.config import STRATEGIES, MeridianConfig
from webapp.game.tavern.games.meridian.messages import Event, MeridianView, Move
from webapp.game.tavern.games.meridian.rules import MeridianRules, feats_of
from webapp.game.tavern.games.meridian.state import MeridianState
from webapp.game.tavern.table_game import Cue, TableGame

GAME = TableGame(
    rules=MeridianRules,
    seats=2,
    config=MeridianConfig,
    state=MeridianState,
    view=MeridianView,
    moves=get_args(Move),
    events=tuple(event for event in get_args(Event) if event is not Cue),
    strategies=STRATEGIES,
    cues=("missed", "ran", "raided", "fled", "sank", "sunk", "heaved", "took", "pushed", "cornered"),
    feats=("clean-sweep", "comeback"),
    feats_of=feats_of,
)
