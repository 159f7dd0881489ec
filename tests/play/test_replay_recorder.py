"""Every finished fight leaves a recording of what was shown."""

from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import event, func, select

from tests.play.games import PICK, SIGN
from tests.support.folders import sample, write
from tests.support.worlds import each, enemy
from webapp.catalog.live_content import LiveContent
from webapp.game.combat.recording import Frame, RecordedStep, Recording
from webapp.play.command_service import CommandService
from webapp.play.keeping import keep
from webapp.play.messages import Update
from webapp.play.replay_recorder import ReplayRecorder
from webapp.store import replay_rounds
from webapp.store.db.database import open_database
from webapp.store.db.pruning import prune
from webapp.store.players.saves import GameRef, Saves
from webapp.store.replay_assets import archive, find_file
from webapp.store.replays import MOST_UNSHARED, find_recording, recent_replays, share_replay

ANN = GameRef.own("ann")
RUN, RESTART = {"type": "run"}, {"type": "new-game"}
LETTER = {"letter": ["Come."], "greeting": "Dear {hero},"}
BLOB = '<svg xmlns="http://www.w3.org/2000/svg"><path d="M0 0h9v9z"/></svg>'


def rat(always="sorcery", **keys):
    """The hero always picks Sword, for two hearts a blow."""
    return enemy(**{"name": "Rat", "art": "rat", "health": 6, "weights": each(0) | {always: 1}, **keys})


class Arena:
    def __init__(self, folder, foe=None, steps=({"fight": "rat"},)):
        self.folder, self.engine = folder / "content", open_database(f"sqlite:///{folder / 'saves.db'}")
        opening = {"stage": "field", "steps": [{"set": "begun"}, LETTER, *steps]}
        self.edit(
            sample() | {"scenes/opening.json": opening, "art/puppets/rat.svg": BLOB, "enemies/rat.json": foe or rat()}
        )

    def edit(self, files):
        """Also restarts the server."""
        self.service = CommandService(LiveContent(write(self.folder, files)), Saves(self.engine), "secret")
        self.service.hooks.append(ReplayRecorder(self.service))

    def play(self, *commands, ref=ANN):
        """Gives what the player was sent."""
        sent = []
        for command in commands:
            answer = self.service.play(ref, {"version": self.service.look(ref).version, "command": command})
            assert isinstance(answer, Update), answer.refused
            sent.append((answer.events, self.service.look(ref).view))
        return sent

    def recordings(self, ref=ANN):
        with self.engine.connect() as connection:
            return [find_recording(connection, replay.id) for replay in recent_replays(connection, game=ref.game)]

    def count(self, service):
        with self.engine.connect() as connection:
            return connection.scalar(select(func.count()).select_from(service))

    def file(self, recording, path):
        with self.engine.connect() as connection:
            return find_file(connection, path, recording.files[path])


def story_of(recording):
    return [[type(event).__name__ for event in passage.events] for passage in recording.passages]


@pytest.mark.parametrize(
    ("foe", "ending", "rounds"),
    [(rat(), "won", 3), (rat("shield"), "lost", 5), (rat("sword", flees_after=2), "escaped", 2)],
)
def test_a_recording_holds_the_very_events_and_views_that_the_player_was_sent(tmp_path, foe, ending, rounds):
    arena = Arena(tmp_path, foe)
    sent = arena.play(SIGN, *[PICK] * rounds)
    (recording,) = arena.recordings()
    assert recording.passages == tuple(RecordedStep.of(*answer) for answer in sent)
    assert (recording.fight.ending, recording.rounds, arena.count(replay_rounds.takes)) == (ending, rounds, 0)


def test_running_straight_into_another_fight_makes_two_recordings(tmp_path):
    arena = Arena(tmp_path, steps=[{"fight": "rat", "lost": "again"}, {"label": "again"}, {"fight": "slime"}])
    arena.play(SIGN, PICK, RUN, RUN)
    second, first = arena.recordings()
    assert story_of(first) == [["FightBegan"], ["RoundPlayed"], ["FightEnded"]]
    assert (first.fight.foe.name, first.fight.ending, first.rounds) == ("Rat", "ran", 1)
    assert story_of(second) == [["FightBegan"], ["FightEnded"]]
    assert list(second.passages[-1].frame.stage.actors) == ["slime"]


def test_a_fight_that_began_unrecorded_replays_from_where_recording_began(tmp_path):
    arena = Arena(tmp_path)
    recorder = arena.service.hooks.pop()
    *_, (_, found) = arena.play(SIGN, PICK)
    arena.service.hooks.append(recorder)
    arena.play(PICK, PICK)
    (recording,) = arena.recordings()
    assert story_of(recording) == [[], ["RoundPlayed"], ["RoundPlayed", "FightEnded"]]
    assert recording.passages[0].frame == Frame.of(found)


def test_a_restarted_copy_is_not_joined_to_the_fight_that_it_left(tmp_path):
    arena = Arena(
        tmp_path, steps=[{"fight": "rat", "lost": "again"}, {"label": "again"}, {"fight": "rat", "as": "uncle"}]
    )
    arena.play(SIGN)
    copy = GameRef.copy("bob", arena.service.links.make("scratch", arena.service.saves.load(ANN).state, "ann").id)
    arena.play(RUN, RESTART, RUN, ref=copy)
    assert story_of(arena.recordings(copy)[0]) == [[], ["FightEnded"]]
    assert arena.recordings(ANN) == []


def test_an_edit_and_a_restart_mid_fight_lose_neither_rounds_nor_art(tmp_path):
    arena = Arena(tmp_path)
    arena.play(SIGN, PICK)
    (arena.folder / "art/puppets/rat.svg").unlink()
    arena.edit({"enemies/rat.json": rat(name="Vole", art="slime")})
    arena.play(PICK, PICK)
    (recording,) = arena.recordings()
    assert [passage.frame.fight.foe.name for passage in recording.passages] == ["Rat", "Vole", "Vole", "Vole"]
    assert arena.file(recording, "art/puppets/rat.svg") == BLOB.encode()
    assert arena.file(recording, "art/puppets/slime.svg")


def test_each_edition_of_a_file_is_stored_once_whoever_fights(tmp_path):
    arena = Arena(tmp_path)
    arena.play(SIGN, RUN)
    stored = arena.count(archive)
    assert stored == len(arena.recordings()[0].files)
    arena.edit({"art/puppets/rat.svg": BLOB.replace("9", "8")})
    for name in "bob", "cat":
        arena.play(SIGN, RUN, ref=GameRef.own(name))
    assert arena.count(archive) == stored + 1


def test_a_round_costs_one_more_statement_and_other_commands_none(tmp_path):
    arena, statements = Arena(tmp_path), []
    arena.play(SIGN, PICK)
    event.listen(arena.engine, "before_cursor_execute", lambda *call: statements.append(call[2]))
    arena.play({"type": "dye", "part": "hair", "colour": "#222"}, PICK)
    assert [sql.split(" (")[0] for sql in statements if "games" not in sql] == ["INSERT INTO takes"]


def test_of_an_endless_fight_the_last_rounds_are_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(replay_rounds, "MOST_ROUNDS", 4)
    arena = Arena(tmp_path, rat("sword"))
    arena.play(SIGN, *[PICK] * 9, RUN)
    assert [passage.frame.fight.round for passage in arena.recordings()[0].passages] == [7, 8, 9, 10, 10]


def test_unshared_replays_make_way_and_lapse_while_a_shared_one_stays(tmp_path):
    arena = Arena(tmp_path)
    recording = Recording(tuple(RecordedStep.of(*answer) for answer in arena.play(SIGN, PICK)))
    with arena.engine.begin() as connection:
        catalog = arena.service.live_content.catalog
        shared, others = (
            keep(connection, recording, catalog, ANN),
            keep(connection, recording, catalog, GameRef.own("bob")),
        )
        assert share_replay(connection, shared, "ann")
        assert not share_replay(connection, others, "ann")
        later = [keep(connection, recording, catalog, ANN) for _ in range(MOST_UNSHARED + 2)]
    list(prune(connection.engine, datetime.now(UTC) + timedelta(days=29)))
    with connection.engine.connect() as connection:
        assert [replay.id for replay in recent_replays(connection, player="ann", most=99)] == [*later[:1:-1], shared]
        assert find_recording(connection, others)
    list(prune(connection.engine, datetime.now(UTC) + timedelta(days=31)))
    with connection.engine.connect() as connection:
        assert [replay.id for replay in recent_replays(connection, player="ann")] == [shared]


def test_a_trick_is_a_step_of_its_own_and_a_second_try_is_a_second_recording(tmp_path):
    arena = Arena(tmp_path)
    files = sample()
    fights = {"evidence": "begun", "tricks": [{"name": "All In", "do": "double"}]}
    arena.edit({"game.json": files["game.json"] | {"fights": fights}, "enemies/rat.json": rat("shield")})
    arena.play(SIGN, PICK, PICK, PICK, {"type": "trick", "do": "double"}, PICK)
    arena.play({"type": "try-again"}, RUN)
    second, first = arena.recordings()
    assert story_of(first) == [["FightBegan"], *[["RoundPlayed"]] * 3, ["TrickUsed"], ["RoundPlayed", "FightEnded"]]
    assert (first.rounds, first.fight.history, first.passages[4].frame.fight.hero.armed) == (4, "shl" * 4, "double")
    assert story_of(second) == [["FightBegan"], ["FightEnded"]]


def test_a_fight_that_is_broken_off_for_a_scene_is_still_one_recording(tmp_path):
    arena = Arena(tmp_path)
    foe = rat(phases=[{"at": 4, "scene": "plea"}, {"if": "pitied", "name": "Mouse", "art": "uncle"}])
    arena.edit({"enemies/rat.json": foe, "scenes/plea.json": {"steps": ["rat: Wait!", {"set": "pitied"}]}})
    arena.play(SIGN, PICK, {"type": "continue"}, PICK, PICK)
    (recording,) = arena.recordings()
    assert [step.frame.fight.foe.name for step in recording.passages] == ["Rat"] * 2 + ["Mouse"] * 3
    assert story_of(recording)[1:3] == [["RoundPlayed", "PhaseBegan"], ["PhaseBegan"]]
    assert arena.file(recording, "art/puppets/uncle.svg")
