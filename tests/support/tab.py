"""A browser tab on the game, pressed as a player would press it."""

import json
import re
import shutil
from contextlib import contextmanager, nullcontext
from pathlib import Path

from flask.sessions import SecureCookieSessionInterface
from itsdangerous import URLSafeTimedSerializer
from playwright.sync_api import expect, sync_playwright

from webapp.game import commands
from webapp.game.combat.attacks import ATTACKS
from webapp.game.state import BossBeaten, Campfire, Draft, Gate, LevelUp, Pedlar, Prize, Shopping
from webapp.store.players.saves import GameRef

AXE = Path(__file__).parents[2] / "static/node_modules/axe-core/axe.min.js"
CHROMIUM = {
    "executable_path": shutil.which("chromium") or shutil.which("chromium-browser"),
    "args": ["--disable-background-networking"],
}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
AT_REST = 'body[aria-busy="false"]:not(.settling)'
JOURNAL = 'dialog[open][data-kind="journal"]'
MID_PLAY = "try { sessionStorage.setItem('sss-playing', Date.now()) } catch {}"  # which skips the title screen
ARROW_KEYS = {"left": "ArrowLeft", "right": "ArrowRight", "up": "ArrowUp", "down": "ArrowDown"}
# The page's pauses between presses would otherwise add up to half an hour over the story.
HURRY = "{ const later = setTimeout; setTimeout = (then, ms) => later(then, ms < 1000 ? ms / 10 : ms) }"
SILENCE = "delete window.AudioContext"  # the synthesiser has tests of its own, and would take half a core
LEAVE_BUTTONS = {Gate: "Close", Draft: "Take none", Pedlar: "Move on", BossBeaten: "Go deeper"}

expect.set_options(timeout=20_000)
violations = []  # of the Content-Security-Policy, in any tab. The test that leaves one here fails.


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**CHROMIUM)
        yield browser
        browser.close()


def game_of(cookie):
    reader = URLSafeTimedSerializer("", serializer=SecureCookieSessionInterface.serializer)
    return GameRef.own(reader.loads_unsafe(cookie)[1]["player"])


class Tab:
    """On a touch screen it only taps. Otherwise it only uses the keyboard. On `sss dev` it is the designer's."""

    def __init__(self, context, server, content, *, touch, greeted=False):
        self.server, self.content, self.touch = server, content, touch
        if getattr(server, "dev", False):
            server.let_in(context)
        self.page = context.new_page()
        if not greeted:
            self.page.add_init_script(MID_PLAY)
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda line: line.type in ("error", "warning") and self.errors.append(line.text))
        self.page.on("console", lambda line: "Content Security Policy" in line.text and violations.append(line.text))

    def hurried(self):
        """Shortens the page's pauses and silences it, from its next opening on."""
        self.page.add_init_script(f"{HURRY}; {SILENCE}")
        return self

    def open(self):
        self.page.goto(self.server.url)
        expect(self.page.locator('body[data-link="online"]')).to_be_attached()
        self.rest()
        return self

    @property
    def ref(self):
        (cookie,) = self.page.context.cookies()
        return game_of(cookie["value"])

    @property
    def save(self):
        return self.server.saves.load(self.ref)

    @property
    def state(self):
        return self.save.state

    def resume(self, state):
        """Puts a prepared game in this player's save, and opens it."""
        self.page.context.request.get(self.server.url)
        assert self.server.saves.commit(self.ref, self.save, state)
        return self.open()

    def until(self, condition):
        # Locators back off to half a second between looks, which adds up over a whole game.
        # Anything but a function would be read again by `eval` at each look, which the page's policy forbids.
        self.page.wait_for_function(condition if condition.startswith("() =>") else f"() => {condition}", polling=20)

    def rest(self):
        self.until(f"document.body.matches('{AT_REST}')")

    def settled_version(self):
        """The save's version, once a press that is still on its way has had time to count."""
        self.page.wait_for_timeout(200)
        self.rest()
        return self.save.version

    @contextmanager
    def holding(self):
        """Holds Space or a finger down. The press goes no further than the page's hurrying."""
        if self.touch:
            self.page.dispatch_event("main", "pointerdown")
            yield
            self.page.dispatch_event("main", "pointerup")
        else:
            self.page.dispatch_event("main", "keydown", {"key": " ", "bubbles": False})
            yield
            self.page.dispatch_event("main", "keyup", {"key": " "})

    def button(self, name):
        dialog = self.page.locator("dialog[open]")
        return (dialog if dialog.count() else self.page).get_by_role("button", name=re.compile(f"^{re.escape(name)}"))

    def press(self, control, key=None):
        expect(control).to_be_visible()
        self.rest()
        if self.touch:
            # Some buttons pulse for ever, so Playwright would never find them still.
            control.tap(force=True)
        elif key:
            self.page.keyboard.press(key)
        else:
            control.press("Enter")

    def finish_line(self):
        if self.page.locator(".untyped").count():
            with self.holding():
                self.until("!document.querySelector('.untyped')")

    def do(self, command, *, hurry=True):
        """Gives a command through the page, and checks that it counted exactly once."""
        before = self.save
        self.finish_line()
        self._give(command, before.state)
        self.until("!document.body.matches('.settling')")
        with self.holding() if hurry else nullcontext():
            self.until(f"document.body.dataset.version > {before.version}")
        self.rest()
        assert self.save.version == before.version + 1, f"{command} did not count once"
        if isinstance(command, commands.Equip | commands.Unequip) and not before.state.stack:
            self.press(self.button("Close"), "Escape")
            self.rest()

    def _give(self, command, state):
        page = self.page
        match command:
            case commands.Sign(name):
                page.get_by_label("Your name").fill(name)
                self.press(self.button("Continue"), "Enter")
            case commands.Continue() if isinstance(state.activity, Shopping) or page.locator(JOURNAL).count():
                self.press(self.button("Close"), "Escape")
            case commands.Continue() if type(state.activity) in LEAVE_BUTTONS:
                self.press(self.button(LEAVE_BUTTONS[type(state.activity)]))
            case commands.Continue():
                self.press(self.button("Continue"), None if page.locator("dialog[open]").count() else "Space")
            case commands.Go(direction):
                self.press(self.button(f"Go {direction}"), ARROW_KEYS[direction])
            case commands.Choose(index) if isinstance(state.activity, Prize):
                self.press(self.button("Take").nth(index))
            case commands.Choose(index) if isinstance(state.activity, Draft | Campfire | Pedlar):
                self.press(page.locator(f'[data-key="offer-{index}"]'), str(index + 1))
            case commands.StartRun(kit):
                self.choose(f"kit-{kit}")
                self.press(self.button("Set out"))
            case commands.StartDaily():
                self.choose("tab-daily")
                self.press(self.button("Use my try"))
            case commands.ResumeRun():
                self.press(self.button("Resume"))
            case commands.EndRun() if isinstance(state.activity, BossBeaten):
                self.press(self.button("Go home"))
            case commands.EndRun():
                if state.run:
                    self.press(self.button("Bag"), "b")
                self.press(page.get_by_role("button", name="Give up"))
                self.press(self.button("End the run"))
            case commands.Choose(index):
                choice = page.locator(".choice:not(.locked)").nth(index)
                self.press(choice, choice.locator("kbd").text_content())
            case commands.Pick(attack):
                self.press(page.locator(f".move.{attack}"), str(ATTACKS.index(attack) + 1))
            case commands.UseTrick(action):
                self.press(self.button("Nerve"), "4")
                if page.locator(".nerve[aria-expanded=true]").count():
                    choice = page.locator(f'.tricks [data-key="{action}"]')
                    self.press(choice, choice.locator("kbd").text_content())
            case commands.TryAgain():
                self.press(self.button("Try again"))
            case commands.RunAway():
                self.press(self.button("Run Away"), "r")
                if page.get_by_role("dialog", name="Run away?").count():
                    self.press(self.button("Run Away"))
            case commands.Walk(node):
                self.press(self.node(node))
            case commands.Enter():
                self.press(self.node(state.node), "Space")
            case commands.GoHome():
                self.press(self.button("World Map"))
            case commands.Brew(mix):
                for spirit in mix:
                    self.press(page.locator(f'.jar[data-key="{spirit}"]'))
                    expect(page.locator(".cups button").nth(mix.index(spirit))).to_be_visible()
                expect(page.locator(".cups button")).to_have_count(len(mix))
                self.press(self.button("Brew"))
            case commands.TakePerk(perk):
                if isinstance(state.activity, LevelUp) and page.locator('dialog[data-kind="level-up"][open]').count():
                    self.press(self.button("Continue"))
                    expect(page.locator('dialog[data-kind="perk"][open]')).to_be_visible()
                self.press(self.button(f"Take {self.content.perks[perk].name}"))
            case commands.Unequip(slot):
                self._give(commands.Equip(state.hero.worn[slot]), state)
            case commands.Improve(item) | commands.Infuse(item):
                job = command.__struct_config__.tag
                self.choose(f"tab-{job}", item, *([command.element] if job == "infuse" else []))
                self.press(page.locator('dialog[open] [data-key="deed"]'))
            case commands.Equip(item) | commands.Buy(item):
                if not state.stack:
                    self.press(self.button("Bag"), "b")
                    expect(page.locator("dialog[open]")).to_be_visible()
                name = self.content.items[item].name
                self.press(page.locator(f'dialog[open] .tile[data-key="{item}"]'))
                expect(page.locator("dialog[open] .card h3")).to_have_text(name)
                self.press(page.locator("dialog[open] .deeds button"))

    def choose(self, *keys):
        """Presses these tabs and tiles of the open dialog in turn, and waits for each to show as chosen."""
        for key in keys:
            control = self.page.locator(f'dialog[open] [data-key="{key}"]')
            self.press(control)
            expect(control).to_have_attribute("aria-pressed", "true")

    def node(self, node_id):
        """Lets any opening pan finish, then brings a node into view by focusing it."""
        marker = self.page.locator(f'[data-node="{node_id}"]')
        still = "!document.querySelector('.map-board').getAnimations().length"
        self.until(still)
        marker.focus()
        self.until(still)
        return marker

    def run_script(self, source):
        """The page's policy would refuse it in a <script>."""
        self.page.evaluate(f"() => {{ {source}\n}}")

    def serious_findings(self):
        if not self.page.evaluate("'axe' in window"):
            self.run_script(AXE.read_text())
        found = self.page.evaluate("axe.run().then((results) => results.violations)")
        grave = (finding for finding in found if finding["impact"] in ("serious", "critical"))
        return [f"{finding['id']}: {json.dumps([node['html'] for node in finding['nodes']])}" for finding in grave]

    def small_targets(self):
        return self.page.evaluate(
            """[...(document.querySelector('dialog[open]') ?? document).querySelectorAll('button, input')]
                .filter((control) => control.checkVisibility({visibilityProperty: true}))
                .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 48)
                .map((control) => control.outerHTML)"""
        )
