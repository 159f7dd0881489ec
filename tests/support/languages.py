"""PO files, filled in as a translator would fill them."""

from click.testing import CliRunner

from webapp.catalog.translation.po import PoFile, format_po, parse_po
from webapp.cli import sss


def run(folder, *words):
    return CliRunner().invoke(sss, [*words, "--content", str(folder)], catch_exceptions=False)


def read(folder, language):
    """Each entry, by its context and text."""
    file = f"languages/{language}.po"
    messages = parse_po(file, (folder / file).read_text(encoding="utf-8-sig")).messages
    by_key = {message.key: message for message in messages}
    assert len(by_key) == len(messages), "gettext refuses a repeated entry"
    return by_key


def translate(folder, language, say, *flags):
    """`say` gives each text's translation, or nothing."""
    assert run(folder, "translate", language, *flags).exit_code == 0
    messages = [
        message.changed(strings={"msgstr": words}) if (words := message.text and say(message.text)) else message
        for message in read(folder, language).values()
    ]
    path = folder / f"languages/{language}.po"
    path.write_bytes(format_po(PoFile(messages)).encode())
    return path
