"""Flank: archers, knights and scouts, whose secret orders play out together."""

from webapp.game.tavern.games.flank import messages
from webapp.game.tavern.games.flank.bots import STRATEGIES
from webapp.game.tavern.games.flank.config import FlankConfig
from webapp.game.tavern.games.flank.cues import CUES
from webapp.game.tavern.games.flank.rules import FlankRules, FlankState
from webapp.game.tavern.table_game import TableGame

GAME = TableGame(
    rules=FlankRules,
    seats=2,
    config=FlankConfig,
    state=FlankState,
    view=messages.FlankView,
    moves=(messages.FlankPlace, messages.FlankCommand),
    events=(
        messages.FlankDeployed,
        messages.FlankRevealed,
        messages.FlankStepped,
        messages.FlankDashed,
        messages.FlankShot,
        messages.FlankSwung,
        messages.FlankSoaked,
    ),
    strategies=STRATEGIES,
    cues=CUES,
)
