"""Everything that is kept in the database."""

# Each of these keeps tables beside its queries, and `tables.metadata` must know them all.
from webapp.store import replay_assets, replay_rounds, replays, riddles
from webapp.store.duels import tables, wilds_scores
from webapp.store.matches import match_rows
from webapp.store.players import keys, saved_games
from webapp.store.playtest import analytics_tables, notes, publications, start_links
from webapp.store.tavern import chat, records

__all__ = [
    "analytics_tables",
    "chat",
    "keys",
    "match_rows",
    "notes",
    "publications",
    "records",
    "replay_assets",
    "replay_rounds",
    "replays",
    "riddles",
    "saved_games",
    "start_links",
    "tables",
    "wilds_scores",
]
