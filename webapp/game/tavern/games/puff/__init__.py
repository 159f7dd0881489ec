"""Puff: a skirmish with dice on a small grid, about running out of breath."""

from webapp.game.tavern.games.puff.bots import TEMPERAMENTS
from webapp.game.tavern.games.puff.config import PuffConfig
from webapp.game.tavern.games.puff.cues import CUES
from webapp.game.tavern.games.puff.messages import (
    PuffBegan,
    PuffEquip,
    PuffGo,
    PuffRested,
    PuffRoundEnded,
    PuffStruck,
    PuffView,
    PuffWalked,
)
from webapp.game.tavern.games.puff.rules import PuffRules, PuffState
from webapp.game.tavern.table_game import TableGame

GAME = TableGame(
    rules=PuffRules,
    seats=2,
    config=PuffConfig,
    state=PuffState,
    view=PuffView,
    moves=(PuffEquip, PuffGo),
    events=(PuffBegan, PuffWalked, PuffRested, PuffStruck, PuffRoundEnded),
    strategies=tuple(TEMPERAMENTS),
    cues=CUES,
)
