"""The short form of the `pick` command and of its answer, which keeps a round small. The client's is short-picks.ts."""

from typing import Any

from msgspec import to_builtins

from webapp.game.combat import history
from webapp.game.events import RoundPlayed
from webapp.play.messages import Answer, Snapshot

_LISTED = ("type", "picks", "result", "health", "damage", "element", "fired")


def pick_request(message: object) -> dict[str, Any] | None:
    """Expands `[version, attack]` into a request, which is still to be checked. Anything else gives None."""
    match message:
        case [version, attack]:
            return {"version": version, "command": {"type": "pick", "attack": attack}}
    return None


def short_answer(answer: Answer) -> Snapshot | list[Any]:
    """Shortens an update to `[events, patch]`, with any language last. Its version is one more than the request's."""
    if isinstance(answer, Snapshot):
        return answer
    events = [_short_round(to_builtins(it)) if isinstance(it, RoundPlayed) else it for it in answer.events]
    return [events, answer.patch, *filter(None, [answer.language])]


def _short_round(event: dict[str, Any]) -> list[Any]:
    """Lists what most rounds have without its keys, then the other fields, then each effect that fired."""
    ours, theirs = event["picks"]
    letters = history.encode([history.PastRound(ours, theirs, event["result"])])
    others = {key: value for key, value in event.items() if key not in _LISTED}
    fired = map(_short_effect, event.get("fired", ()))
    return [letters, *event["health"], event.get("damage", 0), event.get("element") or 0, others, *fired]


def _short_effect(fired: dict[str, Any]) -> list[Any]:
    return [int(fired["who"] == "foe"), fired["name"], fired["do"], fired["amount"], *[1] * ("late" in fired)]
