"""Commands that are stored in one transaction get the answers that each would get alone."""

from threading import Thread

import pytest
from sqlalchemy import event, func, select

from tests.play.games import PICK, SIGN
from webapp.game.turn import RefusalError
from webapp.play.replay_recorder import ReplayRecorder
from webapp.store.players.saves import GameRef
from webapp.store.replay_assets import archive

ADA, BOB, CAT = REFS = [GameRef.own(name) for name in ("ada", "bob", "cat")]


def play(service, *commands):
    """Plays (ref, version, command) as one batch, and gives each answer's version and refusal."""
    answers = service.play_all([(ref, {"version": version, "command": command}) for ref, version, command in commands])
    return [(answer.version, getattr(answer, "refused", None)) for answer in answers]


def versions(service):
    return [service.saves.load(ref).version for ref in REFS]


def failing_for(ref, error):
    def hook(_connection, batch):
        if any(applied.ref == ref for applied in batch):
            raise error

    return hook


@pytest.fixture
def fighting(service):
    play(service, *((ref, 0, SIGN) for ref in REFS))
    return service


def test_a_batch_is_one_commit(fighting):
    commits = []
    event.listen(fighting.saves.engine, "commit", commits.append)
    assert play(fighting, *((ref, 1, PICK) for ref in REFS)) == [(2, None)] * 3
    assert (len(commits), versions(fighting)) == (1, [2, 2, 2])


def test_refusals_keep_their_places_among_the_answers(fighting):
    assert play(fighting, (ADA, 1, SIGN), (BOB, 1, PICK), (CAT, 7, PICK)) == [(1, "not-now"), (2, None), (1, "stale")]
    assert versions(fighting) == [1, 2, 1]


@pytest.mark.parametrize(("version", "command"), [(0, SIGN), (1, PICK)])
def test_of_two_tabs_in_one_batch_only_the_first_is_obeyed(service, version, command):
    if version:
        play(service, (ADA, 0, SIGN), (BOB, 0, SIGN))
    after = version + 1
    answers = play(service, (ADA, version, command), (ADA, version, command), (BOB, version, command))
    assert answers == [(after, None), (after, "stale"), (after, None)]
    assert versions(service) == [after, after, 0]


@pytest.mark.parametrize(("error", "reason"), [(RefusalError("not-now"), "not-now"), (KeyError("oops"), "trouble")])
def test_a_command_that_a_hook_stops_costs_the_others_nothing(fighting, error, reason):
    fighting.hooks.append(failing_for(BOB, error))
    assert play(fighting, *((ref, 1, PICK) for ref in REFS)) == [(2, None), (1, reason), (2, None)]
    assert versions(fighting) == [2, 1, 2]


@pytest.mark.cluster
@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
def test_a_batch_that_loses_a_deadlock_is_stored_all_the_same(fighting):
    first, second = (select(func.pg_advisory_xact_lock(number)) for number in (1, 2))
    errors = []
    event.listen(fighting.saves.engine, "handle_error", lambda context: errors.append(context.original_exception))
    with fighting.saves.engine.connect() as rival:
        rival.exec_driver_sql("SET LOCAL deadlock_timeout = '1min'")  # so that the batch is the one to give way
        rival.execute(second)
        crossing = Thread(target=lambda: (rival.execute(first), rival.commit()))

        def cross(connection, _batch):
            connection.execute(first)
            if not crossing.ident:
                crossing.start()
            connection.execute(second)

        fighting.hooks.append(cross)
        assert play(fighting, *((ref, 1, PICK) for ref in REFS)) == [(2, None)] * 3
        crossing.join()
    assert ([error.sqlstate for error in errors], versions(fighting)) == (["40P01"], [2, 2, 2])


def test_files_archived_by_a_batch_that_was_rolled_back_are_archived_again(service):
    service.hooks += [ReplayRecorder(service), failing_for(CAT, RefusalError("not-now"))]
    assert play(service, *((ref, 0, SIGN) for ref in REFS)) == [(1, None), (1, None), (0, "not-now")]
    with service.saves.engine.connect() as connection:
        assert connection.execute(archive.select()).all()
