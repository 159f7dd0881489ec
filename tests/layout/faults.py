"""The sizes of screen that are checked, and the script that finds faults of layout at one of them."""

from pathlib import Path
from typing import NamedTuple


class Size(NamedTuple):
    width: int
    height: int
    text: float = 1  # the menu's text size

    def __str__(self):
        return f"{self.width}x{self.height}" + "-large" * (self.text > 1)


UPRIGHT = Size(320, 568), Size(390, 844), Size(390, 844, 1.5), Size(768, 1024)
# At 900x560 the largest text is also about what a desktop's zoom gives.
SIDEWAYS = Size(568, 320), Size(568, 320, 1.5), Size(667, 375), Size(844, 340), Size(900, 560, 1.5), Size(1920, 1080)
SIZES = UPRIGHT + SIDEWAYS
FIND_FAULTS = Path(__file__).with_suffix(".js").read_text().partition("*/")[2].strip().removesuffix(";")
