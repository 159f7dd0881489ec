"""WebKit and Firefox as Debian ships them, which Playwright cannot drive. Both speak a form of WebDriver."""

import json
import os
import re
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from itertools import count

import requests
from PIL import ImageGrab
from websockets.sync.client import connect

from tests.support.folders import write

PATIENCE_SECONDS = 60
# Both browsers ask for reduced motion, which is quicker to draw without a graphics card.
GTK_FILES = {
    "settings.ini": "[Settings]\ngtk-enable-animations = false",
    "gtk.css": "* { min-width: 0; padding: 0; margin: 0 }",  # or the toolbar would be wider than a phone
}
GTK_VARIABLES = {"NO_AT_BRIDGE": "1", "WEBKIT_DISABLE_COMPOSITING_MODE": "1", "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1"}
FIREFOX_PREFERENCES = {"network.dns.disabled": True, "ui.prefersReducedMotion": 1}


@contextmanager
def running(*command, **options):
    """A program that is stopped on the way out, with its children."""
    with subprocess.Popen(command, start_new_session=True, text=True, **options) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def eventually(look, what):
    """Returns the first true thing that `look` finds."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := look()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.03)
    return found


class WebKit(ExitStack):
    """WebKitGTK's small browser on a virtual screen, over WebDriver's HTTP."""

    def start(self, folder, width, height):
        screen = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1920x1200x24"]
        self.display = ":" + self.enter_context(running(*screen, stdout=subprocess.PIPE)).stdout.readline().strip()
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        write(folder / "gtk-3.0", GTK_FILES)
        homes = {name: str(folder) for name in ("HOME", "XDG_CONFIG_HOME")}
        environment = os.environ | homes | GTK_VARIABLES | {"DISPLAY": self.display}
        self.enter_context(running("WebKitWebDriver", f"--port={port}", env=environment))
        self.http, self.url = self.enter_context(requests.Session()), f"http://127.0.0.1:{port}"
        self.http.trust_env = False
        eventually(self._is_ready, "WebKitWebDriver")
        self.url += "/session/" + self._ask("/session", {"capabilities": {}})["sessionId"]
        self.toolbar = self.evaluate("outerHeight - innerHeight")
        self.resize(width, height)

    def resize(self, width, height):
        self._ask("/window/rect", {"width": width, "height": height + self.toolbar})

    def screenshot(self):
        """Reads the virtual screen, since WebDriver's own screenshot can wait for ever on a page that is still."""
        painted = "requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(arguments[0], 100)))"
        self._ask("/execute/async", {"script": painted, "args": []})
        width, height = self.evaluate("[innerWidth, innerHeight]")
        return ImageGrab.grab((0, self.toolbar, width, self.toolbar + height), xdisplay=self.display)

    def _is_ready(self):
        with suppress(requests.ConnectionError):
            return self._ask("/status")

    def _ask(self, path, body=None):
        method = "GET" if body is None else "POST"
        answer = self.http.request(method, self.url + path, json=body, timeout=PATIENCE_SECONDS)
        assert answer.ok, answer.text
        return answer.json()["value"]

    def open(self, url):
        self._ask("/url", {"url": url})

    def evaluate(self, expression):
        return self._ask("/execute/sync", {"script": f"return {expression}", "args": []})

    def perform(self, source):
        self._ask("/actions", {"actions": [source]})

    def cookies(self):
        return [cookie["value"] for cookie in self._ask("/cookie")]


class Firefox(ExitStack):
    """Headless Firefox, over WebDriver BiDi, which it speaks without a driver."""

    def start(self, folder, width, height):
        lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in FIREFOX_PREFERENCES.items())
        (folder / "user.js").write_text("".join(lines))
        command = ["firefox-esr", "--headless", "--profile", folder, "--remote-debugging-port", "0"]
        log = folder / "firefox.log"
        environment = os.environ | {"HOME": str(folder)}
        self.enter_context(running(*command, stderr=self.enter_context(log.open("w")), env=environment))
        address = eventually(lambda: re.search(r"ws://\S+(?=\n)", log.read_text()), "Firefox")[0]
        self.socket = self.enter_context(connect(f"{address}/session", proxy=None, max_size=None))
        self.ids = count()
        self._ask("session.new", capabilities={})
        self.context = self._ask("browsingContext.create", type="tab")["context"]
        self._ask("browsingContext.setViewport", context=self.context, viewport={"width": width, "height": height})

    def _ask(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        answer = json.loads(self.socket.recv(PATIENCE_SECONDS))
        assert "result" in answer, answer
        return answer["result"]

    def open(self, url):
        self._ask("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def evaluate(self, expression):
        expression, target = f"JSON.stringify(({expression}) ?? null)", {"context": self.context}
        answer = self._ask("script.evaluate", expression=expression, target=target, awaitPromise=False)
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def perform(self, source):
        self._ask("input.performActions", context=self.context, actions=[source])

    def cookies(self):
        return [cookie["value"]["value"] for cookie in self._ask("storage.getCookies")["cookies"]]
