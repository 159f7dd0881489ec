"""Tells whether a state made on a draft would open differently on the live server."""

from msgspec.structs import replace

from webapp.game.content import Content
from webapp.game.engine import copy_of
from webapp.game.saves.aliases import follow_aliases
from webapp.game.saves.reconcile import reconcile
from webapp.game.state import State
from webapp.play.hosting.rollback import aliases_of, load_files
from webapp.store.playtest.publications import Publications


def needs_publishing(draft: Content, state: State, publications: Publications, live: int | None) -> bool:
    """Whether the state uses an id, a place or an activity that publication `live` lacks.

    With no publication, all that is known is that the live server may have started before any rename.
    """
    published = aliases_of(publications, live) if live else {}
    unpublished = {
        kind: {new: old for old, new in renames.items() if published.get(kind, {}).get(old) != new}
        for kind, renames in draft.aliases.items()
    }
    undone = follow_aliases(replace(draft, aliases=unpublished), copy_of(state))
    if undone != state or not live:
        return undone != state
    return _position(reconcile(load_files(publications.files(live)).content, state)) != _position(state)


def _position(state: State) -> tuple[str, list[type]]:
    return state.here, [type(activity) for activity in state.stack]
