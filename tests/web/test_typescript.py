from pathlib import Path

from webapp.web.typescript import declarations


def test_the_clients_message_types_are_up_to_date():
    generated = Path(__file__).parents[2] / "static/src/core/messages.ts"
    assert generated.read_text() == declarations(), "run `make types`"
