from pathlib import Path

from webapp.web.tavern import typescript as tavern
from webapp.web.typescript import declarations


def test_the_clients_message_types_are_up_to_date():
    generated = Path(__file__).parents[2] / "static/src/core/messages.ts"
    assert generated.read_text() == declarations(), "run `make types`"


def test_the_taverns_are_too():
    folder, wanted = Path(__file__).parents[2] / "static/src/tavern", tavern.declarations()
    assert {file: (folder / file).read_text() for file in wanted} == wanted, "run `make types`"
