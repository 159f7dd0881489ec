"""Ambition: four players race with cards played for the Greater Good or All For Me, and bargain as they go."""

from typing import get_args

from webapp.game.tavern.games.ambition import messages
from webapp.game.tavern.games.ambition.config import AmbitionConfig, Character
from webapp.game.tavern.games.ambition.cues import CUES
from webapp.game.tavern.games.ambition.plain_bots import PLAIN_BOTS
from webapp.game.tavern.games.ambition.rules import FEATS, AmbitionRules, feats_of
from webapp.game.tavern.games.ambition.state import SEATS, AmbitionState
from webapp.game.tavern.table_game import TableGame

GAME = TableGame(
    rules=AmbitionRules,
    seats=SEATS,
    config=AmbitionConfig,
    state=AmbitionState,
    view=messages.AmbitionView,
    moves=get_args(messages.Move),
    events=(messages.AmbitionSaid, messages.AmbitionAnswered, messages.AmbitionTurn),
    strategies=(*PLAIN_BOTS, *get_args(Character)),
    cues=CUES,
    feats=FEATS,
    feats_of=feats_of,
)
