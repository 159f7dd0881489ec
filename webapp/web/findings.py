"""Under `sss dev`, tells open pages what `sss check` finds, some time after the edit itself has reached them."""

from typing import NoReturn

from msgspec import to_builtins

from webapp.studio.inspector import Findings, Inspector
from webapp.web.sockets import Sockets

LOOK_SECONDS = 1


def push_findings(sockets: Sockets, inspector: Inspector) -> NoReturn:
    told: dict[str, Findings] = {}
    while True:
        sockets.io.sleep(LOOK_SECONDS)
        if not sockets.seats or sockets.table.shelf.problems or (findings := inspector.findings()).checking:
            continue
        before, told = told, dict.fromkeys(sockets.designing, findings)
        for sid in told:
            if before.get(sid) != findings:
                sockets.io.emit("findings", to_builtins(findings), to=sid, ignore_queue=True)
