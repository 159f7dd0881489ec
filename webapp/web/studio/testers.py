"""The Testers tab: start links by label, where they lead, and what has been published there."""

from datetime import datetime
from typing import Annotated

from flask import Blueprint, Response, abort
from msgspec import Meta, Struct, json

from webapp.catalog.problems import ContentError
from webapp.offloading import in_thread
from webapp.play.hosting.published_content import folder_key, live_publication
from webapp.play.hosting.publishing import PublishOutcome
from webapp.play.hosting.rollback import roll_back
from webapp.play.hosting.unpublished import needs_publishing
from webapp.store.playtest.publications import Publication, Publications
from webapp.store.playtest.start_links import LONGEST_LABEL, StartLinks
from webapp.studio.jumping.start import JumpStart, state_after
from webapp.web.auth.identity import player
from webapp.web.ops.proxy import public_url
from webapp.web.routes.playtesting import one_line
from webapp.web.served_content import is_local
from webapp.web.studio.jump import checked_jump
from webapp.web.studio.notes import IdRequest
from webapp.web.studio.tab import Studio, StudioTab, answer, received

LabelName = Annotated[str, Meta(max_length=LONGEST_LABEL)]


class StartLinkRequest(Struct, forbid_unknown_fields=True):
    label: LabelName
    jump: JumpStart


class LabelRequest(Struct, forbid_unknown_fields=True):
    label: LabelName
    open: bool


class LinkRequest(Struct, forbid_unknown_fields=True):
    link: Annotated[str, Meta(pattern=r"^[\w-]{1,16}\Z")]


class StartLinkView(Struct):
    url: str
    created: datetime
    jump: JumpStart
    testers: int


class PlaytestView(Struct):
    label: str
    open: bool
    starts: list[StartLinkView]


class Playtests(Struct):
    address: str  # that start links have
    on_draft: bool  # it is that of `sss dev`, since no `sss play` has used this database
    content: str  # the hash of what this studio shows
    live: int | None  # the publication that is playing there
    trials: list[PlaytestView]
    publications: list[Publication]


def _testers_server(studio: Studio, publications: Publications) -> tuple[str | None, str]:
    """The id and address of the server that testers play on. Under `sss dev` that is another server."""
    here, last = public_url(""), publications.last_started()
    if studio.settings.dev:
        return last or (None, here)
    server = folder_key(studio.settings.content_folder)
    # The server may know an address for other machines, where the designer came by one that is only for this one.
    return last if last and last[0] == server and is_local(here) and not is_local(last[1]) else (server, here)


def add_routes(routes: Blueprint, studio: Studio) -> None:
    labels, publications = StartLinks(studio.service.saves.engine), Publications(studio.service.saves.engine)

    @routes.get("")
    def playtests() -> Response:
        server, address = _testers_server(studio, publications)
        trials = [
            PlaytestView(
                label.name,
                label.open,
                [
                    StartLinkView(
                        f"{address}/play/{link.id}", link.created, json.decode(link.jump, type=JumpStart), link.testers
                    )
                    for link in label.links
                ],
            )
            for label in labels.all()
            if label.links
        ]
        live = live_publication(server, publications) if server else None
        return answer(Playtests(address, not server, studio.catalog.content.hash, live, trials, publications.all()))

    @routes.post("")
    def make_start_link() -> Response:
        body = received(StartLinkRequest)
        label = one_line(body.label) or abort(400, "Give the link a label, such as: bakery, second try.")
        jump = in_thread(checked_jump, studio, body.jump)
        content, (server, address) = studio.catalog.content, _testers_server(studio, publications)
        state = in_thread(state_after, content, jump)
        live = live_publication(server, publications) if server else None
        if studio.settings.dev and server and needs_publishing(content, state, publications, live):
            abort(400, "This start uses something new or renamed that is not live yet. Run sss publish first.")
        link = studio.service.links.make("start", state, player())
        labels.add(link.id, label, json.encode(jump))
        return answer({"url": f"{address}/play/{link.id}", "label": label})

    @routes.post("/delete")
    def delete_start_link() -> Response:
        if not labels.remove(received(LinkRequest).link):
            abort(404, "There is no such start link.")
        return answer({})

    @routes.post("/label")
    def open_or_close() -> Response:
        body = received(LabelRequest)
        if not labels.set_open(one_line(body.label), body.open):
            abort(404, "There is no such label.")
        return answer({})

    @routes.post("/back")
    def go_back() -> Response:
        old = publications.all(received(IdRequest).id) or abort(404, "There is no such publication.")
        try:
            return answer(roll_back(publications, old[0]))
        except ContentError as error:
            abort(400, f"That publication no longer loads: {error}")


TAB = StudioTab("testers", "Testers", "link", add_routes, (Playtests, PublishOutcome))
