"""Every screen at every size, and proof that each of the checks can fail."""

import pytest

from tests.layout import moments
from tests.layout.faults import FIND_FAULTS, SIZES, Size
from tests.layout.tours import TOURS
from tests.layout.tours.story import example
from tests.layout.visit import Chromium, Visit, patient_server
from tests.support.server import Server
from webapp.commands.designing.new import EXAMPLE
from webapp.game.combat.attacks import ATTACKS

SMALLEST = Size(320, 568), Size(568, 320)
STYLE = """<!doctype html><style>
    body { margin: 0; font: 16px monospace } button { width: 90px; height: 48px; position: relative }
    .over { position: absolute; inset: 0 auto auto 0; width: 60px; height: 30px; background: red; pointer-events: none }
    .box { width: 120px; height: 60px } .hearts { width: 80px; height: 20px } #combat, .actor { display: flow-root }
    </style>"""
ACTOR = """<div class="actor" style="--x: 30; margin-left: {}px"><svg width="90" height="90"><g data-part="root">
    <circle data-part="head" cx="40" cy="40" r="40"/></g></svg></div>"""
LONG_WAY = '<div style="height: 200px"></div>'
FAULTY = {
    "is only 40x48": '<button style="width: 40px"></button>',
    "button is cut off by the screen": '<button style="left: 260px"></button>',
    ".far is cut off by .box": f'<div class="box" style="overflow: hidden">{LONG_WAY}<button class="far"></button>',
    ".tile is cut off by .grid": '<div class="grid" style="height: 9px; overflow: auto"><button class="tile"></button>',
    "has to be scrolled to": f'<div class="box" style="overflow: auto">{LONG_WAY}<button class="wide"></button></div>',
    "loses its press to .box": '<button></button><div class="box" style="position: absolute; top: 0"></div>',
    "button is covered by .over": '<button></button><div class="over"></div>',
    ".deed spills out of .box": '<div class="box" style="background: tan"><button class="deed" style="top: 30px">',
    '"Hello" in .box is covered by .over': '<div class="box">Hello</div><div class="over"></div>',
    '"Skin" in .box is cut off by the screen': '<div class="box" style="margin-left: -9px">Skin</div>',
    "is cut off by .box": '<div class="box" style="overflow: hidden; text-overflow: ellipsis">Unpronounceable</div>',
    '"Unpronounceable" in .box spills out': '<div class="box" style="background: tan">Unpronounceable</div>',
    "breaks in the middle": '<div class="box" style="overflow-wrap: anywhere">Unpronoun<b>ceable</b></div>',
    "runs into": '<div>Feint</div><div style="margin: -18px 0 0 20px">Toss</div>',
    ".hearts is covered by .over": '<div class="hearts"></div><div class="over"></div>',
    ".move touches .box.choice": '<div class="box move"></div><div class="box choice" style="margin-top: -4px"></div>',
    ".tell is covered by .over.tricks": '<div class="box tell"></div><div class="over tricks"></div>',
    "the actor on the left is covered by": ACTOR.format(0) + '<div class="over choice"></div>',
    "is cut off by the left edge": f'<div id="combat">{ACTOR.format(-20)}<div class="box move"></div></div>',
}
SOUND = f"""<div class="box" style="overflow: auto">Two words{LONG_WAY}<button>Go</button></div>
    <div class="hearts"></div><div id="combat">{ACTOR.format(9)}<button class="move wide">Sword</button></div>"""


def test_each_check_finds_its_fault_and_none_finds_one_in_a_sound_page(browser):
    with browser.new_context(viewport={"width": 320, "height": 568}) as context:
        page = context.new_page()

        def faults_of(html):
            page.set_content(STYLE + html)
            return page.evaluate(FIND_FAULTS)

        assert faults_of(SOUND) == []
        assert {fault: found for fault, html in FAULTY.items() if fault not in str(found := faults_of(html))} == {}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with patient_server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def tab(browser):
    with Chromium(browser, painted=False) as opened:
        yield opened


@pytest.mark.parametrize("tour", TOURS)
@pytest.mark.parametrize(
    ("language", "sizes"),
    [
        pytest.param("en", SIZES, marks=pytest.mark.long, id="en"),
        *(pytest.param(tag, SMALLEST, marks=pytest.mark.soak, id=tag) for tag in ("pl", "de", "ar")),
    ],
)
def test_every_screen_fits_every_size(tab, server, tour, language, sizes):
    visit = Visit(tab, server, language)
    assert {name: faults for name in tour(visit) if (faults := visit.faults_by_size(sizes))} == {}


@pytest.mark.long
def test_the_example_game_fits_every_size(tab, tmp_path):
    with Server(tmp_path, "--content", EXAMPLE) as server:
        visit = Visit(tab, server)
        assert {name: faults for name in example(visit) if (faults := visit.faults_by_size())} == {}


@pytest.mark.soak
@pytest.mark.parametrize(("boss", "phase"), moments.boss_phases())
def test_a_boss_and_the_hero_are_in_full_view_through_every_tell(tab, server, boss, phase):
    visit = Visit(tab, server)
    for tell in *ATTACKS, None:
        visit.resume(moments.telling(boss, phase, tell), ".tell")
        assert (tell, visit.faults_by_size()) == (tell, {})
