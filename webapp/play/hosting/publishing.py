"""Makes a publication, unless that would change nothing."""

from collections.abc import Mapping

from msgspec import Struct

from webapp.play.hosting.published_content import live_publication
from webapp.store.playtest.publications import Publication, Publications


class PublishOutcome(Struct, frozen=True):
    publication: Publication  # that is now live
    is_new: bool


def publish_if_changed(
    publications: Publications, venue: str, message: str, content: str, files: Mapping[str, bytes]
) -> PublishOutcome:
    """Publishes the files for a folder's key, unless they are those of the newest publication and that is live."""
    for newest in publications.all(publications.newest()):
        # A server that has started since with another folder plays its own, until something new is published.
        servers = {venue, *publications.started_since(newest.created)}
        is_live = all(live_publication(server, publications) == newest.id for server in servers)
        if is_live and publications.has_files(newest.id, files):
            return PublishOutcome(newest, is_new=False)
    return PublishOutcome(publications.add(venue, message, content, files), is_new=True)
