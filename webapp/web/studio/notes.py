"""The Notes tab: what players have sent, and a scratch save of where each stood."""

from typing import Annotated

from flask import Blueprint, Response, abort, request
from msgspec import Meta, Struct, ValidationError, convert

from webapp.store.labels import Labels
from webapp.store.notes import Note, NoteCount, Notes, note_origin
from webapp.store.publications import Publication, Publications
from webapp.web.identity import player
from webapp.web.studio.tab import Studio, Tab, answer, received
from webapp.web.testers import one_line

Number = Annotated[int, Meta(ge=0, lt=2**31)]


class Sieve(Struct):
    label: str = ""
    content: str = ""
    before: Number = 0


class Numbered(Struct, forbid_unknown_fields=True):
    id: Number


class Marking(Numbered):
    done: bool


class Postbag(Struct):
    notes: list[Note]  # one page
    count: NoteCount
    labels: list[str]
    versions: list[str]
    publications: list[Publication]


def add_routes(routes: Blueprint, studio: Studio) -> None:
    engine = studio.table.saves.engine
    notes, labels, publications = Notes(engine), Labels(engine), Publications(engine)

    @routes.get("")
    def postbag() -> Response:
        try:
            sieve = convert(request.args.to_dict(), Sieve, strict=False)
        except ValidationError as error:
            abort(400, str(error))
        label, content = one_line(sieve.label), one_line(sieve.content)
        page, names = notes.find(label, content, before=sieve.before), [each.name for each in labels.all()]
        return answer(Postbag(page, notes.count(label, content), names, notes.versions(), publications.all()))

    @routes.post("/done")
    def mark() -> Response:
        asked = received(Marking)
        if not notes.mark(asked.id, asked.done):
            abort(404, "That note has been deleted.")
        return answer({})

    @routes.post("/open")
    def stand_there() -> Response:
        number = received(Numbered).id
        state = notes.moment(number) or abort(404, "That note has been deleted, or this release cannot read its save.")
        link = studio.table.links.make("scratch", state, player(), parent=note_origin(number))
        return answer({"url": f"/play/{link.id}"})


TAB = Tab("notes", "Notes", "quill", add_routes, (Postbag,))
