"""Input that Playwright has no call for: other keyboard layouts, several fingers and a gamepad."""

BUTTONS = ["A", "B", "X", "Y", "LB", "RB", "LT", "RT", "Select", "Start", "LS", "RS", "Up", "Down", "Left", "Right"]
PLUG_IN = """() => {
    window.pad = {buttons: Array.from({length: 16}, () => ({pressed: false})), axes: [0, 0, 0, 0]};
    navigator.getGamepads = () => { window.padRead = true; return [null, pad] };
    dispatchEvent(new Event("gamepadconnected"));
}"""
# It lasts one frame, so that a slow machine does not turn it into a held button.
TOUCH_PAD = """async ([index, axes]) => {
    if (axes) pad.axes = axes;
    else pad.buttons[index].pressed = true;
    await new Promise(requestAnimationFrame);
    pad.axes = [0, 0, 0, 0];
    for (const button of pad.buttons) button.pressed = false;
    await new Promise(requestAnimationFrame);
}"""


def press_key(page, key, code):
    """Presses the key that lies at `code` and types `key`."""
    device = page.context.new_cdp_session(page)
    for kind in "keyDown", "keyUp":
        device.send("Input.dispatchKeyEvent", {"type": kind, "key": key, "code": code})


def _middle(control):
    box = control.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


class Fingers:
    """Touches that go through the browser's own recognition of gestures."""

    def __init__(self, page):
        self.page, self.device = page, page.context.new_cdp_session(page)

    def hold(self, *controls, ms):
        self._touch([_middle(control) | {"id": finger} for finger, control in enumerate(controls)], ms)

    def tap(self, control, times=1):
        point = _middle(control)
        for _ in range(times):
            self._touch([point], 0)

    def _touch(self, points, ms):
        self.device.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": points})
        self.page.wait_for_timeout(ms)
        self.device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


class Gamepad:
    """A stand-in for a pad with the standard layout, since a browser cannot be given a real one."""

    def __init__(self, tab):
        self.tab = tab
        tab.page.evaluate(PLUG_IN)
        tab.until("window.padRead")

    def press(self, *names):
        for name in names:
            self.tab.rest()
            self.tap(name)

    def tap(self, *names):
        """Presses without waiting for the game to rest, for pages that are not the game."""
        for name in names:
            self.tab.page.evaluate(TOUCH_PAD, [BUTTONS.index(name), None])

    def flick_stick(self, x, y):
        self.tab.rest()
        self.tab.page.evaluate(TOUCH_PAD, [None, [x, y, 0, 0]])
