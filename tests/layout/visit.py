"""One player's tab in Chromium or WebKit, which can be put on any screen and resized."""

import json
import shutil
from contextlib import contextmanager
from io import BytesIO

from msgspec.structs import replace
from PIL import Image

from tests.layout.faults import FIND_FAULTS, SIZES
from tests.support.other_engines import eventually
from tests.support.server import Server
from tests.support.tab import HURRY, MID_PLAY, SILENCE, game_of
from webapp.folders import SHIPPED_CONTENT

LONG_NAME = "Alexander Montgomery"
# A duel waits while it is looked at, and the bot offers to spar at once.
DUEL_TIMERS = {"offer": 600, "pick": 600, "beat": 60, "silence": 600, "spar": 1}
# Holds a finger down until the page is at rest. The press goes no further than the page's hurrying.
HURRY_TO_REST = """(() => {
    const rests = !document.querySelector('body[aria-busy="true"], .settling, .crossfading, .untyped');
    document.body.dispatchEvent(new PointerEvent(rests ? 'pointerup' : 'pointerdown', {bubbles: true}));
    return rests;
})()"""
IS_DRAWN = """document.fonts.status === 'loaded' && [...document.images].every((image) => image.complete)
    && !document.querySelector('.map-sketch')
    && document.getAnimations().every((it) => it.playState !== 'running' || it.effect.getTiming().iterations > 99)"""

# Painting costs far more than layout, so a page that nobody looks at leaves out what no check reads.
LAY_OUT_ONLY = """window.devicePixelRatio = 0.05;
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(`.scenery .layer > svg, .map-sheet, :is(.face, .silhouette) > svg { display: none !important }
        body:has(dialog[open]) main > section { content-visibility: hidden }
        html, dialog, ::backdrop { opacity: 0.0001 }`);
    document.adoptedStyleSheets = [sheet]"""


@contextmanager
def patient_server(folder):
    """Serves the shipped game, with duels that never run out of time."""
    content = shutil.copytree(SHIPPED_CONTENT, folder / "content")
    duels = json.loads((content / "duels.json").read_text())
    (content / "duels.json").write_text(json.dumps(duels | {"timers": DUEL_TIMERS}))
    with Server(folder, "--content", content) as server:
        yield server


class Chromium:
    """A Playwright page with the methods of `other_engines.WebKit`."""

    def __init__(self, browser, *, painted=True):
        self.context = browser.new_context(has_touch=True, reduced_motion="reduce", no_viewport=not painted)
        self.page = self.context.new_page()
        self.device = None if painted else self.context.new_cdp_session(self.page)
        if not painted:
            self.page.add_init_script(LAY_OUT_ONLY)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.context.close()

    def open(self, url):
        self.page.goto(url)

    def evaluate(self, expression):
        return self.page.evaluate(f"() => {expression}")

    def resize(self, width, height):
        size = {"width": width, "height": height}
        if self.device:
            options = {"deviceScaleFactor": 1, "mobile": False, "dontSetVisibleSize": True}
            self.device.send("Emulation.setDeviceMetricsOverride", size | options)
        else:
            self.page.set_viewport_size(size)

    def screenshot(self):
        return Image.open(BytesIO(self.page.screenshot()))

    def cookies(self):
        return [cookie["value"] for cookie in self.context.cookies()]


class Visit:
    def __init__(self, browser, server, language="en"):
        self.browser, self.server = browser, server
        self.open("", "#letter input")
        (self.cookie,) = browser.cookies()
        self.ref = game_of(self.cookie)
        self.run(f"document.cookie = 'language={language}; path=/'")

    def run(self, statements):
        self.browser.evaluate(f"(() => {{ {statements} }})()")

    def until(self, expression):
        return eventually(lambda: self.browser.evaluate(expression), expression)

    def see(self, selector):
        """Waits for something to show, and for the page to come to rest."""
        self.until(f"{_element(selector)}?.checkVisibility({{visibilityProperty: true}}) && {HURRY_TO_REST}")

    def open(self, path, awaited):
        self.browser.open(self.server.url + path.removeprefix("/"))
        self.run(f"{HURRY}; {SILENCE}; {MID_PLAY}")
        self.see(awaited)

    def store(self, state):
        named = replace(state, hero=replace(state.hero, name=LONG_NAME))
        assert self.server.saves.commit(self.ref, self.server.saves.load(self.ref), named)

    def resume(self, state, awaited="body"):
        self.run(MID_PLAY)
        self.store(state)
        self.open("", 'body[data-link="online"][data-version]')
        self.see(awaited)

    def click(self, selector):
        self.see(selector)
        self.run(f"{_element(selector)}.click()")

    def press(self, selector, awaited):
        self.click(selector)
        self.see(awaited)

    def read(self, selector, attribute):
        return self.browser.evaluate(f"{_element(selector)}?.{attribute}")

    def faults_by_size(self, sizes=SIZES):
        """The faults of the present screen, for each size at which it has any."""
        return {str(size): faults for size in sizes if (faults := self.faults_at(size))}

    def faults_at(self, size):
        self.browser.resize(size.width, size.height)
        return self.until(f"""(() => {{
            document.documentElement.style.setProperty('--text-scale', {size.text});
            const isReady = innerWidth === {size.width} && innerHeight === {size.height} && {IS_DRAWN};
            return isReady && {{faults: (window.findFaults ??= {FIND_FAULTS})()}};
        }})()""")["faults"]


def _element(selector):
    return f"document.querySelector({json.dumps(selector)})"
