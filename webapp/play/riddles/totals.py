"""What a player's riddles count for towards rosettes."""

from datetime import date

from sqlalchemy import Connection

from webapp.game.rosettes.totals import PlayerTotals
from webapp.store.riddles import riddle_record


def riddle_totals(connection: Connection, player: str, today: date, draft: bool) -> PlayerTotals:
    record = riddle_record(connection, player, today, draft)
    return {"riddles": record.solved, "flawless-riddles": record.flawless, "riddle-streak": record.best_streak}
