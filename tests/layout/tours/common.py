"""The selectors and steps that several tours use."""

RIVAL_NAME = "Bartholomew Whiskers"
MENU, CLOSE = "#corner .menu:not(.share)", "dialog[open] .close"


def dialog(kind):
    return f'dialog[open][data-kind="{kind}"]'


def key(name):
    return f'dialog[open] [data-key="{name}"]'


def turn_to(visit, tab):
    visit.press(key(f"tab-{tab}"), key(f"tab-{tab}") + '[aria-pressed="true"]')
