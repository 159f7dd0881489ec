"""Bots play at the real table by a false clock. What they did is counted here, and the reports must agree."""

import csv
import dataclasses
import io
import shutil
from collections import Counter, defaultdict
from copy import copy
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import cache
from random import Random
from statistics import mean, median

import pytest
from msgspec import to_builtins
from msgspec.structs import replace
from sqlalchemy import event

from tests.support.languages import run
from tests.support.shipped import fighting, moment, shipped
from webapp.catalog.live_content import LiveContent
from webapp.catalog.loading.loader import load_catalog
from webapp.folders import SHIPPED_CONTENT
from webapp.game.commands import NewGame, Pick, RunAway
from webapp.game.content import Goal
from webapp.game.engine import new_game
from webapp.game.events import FightBegan, FightEnded, RoundPlayed
from webapp.game.state import Reading
from webapp.game.story.milestones import milestones_of
from webapp.game.story.script import Condition
from webapp.game.turn import Situation
from webapp.game.views.map import map_view
from webapp.play.analytics import AnalyticsRecorder
from webapp.play.command_service import CommandService
from webapp.play.messages import Update
from webapp.store.db.database import open_database
from webapp.store.db.pruning import prune
from webapp.store.players.erasing import erase
from webapp.store.players.saves import GameRef, Saves
from webapp.store.playtest import active_time
from webapp.store.playtest.start_links import StartLinks
from webapp.studio.balance.bands import encounters, measure_encounter
from webapp.studio.balance.cache import BalanceEntry
from webapp.studio.bot import Bot
from webapp.studio.jumping.start import JumpStart, state_after
from webapp.studio.reports.csv_export import to_csv
from webapp.studio.reports.fights import fight_records, wilson
from webapp.studio.reports.filters import ReportFilter
from webapp.studio.reports.funnel import funnel
from webapp.studio.reports.overview import overview
from webapp.studio.reports.places import place_records
from webapp.studio.reports.roster import BrowserError, all_testers
from webapp.studio.reports.scenes import scene_records

LABEL, NIGHT, WHOLE_GAME = "bakery, second try", 9 * 3600, 20_000
GOALS = [goal.text for goal in shipped().game.goals]


@dataclass
class Diary:
    """One game, told command by command from what the table answered."""

    label: str
    seconds: int = 0
    goals: list = field(default_factory=list)
    fights: list = field(default_factory=list)
    scenes: list = field(default_factory=list)
    last: object = None


@cache
def live_content():
    return LiveContent(SHIPPED_CONTENT)


class Club:
    def __init__(self, folder, patch):
        self.now, self.diaries, self.live_content = 1_800_000_000, {}, copy(live_content())
        self.engine = open_database(f"sqlite:///{folder / 'saves.db'}")
        self.service = CommandService(self.live_content, Saves(self.engine), "secret")
        self.service.hooks.append(AnalyticsRecorder(self.live_content))
        patch.setattr(active_time, "time", lambda: self.now)

    def filters(self, label=None, version=None):
        return ReportFilter(self.engine, self.live_content.catalog.content, label, version)

    def copy(self, name, kind, state):
        link = self.service.links.make(kind, state, "designer").id
        ref = GameRef.copy(name, link)
        if kind == "start":
            StartLinks(self.engine).add(link, LABEL, b"{}")
            StartLinks(self.engine).enrol(ref, name)
        return ref

    def state(self, ref):
        return self.service._open(self.live_content.catalog.content, ref)[1]

    def send(self, ref, command):
        request = {"version": self.service.saves.load(ref).version, "command": to_builtins(command)}
        answer = self.service.play(ref, request)
        assert isinstance(answer, Update), answer
        return answer.events

    def play(self, ref, player, commands):
        content, dice, state = shipped(), Random(commands), self.state(ref)
        bot, diary, reading = Bot(content, player, commands), Diary(LABEL if ref.link else ""), Counter()
        foe, rounds = state.fight and state.fight.enemy, 0
        for number in range(commands):
            if content.game.ending in state.flags:
                break
            pause = NIGHT if dice.random() < 0.02 else dice.randint(1, 9)
            self.now += pause
            events = self.send(ref, RunAway() if rounds == 7 and dice.random() < 0.3 else bot.next_command(state))
            before, state = state, self.service.saves.load(ref).state
            spent = min(pause, 60) if number else 0
            diary.seconds += spent
            if scenes_of(before) and not before.fight:
                reading[scenes_of(before)[-1]] += spent
            diary.scenes += [(name, reading.pop(name, 0)) for name in scenes_of(before) if name not in scenes_of(state)]
            for happening in events:
                rounds += isinstance(happening, RoundPlayed)
                if isinstance(happening, FightEnded):
                    diary.fights.append((foe, before.map, before.node, happening.ending, rounds))
                    rounds = 0
                if isinstance(happening, FightBegan):
                    foe = state.fight.enemy
            diary.goals += [GOALS.index(map_view(Situation(content, each)).goal) for each in (before, state)]
        diary.last = state
        return diary


def scenes_of(state):
    return [each.scene for each in state.stack if isinstance(each, Reading)]


def finished(diary):
    return shipped().game.ending in diary.last.flags


@pytest.fixture(scope="module", params=[200, pytest.param(WHOLE_GAME, marks=pytest.mark.long)])
def played(request, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        club = Club(tmp_path_factory.mktemp("club"), patch)
        start = new_game(shipped(), 5)
        club.diaries = {
            "Ada": club.play(GameRef.own("Ada"), "reader", request.param),
            "Bo": club.play(GameRef.own("Bo"), "masher", 150),
            "Cy": club.play(GameRef.own("Cy"), "masher", 4),
            "Di": club.play(club.copy("Di", "start", start), "masher", 120),
        }
        for kind in ("share", "scratch"):
            club.play(club.copy("Ed", kind, fighting(next(iter(club.diaries["Ada"].fights))[0])), "masher", 25)
        club.now += NIGHT
        yield club


@pytest.fixture(params=[None, "", LABEL])
def chosen(request, played):
    return played.filters(request.param), [d for d in played.diaries.values() if request.param in (None, d.label)]


@pytest.fixture
def club(tmp_path, monkeypatch):
    return Club(tmp_path, monkeypatch)


def test_the_funnel_counts_the_goals_that_the_bots_were_shown(chosen):
    filters, diaries = chosen
    furthest = [len(GOALS) if finished(diary) else max(diary.goals) for diary in diaries]
    assert [(step.goal, step.reached, step.got_no_further) for step in funnel(filters)] == [
        *((goal, sum(far >= step for far in furthest), furthest.count(step)) for step, goal in enumerate(GOALS)),
        ("The ending", furthest.count(len(GOALS)), 0),
    ]


def test_each_fight_has_the_endings_and_rounds_that_the_bots_had(chosen):
    filters, diaries = chosen
    truth = defaultdict(list)
    for enemy, map_id, _, ending, rounds in (fight for diary in diaries for fight in diary.fights):
        truth[enemy, shipped().maps[map_id].name].append((ending, rounds))
    records = {(record.enemy, record.map): record for record in fight_records(filters, [])}
    assert truth and records.keys() == truth.keys()
    for name, record in records.items():
        endings = Counter(ending for ending, _ in truth[name])
        assert Counter(won=record.won, lost=record.lost, ran=record.ran, escaped=record.escaped) == endings
        if lengths := [rounds for ending, rounds in truth[name] if ending != "ran"]:
            assert (record.win_rate, record.rounds) == (
                round(endings["won"] / len(lengths), 3),
                round(mean(lengths), 1),
            )


def test_the_map_has_each_loss_and_each_stop_where_it_happened(chosen):
    filters, diaries = chosen
    losses = Counter(fight[1:3] for diary in diaries for fight in diary.fights if fight[3] == "lost")
    stops = Counter((diary.last.map, diary.last.node) for diary in diaries if not finished(diary))
    assert losses and stops
    assert {(each.map, each.node): (each.losses, each.stops) for each in place_records(filters)} == {
        spot: (losses[spot], stops[spot]) for spot in losses | stops
    }


def test_scenes_are_timed_without_their_fights_or_the_night(chosen):
    filters, diaries = chosen
    truth = defaultdict(list)
    for scene, seconds in (reading for diary in diaries for reading in diary.scenes):
        truth[scene].append(seconds)
    records = scene_records(filters)
    assert {e.scene: (e.times_played, e.median_seconds, e.mean_seconds) for e in records if e.times_played} == {
        scene: (len(times), median(times), round(mean(times), 1)) for scene, times in truth.items()
    }
    left = [diary.last for diary in diaries if not finished(diary) and not diary.last.fight]
    assert Counter({e.scene: e.stops for e in records}) == Counter(name for s in left for name in scenes_of(s)[-1:])


def test_the_roster_marks_a_shared_copy_and_leaves_out_a_scratch_game(played):
    shared, *others = all_testers(played.filters())
    assert shared.origin == "shared"
    assert [(each.nickname, each.label, each.active_minutes, each.playing) for each in reversed(others)] == [
        (name if diary.label else "", diary.label, round(diary.seconds / 60, 1), False)
        for name, diary in played.diaries.items()
    ]
    totals = overview(played.filters())
    assert (totals.players, totals.copies, totals.labels) == (4, 1, [LABEL])
    assert totals.finished == sum(map(finished, played.diaries.values()))


def test_a_fight_stands_beside_the_figures_for_its_own_map(played):
    enemy, map_id, *_ = played.diaries["Ada"].fights[0]
    meeting = next(each for each in encounters(shipped()) if (each.enemy, each.map) == (enemy, map_id))
    row = measure_encounter(shipped(), meeting)
    entries = [
        BalanceEntry(replace(meeting, map="elsewhere"), None, False, None),
        BalanceEntry(meeting, row, False, None),
    ]
    record = next(each for each in fight_records(played.filters(), entries) if each.enemy == enemy)
    assert (record.reader, record.masher) == (round(row.reader.win, 3), round(row.masher.win, 3))


def test_a_start_link_joins_the_funnel_part_way_and_stops_only_once_it_is_left(club):
    [goal] = [
        step for step, each in enumerate(shipped().game.goals) if each.until and "hollow/doors" in each.until.done
    ]
    club.send(club.copy("Di", "start", state_after(shipped(), JumpStart(map="hollow"))), NewGame())
    assert [(n, step.began_here) for n, step in enumerate(funnel(club.filters())) if step.reached] == [(goal, 1)]
    assert place_records(club.filters()) == []
    club.now += NIGHT
    assert [(each.map, each.stops) for each in place_records(club.filters())] == [("hollow", 1)]


def test_a_player_is_counted_under_each_version_that_they_played_and_once_in_all(club):
    ref, first = GameRef.own("Ada"), club.live_content.catalog.content
    club.play(ref, "reader", 2)
    goals = (replace(first.game.goals[0], text="Reworded."), *first.game.goals[1:])
    edited = replace(first, hash="edited", game=replace(first.game, goals=goals))
    club.live_content.catalog = dataclasses.replace(club.live_content.catalog, content=edited)
    club.play(ref, "reader", 60)
    firsts = [funnel(club.filters(version=version))[0] for version in (first.hash, "edited", None)]
    assert [(step.goal, step.reached, step.passed) for step in firsts] == [
        (GOALS[0], 1, 0),
        ("Reworded.", 1, 1),
        ("Reworded.", 1, 1),
    ]
    assert fight_records(club.filters(version="edited"), []) and not fight_records(club.filters(version=first.hash), [])
    for version, players in (first.hash, 1), ("edited", 1), ("unplayed", 0):
        assert overview(club.filters(version=version)).players == players
        assert len(list(all_testers(club.filters(version=version)))) == players

    before = funnel(club.filters())
    club.send(ref, NewGame())
    club.play(ref, "reader", 40)
    assert funnel(club.filters()) == before
    with club.engine.begin() as connection:
        erase(connection, "Ada")
    assert not any(step.reached for step in funnel(club.filters())) and scene_records(club.filters()) == []


def test_a_goal_keeps_its_count_and_its_players_through_renames(club, tmp_path):
    ref = GameRef.own("Ada")
    club.play(ref, "reader", 90)
    before = funnel(club.filters())
    assert before[1].reached
    folder = shutil.copytree(SHIPPED_CONTENT, tmp_path / "content")
    for words in "flag robbed mugged", "map world land":
        assert run(folder, "rename", *words.split()).exit_code == 0
    club.live_content.catalog = load_catalog(folder)
    assert funnel(club.filters()) == before

    club.send(ref, NewGame())
    assert funnel(club.filters()) == before
    furthest = max(number for number, step in enumerate(before) if step.reached)
    renamed = funnel(club.filters(version=club.live_content.catalog.content.hash))
    assert [number for number, step in enumerate(renamed) if step.reached] == [furthest]


def test_a_goal_has_the_key_that_released_databases_hold():
    game = replace(shipped().game, goals=(Goal("Go.", Condition(flags=("robbed",))),))
    assert milestones_of(game)[0].key == "b2fb2318f8d4c795"


def test_a_loaded_save_is_marked_and_in_no_figure(club):
    ref = GameRef.own("Ada")
    club.service.saves.commit(
        ref, club.service.saves.load(ref), replace(moment(lambda state: state.fight), loaded=True)
    )
    assert club.play(ref, "reader", 30).fights
    assert [each.origin for each in all_testers(club.filters())] == ["loaded"]
    assert not fight_records(club.filters(), []) and not any(step.reached for step in funnel(club.filters()))


def test_pruning_takes_a_shared_copy_off_the_roster_and_keeps_a_closed_labels_figures(club):
    for kind in ("share", "start"):
        club.play(club.copy("Di", kind, moment(lambda state: state.fight)), "reader", 20)
    StartLinks(club.engine).set_open(LABEL, False)
    figures = fight_records(club.filters(), [])
    list(prune(club.engine, datetime.now(UTC) + timedelta(days=31)))
    assert [each.origin for each in all_testers(club.filters())] == ["start"]
    assert figures and fight_records(club.filters(), []) == figures


def test_a_round_in_the_middle_of_a_fight_writes_no_record(club):
    ref = club.copy("Di", "start", moment(lambda state: state.fight and state.fight.foe.health > 10))
    club.send(ref, Pick("sword"))
    statements = []
    event.listen(club.engine, "before_cursor_execute", lambda *told: statements.append(told[2]))
    club.send(ref, Pick("sword"))
    assert statements and all("games" in each and "run" not in each and "links" not in each for each in statements)


@pytest.mark.parametrize(
    ("won", "fought", "interval"), [(0, 10, (0, 0.278)), (81, 263, (0.255, 0.366)), (1, 1, (0.207, 1))]
)
def test_the_interval_is_wilsons(won, fought, interval):
    assert wilson(won, fought) == interval


@pytest.mark.parametrize(
    ("words", "cell"),
    [
        ('Zoë said "你好",\nthen left', None),
        ("a well-known 1+1", None),
        *((formula, f"'{formula}") for formula in ("=1+1", "+1", "-1", "@SUM(A1)", " =1", "\uff1d1")),
        ("a;=1+1", "a;'=1+1"),
        ("\t=1", "'\t'=1"),
    ],
)
def test_a_testers_words_stay_text_in_a_spreadsheet(words, cell):
    sheet = to_csv(BrowserError, [BrowserError(words, 1, 2, None)]).decode()
    assert list(csv.reader(io.StringIO(sheet))) == [
        ["\ufeffmessage", "times", "games", "last seen"],
        [cell or words, "1", "2", ""],
    ]
