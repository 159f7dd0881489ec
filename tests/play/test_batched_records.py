"""Replays and reports are the same whether commands are stored together or alone."""

import pytest
from sqlalchemy import event, select

from tests.play.games import story_commands
from tests.support.shipped import story
from webapp.catalog.live_content import LiveContent
from webapp.folders import SHIPPED_CONTENT
from webapp.play.analytics import AnalyticsRecorder
from webapp.play.command_service import CommandService
from webapp.play.messages import Update
from webapp.play.replay_recorder import ReplayRecorder
from webapp.store.players.saves import GameRef, Saves
from webapp.store.playtest.analytics_tables import fights, milestones, readings, runs
from webapp.store.replay_rounds import takes
from webapp.store.replays import replays

STARTS, LENGTH = (0, 1, 2, 40, 41, 43, 46, 90, 150, 151), 30
RECORDED = (
    replays.c["player", "foe", "ending", "rounds", "tape"],
    takes.c["player", "version", "round", "take"],
    runs.c["player", "origin", "place", "milestone", "scene", "enemy"],
    fights.c["player", "enemy", "place", "ending", "rounds", "level"],
    readings.c["player", "scene"],
    milestones.c["player", "milestone", "joined", "passed"],
)


@pytest.fixture(scope="module")
def live_content():
    return LiveContent(SHIPPED_CONTENT)


@pytest.fixture
def service(live_content, engine):
    service = CommandService(live_content, Saves(engine), "secret")
    service.hooks += [ReplayRecorder(service), AnalyticsRecorder(live_content)]
    return service


def begin(service, name, starts):
    """Gives each start a player, and returns the batch of each of their turns."""
    refs = [GameRef.own(f"{name}-{number}") for number in range(len(starts))]
    for ref, start in zip(refs, starts, strict=True):
        service.saves.commit(ref, service.saves.load(ref), story()[start])
    return [
        [
            (ref, {"version": turn + 1, "command": story_commands()[start + turn]})
            for ref, start in zip(refs, starts, strict=True)
        ]
        for turn in range(LENGTH)
    ]


def play(service, batches):
    assert all(isinstance(answer, Update) for batch in batches for answer in service.play_all(batch))


def records(service, name):
    with service.saves.engine.connect() as connection:
        tables = [connection.execute(select(columns)).all() for columns in RECORDED]
    own = ([row for row in rows if row.player.startswith(name)] for rows in tables)
    return [sorted(((row.player.removeprefix(name), *row[1:]) for row in rows), key=repr) for rows in own]


def test_a_batch_records_what_its_commands_would_record_alone(service):
    play(service, begin(service, "together", STARTS))
    play(service, [[message] for batch in begin(service, "alone", STARTS) for message in batch])
    assert all(records(service, "alone"))
    assert records(service, "together") == records(service, "alone")


def test_more_players_in_a_batch_add_no_statements_for_their_fights(service):
    sent = []
    event.listen(service.saves.engine, "before_cursor_execute", lambda _c, _cursor, text, *_: sent.append(text))

    def statements(name, players):
        sent.clear()
        play(service, begin(service, name, [STARTS[3]] * players))
        return sum(table in text for text in sent for table in ("takes", "replays", "run_fights", "UPDATE runs"))

    assert statements("few", 1) == statements("many", 4) > 0
