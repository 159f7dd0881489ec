"""Adds matches of any kind, makes each duel one, and splits up the duellists' rows."""

import json
from collections.abc import Mapping
from typing import Any

from alembic import op
from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    cast,
    false,
    select,
    text,
)

revision = "0013"
down_revision = "0012"

BATCH = 200  # rows held at once
LIFE = 30 * 86_400  # of a duel, after its last deadline
PERFORM, PICK, OFFER, REMATCH, REOFFER = 1.5, 15, 15, 300, 20  # the timers, for what was stored without its own
MOVED = (
    *("serial", "heard", "code", "code_ends", "code_game", "fought", "passed", "payments"),
    *("name", "alias", "hidden", "mu", "sigma", "wins", "losses"),
)


def upgrade() -> None:
    _create_match_tables()
    _create_lobby_tables()
    _add_columns()
    tables = MetaData()
    tables.reflect(op.get_bind(), only=lambda name, _: name.startswith(("duel", "match")))
    _move_columns()
    _move_meetings(tables.tables)
    _move_prizes(tables.tables)
    _move_duels(tables.tables)
    _drop_what_has_moved()


def _create_match_tables() -> None:
    op.create_table(
        "matches",
        Column("id", String(16), primary_key=True),
        Column("draft", Boolean, nullable=False),
        Column("kind", String(64), nullable=False),
        Column("seed", BigInteger, nullable=False),
        Column("turn_seconds", Double),
        Column("away_after", Double),
        Column("turn", Integer, nullable=False),
        Column("steps", Integer, nullable=False),
        Column("due", Double),
        Column("ended", Double),
        Column("bots_waiting", Boolean, nullable=False),
        Column("timed", Boolean, nullable=False, index=True),
        Column("changed", Double, nullable=False),
        Column("expires", Double, index=True),
        Column("details", JSON, nullable=False),
        Column("state", LargeBinary),
        Column("terms", LargeBinary, nullable=False),
    )
    op.create_table(
        "match_seats",
        Column("match_id", String(16), ForeignKey("matches.id"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("player", String(32), index=True),
        Column("game", String(64), nullable=False),
        Column("name", String(200), nullable=False),
        Column("bot", String(64)),
        Column("details", JSON, nullable=False),
        Column("heard", Double, nullable=False),
        Column("away", Boolean, nullable=False),
    )
    op.create_table(
        "match_steps",
        Column("match_id", String(16), ForeignKey("matches.id"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("seat", Integer),
        Column("move", LargeBinary),
        Column("events", LargeBinary, nullable=False),
    )
    op.create_table(
        "match_prizes",
        Column("player", String(32), primary_key=True),
        Column("source", String(16), primary_key=True),
        Column("draft", Boolean, nullable=False),
        Column("kind", String(64), nullable=False),
        Column("game", String(64), nullable=False),
        Column("coins", Integer, nullable=False),
        Column("items", JSON, nullable=False),
        Column("details", JSON, nullable=False),
    )
    op.create_table(
        "match_workers",
        Column("id", String(16), primary_key=True),
        Column("draft", Boolean, nullable=False),
        Column("seen", Double, nullable=False),
    )
    op.create_table(
        "match_presence",
        Column("game", String(64), primary_key=True),
        Column("worker", String(16), primary_key=True),
        Column("player", String(32), nullable=False, index=True),
    )
    op.create_table(
        "match_news",
        Column("player", String(32), primary_key=True),
        Column("change", String(16), primary_key=True),
        Column("draft", Boolean, nullable=False),
        Column("worker", String(16), nullable=False),
        Column("paid", String(64)),
        Column("serial", BigInteger, index=True),
    )
    op.create_table(
        "match_counters",
        Column("serial", BigInteger, nullable=False),
        Column("time", Double, nullable=False),
    )


def _create_lobby_tables() -> None:
    op.bulk_insert(op.create_table("duel_lobby", Column("id", Integer, nullable=False)), [{"id": 1}])
    op.create_table(
        "duel_offers",
        Column("id", String(16), primary_key=True),
        Column("draft", Boolean, nullable=False),
        Column("kind", String(16), nullable=False),
        Column("players", JSON, nullable=False),
        Column("due", Double, nullable=False),
        Column("seconds", Double, nullable=False),
        Column("accepted", JSON, nullable=False),
    )
    op.create_table(
        "duel_challenges",
        Column("player", String(32), primary_key=True),
        Column("draft", Boolean, primary_key=True),
        Column("code", String(16), nullable=False, index=True, unique=True),
        Column("ends", Double, nullable=False),
        Column("game", String(64), nullable=False),
    )
    op.create_table(
        "duel_meetings",
        Column("player", String(32), primary_key=True),
        Column("draft", Boolean, primary_key=True),
        Column("rival", String(32), primary_key=True, index=True),
        Column("fought", Boolean, primary_key=True),
        Column("until", Double, nullable=False),
    )
    op.create_table(
        "rankings",
        Column("player", String(32), primary_key=True),
        Column("name", String(200), nullable=False),
        Column("alias", String(200)),
        Column("hidden", Boolean, nullable=False),
        Column("mu", Double),
        Column("sigma", Double),
        Column("wins", Integer, nullable=False),
        Column("losses", Integer, nullable=False),
    )
    op.create_index("ix_rankings_board", "rankings", ["hidden", "mu", text("player DESC")])


def _add_columns() -> None:
    op.add_column("duellists", Column("offer", String(16)))
    op.add_column("duellists", Column("duelling", Boolean, nullable=False, server_default=false(), index=True))
    for table in "duellists", "notes", "replays":
        op.add_column(table, Column("link", String(16), index=True))
        op.execute(f"UPDATE {table} SET link = substr(game, 6, 12) WHERE substr(game, 1, 5) = 'copy-'")
    op.create_index("ix_duel_results_rival", "duel_results", ["rival"])
    op.create_index("ix_takes_player", "takes", ["player"])
    op.drop_index("ix_depths_day")
    best_last = "tier", "depth", "hearts", text("reached DESC"), text("player DESC")
    op.create_index("ix_depths_board", "depths", ["day", *best_last])


def _move_columns() -> None:
    ranking = "player, name, alias, hidden, mu, sigma, wins, losses"
    op.execute(f"INSERT INTO rankings ({ranking}) SELECT {ranking} FROM duellists WHERE NOT draft")
    op.execute(
        "INSERT INTO duel_challenges (player, draft, code, ends, game) "
        "SELECT player, draft, code, code_ends, coalesce(code_game, game) FROM duellists WHERE code IS NOT NULL"
    )
    op.execute("INSERT INTO match_counters (serial, time) SELECT 0, time FROM duel_desk")
    op.execute("INSERT INTO match_workers (id, draft, seen) SELECT id, draft, seen FROM duel_workers")
    op.execute("INSERT INTO match_presence (game, worker, player) SELECT game, worker, player FROM duel_presence")


def _move_meetings(tables: Mapping[str, Table]) -> None:
    old = tables["duellists"].c
    for column, seconds in (old.fought, REMATCH), (old.passed, REOFFER):
        found = op.get_bind().execute(select(old.player, old.draft, column).where(cast(column, String) != "{}"))
        fought = column is old.fought
        for batch in found.partitions(BATCH):
            rows = [
                {"player": player, "draft": draft, "rival": rival, "fought": fought, "until": then + seconds}
                for player, draft, times in batch
                for rival, then in times.items()
            ]
            op.bulk_insert(tables["duel_meetings"], rows)


def _move_prizes(tables: Mapping[str, Table]) -> None:
    results, same = tables["duel_results"], {"draft": False, "kind": "duel", "details": {}}
    rows = [
        same
        | {
            "player": r.player,
            "source": r.duel,
            "game": r.game,
            "coins": r.coins,
            "items": dict.fromkeys(r.trophies, 1),
        }
        for r in op.get_bind().execute(select(results).where(results.c.owed))
    ]
    op.bulk_insert(tables["match_prizes"], rows)


def _move_duels(tables: Mapping[str, Table]) -> None:
    duels, last = tables["duels"], ""
    while batch := op.get_bind().execute(select(duels).where(duels.c.id > last).order_by("id").limit(BATCH)).all():
        for row in batch:
            duel = json.loads(row.state)
            _move_duel(tables, row, duel) if duel.get("fighters") else _move_offer(tables, row, duel)
        last = batch[-1].id
    op.execute("UPDATE duellists SET offer = duel, duel = NULL WHERE duel IN (SELECT id FROM duel_offers)")
    op.execute("UPDATE duellists SET duelling = true WHERE duel IN (SELECT id FROM matches WHERE ended IS NULL)")


def _move_offer(tables: Mapping[str, Table], row: Any, duel: Any) -> None:
    offer = {
        "players": [side["player"] for side in duel["sides"]],
        "accepted": [side["player"] for side in duel["sides"] if side["accepted"]],
        "seconds": _timers(duel).get("offer", OFFER),
    }
    same = {"id": row.id, "draft": row.draft, "kind": duel["kind"], "due": duel["due"]}
    op.get_bind().execute(tables["duel_offers"].insert(), same | offer)


def _move_duel(tables: Mapping[str, Table], row: Any, duel: Any) -> None:
    connection, sides, verdict, timers = op.get_bind(), duel["sides"], duel["verdict"], _timers(duel)
    terms = {key: duel[key] for key in ("kind", "fighters", "rules", "statuses", "setting") if key in duel}
    terms["sides"] = [{"hero": side["hero"] | {"name": ""}, "is_bot": not side["player"]} for side in sides]
    state = {"rounds": duel["rounds"], "picks": [side["pick"] for side in sides], "verdict": verdict}
    steps = [
        {"match_id": row.id, "number": number, "seat": seat, "move": move and _encode(move), "events": b"[]"}
        for number, (seat, move) in enumerate(_moves(state), 1)
    ]
    match = {
        "id": row.id,
        "draft": row.draft,
        "kind": "duel",
        "seed": duel["seed"],
        "turn_seconds": timers.get("perform", PERFORM) + timers.get("pick", PICK),
        "away_after": row.away_after,
        "turn": len(duel["rounds"]) + 1,
        "steps": len(steps),
        "due": None if verdict else duel["due"],
        "ended": duel["due"] if verdict else None,
        "bots_waiting": False,
        "timed": not verdict,
        "changed": duel["due"],
        "expires": duel["due"] + LIFE,
        "details": {},
        "state": _encode(state),
        "terms": _encode(terms),
    }
    connection.execute(tables["matches"].insert(), match)
    op.bulk_insert(tables["match_seats"], [_seat(tables, row, number, side) for number, side in enumerate(sides)])
    op.bulk_insert(tables["match_steps"], steps)


def _seat(tables: Mapping[str, Table], row: Any, number: int, side: Any) -> dict[str, Any]:
    old = tables["duellists"].c
    theirs = select(old.game, old.heard).where(old.player == side["player"], old.draft == row.draft)
    game, heard = op.get_bind().execute(theirs).first() or ("", 0)  # none for a bot or a deleted player
    return {
        "match_id": row.id,
        "number": number,
        "player": side["player"] if game else None,
        "game": game,
        "name": side["name"],
        "bot": None if side["player"] else "random",
        "details": {key: side[key] for key in ("emote", "emotes", "replay")},
        "heard": heard,
        "away": side["away"],
    }


def _moves(state: Any) -> list[tuple[int | None, Any]]:
    """The seats and moves that lead to a duel's state. A timeout has neither."""

    def strikes(picks: Any) -> list[tuple[int | None, Any]]:
        return [(seat, {"type": "strike", "attack": attack}) for seat, attack in enumerate(picks) if attack]

    moves = [move for picks in state["rounds"] for move in strikes(picks) + [(None, None)] * (not all(picks))]
    verdict = state["verdict"]
    if verdict is None or verdict["cause"] in ("ran", "left", "server"):
        moves += strikes(state["picks"])
        if verdict:
            kind = "call-off" if verdict["loser"] is None else "concede"
            moves.append((verdict["loser"] or 0, {"type": kind, "cause": verdict["cause"]}))
    return moves


def _timers(duel: Any) -> Any:
    return duel.get("rules", {}).get("timers", {})


def _encode(value: Any) -> bytes:
    return json.dumps(value).encode()


def _drop_what_has_moved() -> None:
    for table in "duels", "duel_desk", "duel_workers", "duel_presence":
        op.drop_table(table)
    for index in "duellists_serial", "duellists_code", "duellists_duel", "duel_results_owed":
        op.drop_index(f"ix_{index}")
    op.drop_column("duel_results", "owed")
    with op.batch_alter_table("duellists") as batch:
        for column in MOVED:
            batch.drop_column(column)
