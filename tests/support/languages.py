"""PO files, filled in as a translator would fill them."""

from click.testing import CliRunner

from webapp.catalog.po import parse_po
from webapp.cli import sss
from webapp.studio.translating import po_bytes


def run(folder, *words):
    return CliRunner().invoke(sss, [*words, "--content", str(folder)], catch_exceptions=False)


def read(folder, language):
    file = f"languages/{language}.po"
    return parse_po(file, (folder / file).read_text(encoding="utf-8-sig"))


def translate(folder, language, say):
    """`say` gives each text's translation, or nothing."""
    assert run(folder, "translate", language).exit_code == 0
    po = read(folder, language)
    for message in po:
        if message.id:
            message.string = say(message.id) or message.string
    path = folder / f"languages/{language}.po"
    path.write_bytes(po_bytes(po))
    return path
