"""Finds faults of layout in a page, at each size of screen. The checks themselves are in faults.js."""

from pathlib import Path

SIZES = (320, 568), (390, 844), (768, 1024), (568, 320), (667, 375), (844, 340), (1920, 1080)
FIND_FAULTS = Path(__file__).with_suffix(".js").read_text().partition("*/")[2].strip().removesuffix(";")


def faults_by_size(page, sizes=SIZES):
    """The faults of a Playwright page, for each size at which it has any."""
    found = {}
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        if faults := page.evaluate(FIND_FAULTS):
            found[width, height] = faults
    return found
