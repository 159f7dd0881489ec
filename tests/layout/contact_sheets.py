"""Writes contact sheets of every screen to build/sheets, and prints the faults of their layout. See `make sheets`."""

from argparse import ArgumentParser
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw

from tests.layout.faults import SIZES
from tests.layout.tours import TOURS
from tests.layout.visit import Chromium, Visit, patient_server
from tests.support.other_engines import WebKit
from tests.support.tab import chromium

SHEETS = Path(__file__).parents[2] / "build/sheets"
SHEET_WIDTH, SHEET_HEIGHT, LONGEST_SIDE = 2000, 1800, 660
CAPTION, GAP = 20, 6


@contextmanager
def started(engine, folder):
    if engine == "webkit":
        with WebKit() as browser:
            browser.start(folder, SIZES[0].width, SIZES[0].height)
            yield browser
    else:
        with chromium() as launched, Chromium(launched) as browser:
            yield browser


def thumbnail(picture):
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    return picture


def write_sheets(stem, shots):
    """Lays captioned pictures of one size out on as many sheets as they need."""
    width, height = shots[0][1].width + GAP, shots[0][1].height + CAPTION + GAP
    across = SHEET_WIDTH // width
    on_each = across * (SHEET_HEIGHT // height)
    for number, first in enumerate(range(0, len(shots), on_each), 1):
        page = shots[first : first + on_each]
        sheet = Image.new("RGB", (across * width, -(-len(page) // across) * height), "white")
        for index, (caption, picture) in enumerate(page):
            x, y = index % across * width, index // across * height
            ImageDraw.Draw(sheet).text((x + 2, y + 2), caption, "black", font_size=15)
            sheet.paste(picture, (x, y + CAPTION))
        sheet.save(SHEETS / f"{stem}-{number}.png", compress_level=1)


def photograph(engine, tours, sizes, language):
    shots = defaultdict(list)
    with TemporaryDirectory() as folder, patient_server(Path(folder)) as server, started(engine, Path(folder)) as tab:
        visit = Visit(tab, server, language)
        for name in (name for tour in tours for name in tour(visit)):
            for size in sizes:
                for fault in visit.faults_at(size):
                    print(f"{engine}, {name}, {size}: {fault}", flush=True)
                shots[f"{engine}-{language}-{size}"].append((name, thumbnail(tab.screenshot())))
    for stem, taken in shots.items():
        write_sheets(stem, taken)


def main():
    tours = {tour.__name__: tour for tour in TOURS}
    sizes = {str(size): size for size in SIZES}
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--engines", nargs="+", choices=("chromium", "webkit"), default=("chromium", "webkit"))
    parser.add_argument("--tours", nargs="+", choices=tours, default=tours)
    parser.add_argument("--sizes", nargs="+", choices=sizes, default=sizes)
    parser.add_argument("--language", default="en")
    options = parser.parse_args()
    SHEETS.mkdir(parents=True, exist_ok=True)
    for engine in options.engines:
        chosen = [tours[name] for name in options.tours], [sizes[name] for name in options.sizes]
        photograph(engine, *chosen, options.language)
    print(f"The sheets are in {SHEETS}")


if __name__ == "__main__":
    main()
