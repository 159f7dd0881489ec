"""Prints the types of the studio's messages. `make types` keeps them in static/src/studio/messages.ts."""

import msgspec

from webapp.web.studio import TABS
from webapp.web.studio.pages import ContentStatus
from webapp.web.typescript import interface


def declarations() -> str:
    messages = [ContentStatus, *(message for tab in TABS for message in tab.messages)]
    _, structs = msgspec.json.schema_components(messages, ref_template="{name}")
    heading = "// biome-ignore-all format: generated from the Python types by `make types`. Do not edit.\n"
    return heading + "".join(interface(name, schema) for name, schema in sorted(structs.items()))


if __name__ == "__main__":
    print(declarations(), end="")
