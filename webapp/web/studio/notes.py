"""The Notes tab: what players have sent, and a scratch save of where each stood."""

from typing import Annotated

from flask import Blueprint, Response, abort, request
from msgspec import Meta, Struct, ValidationError, convert

from webapp.store.playtest.notes import Note, NoteCount, Notes, note_origin
from webapp.store.playtest.publications import Publication, Publications
from webapp.store.playtest.start_links import StartLinks
from webapp.web.auth.identity import player
from webapp.web.routes.playtesting import one_line
from webapp.web.studio.tab import Studio, StudioTab, answer, received

RowId = Annotated[int, Meta(ge=0, lt=2**31)]


class NoteFilter(Struct):
    label: str = ""
    content: str = ""
    before: RowId = 0


class IdRequest(Struct, forbid_unknown_fields=True):
    id: RowId


class MarkRequest(IdRequest):
    done: bool


class NotePage(Struct):
    notes: list[Note]  # one page
    count: NoteCount
    labels: list[str]
    versions: list[str]
    publications: list[Publication]


def add_routes(routes: Blueprint, studio: Studio) -> None:
    engine = studio.service.saves.engine
    notes, labels, publications = Notes(engine), StartLinks(engine), Publications(engine)

    @routes.get("")
    def list_notes() -> Response:
        try:
            query = convert(request.args.to_dict(), NoteFilter, strict=False)
        except ValidationError as error:
            abort(400, str(error))
        label, content = one_line(query.label), one_line(query.content)
        page, names = notes.find(label, content, before=query.before), [each.name for each in labels.all()]
        return answer(NotePage(page, notes.count(label, content), names, notes.versions(), publications.all()))

    @routes.post("/done")
    def mark() -> Response:
        body = received(MarkRequest)
        if not notes.mark(body.id, body.done):
            abort(404, "That note has been deleted.")
        return answer({})

    @routes.post("/open")
    def open_scratch_save() -> Response:
        number = received(IdRequest).id
        state = notes.state_of(number) or abort(404, "That note has been deleted, or its save cannot be read.")
        link = studio.service.links.make("scratch", state, player(), parent=note_origin(number))
        return answer({"url": f"/play/{link.id}"})


TAB = StudioTab("notes", "Notes", "quill", add_routes, (NotePage,))
