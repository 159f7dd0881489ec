"""Tapes that were stored by any release still play."""

import json
import zlib
from datetime import UTC, datetime
from pathlib import Path

import pytest
from msgspec.json import encode

from tests.play.games import meaning
from webapp.store.replays import REPLAY_FORMAT, find_recording, replays

TAPES = Path(__file__).parent / "tapes"


def read_back(saves, tape_format, stored):
    row = {"player": "ann", "game": "own-ann", "shared": True, "foe": "Rat", "ending": "won", "rounds": 2}
    with saves.engine.begin() as connection:
        connection.execute(
            replays.insert().values(id="old", created=datetime.now(UTC), format=tape_format, tape=stored, **row)
        )
        return find_recording(connection, "old")


@pytest.mark.parametrize("tape_format", range(1, REPLAY_FORMAT + 1))
def test_a_tape_of_each_format_is_read_whole(saves, tape_format):
    stored = (TAPES / f"format-{tape_format}.json").read_bytes()
    recording = read_back(saves, tape_format, zlib.compress(stored))
    assert json.loads(encode(recording), object_hook=meaning) == json.loads(stored, object_hook=meaning)
    assert (recording.fight.hero.name, recording.fight.ending, recording.rounds) == ("Zoë", "won", 2)


@pytest.mark.parametrize("stored", [b"torn", zlib.compress(b'{"passages": 3}')])
def test_a_damaged_tape_is_unknown(saves, stored):
    assert read_back(saves, REPLAY_FORMAT, stored) is None
