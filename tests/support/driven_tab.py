"""The game in WebKit or Firefox, pressed with the browser's own mouse and keys. `Tab` is the same for Chromium."""

import json
from itertools import cycle

from tests.support.other_engines import eventually
from tests.support.tab import AT_REST, HURRY, MID_PLAY, SILENCE, game_of

NOTE_ERRORS = """
    window.errors = [];
    addEventListener('error', (event) => errors.push(event.message));
    addEventListener('unhandledrejection', (event) => errors.push(String(event.reason)));
    addEventListener('securitypolicyviolation', (event) => errors.push(event.violatedDirective))"""
# Holds a finger down until the page is at rest. The press goes no further than the page's hurrying.
HURRY_TO_REST = f"""(() => {{
    const rests = document.body.matches('{AT_REST}') && !document.querySelector('.untyped');
    document.body.dispatchEvent(new PointerEvent(rests ? 'pointerup' : 'pointerdown', {{bubbles: true}}));
    return rests;
}})()"""
# The middle of a control, once that has stopped moving and nothing else lies over it.
MIDDLE_OF = """((control) => {
    if (!control) return null;
    if (control.dataset.node) control.focus({preventScroll: true}); // which pans the map to it
    const {x, y, width, height} = control.getBoundingClientRect();
    const middle = [x + width / 2, y + height / 2].map(Math.round);
    const pans = document.querySelector('.map-board')?.getAnimations().length;
    return !pans && control.contains(document.elementFromPoint(...middle)) ? middle : null;
})"""


class DrivenTab:
    def __init__(self, browser, server):
        self.browser, self.server = browser, server
        self.nudges = cycle((-3, 3))  # two presses on one spot would be a double click, which the game drops

    def open(self, url):
        self.browser.open(url)
        self.browser.evaluate(f"(() => {{ {NOTE_ERRORS}; {HURRY}; {SILENCE}; {MID_PLAY} }})()")
        self.until("document.body.dataset.link === 'online'")
        self.until(HURRY_TO_REST)
        (cookie,) = self.browser.cookies()
        self.ref = game_of(cookie)

    def resume(self, state, url):
        """Puts a prepared game in this player's save, and opens it."""
        assert self.server.saves.commit(self.ref, self.save, state)
        self.open(url)

    @property
    def save(self):
        return self.server.saves.load(self.ref)

    @property
    def errors(self):
        return self.browser.evaluate("errors")

    def until(self, expression):
        return eventually(lambda: self.browser.evaluate(expression), expression)

    def shows(self, selector):
        return self.browser.evaluate(f"{_element(selector)}?.getClientRects().length > 0")

    def text(self, selector):
        return self.until(f"{_element(selector)}?.textContent")

    def press(self, selector):
        self.until(HURRY_TO_REST)
        x, y = self.until(f"{MIDDLE_OF}({_element(selector)})")
        move = {"type": "pointerMove", "duration": 0, "x": x + next(self.nudges), "y": y}
        click = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.browser.perform({"type": "pointer", "id": "mouse", "actions": [move, *click]})

    def type(self, words):
        strokes = [{"type": kind, "value": letter} for letter in words for kind in ("keyDown", "keyUp")]
        self.browser.perform({"type": "key", "id": "keyboard", "actions": strokes})

    def give(self, *selectors):
        """Presses controls that each give a command, and checks that it counted exactly once."""
        for selector in selectors:
            version = self.save.version + 1
            self.press(selector)
            self.until(f"{HURRY_TO_REST} && document.body.dataset.version >= {version}")
            assert self.save.version == version, f"{selector} did not count once"


def _element(selector):
    return f"document.querySelector({json.dumps(selector)})"
