"""Receives a page's kind of device and its errors, for the studio's list of testers."""

from typing import Annotated, Literal

from flask import Blueprint, Response
from msgspec import Meta, Struct

from webapp.store.playtest.telemetry import note_device, note_error
from webapp.web import current
from webapp.web.auth.identity import visitor_game
from webapp.web.limits.post_limits import read_post
from webapp.web.limits.signups import limit_signups

LinkId = Annotated[str, Meta(pattern=r"^[\w-]{1,16}\Z")]
Pixels = Annotated[int, Meta(ge=0, le=99_999)]

blueprint = Blueprint("telemetry", __name__, url_prefix="/browser")


class DeviceReport(Struct, forbid_unknown_fields=True):
    kind: Literal["phone", "tablet", "computer"]
    width: Pixels
    height: Pixels
    link: LinkId | None = None


class ErrorReport(Struct, forbid_unknown_fields=True):
    message: Annotated[str, Meta(pattern=r"^[^\x00-\x1f]{1,300}\Z")]
    link: LinkId | None = None


@blueprint.post("/device")
def device() -> Response:
    report = read_post(DeviceReport, "20/minute")
    note_device(current.engine(), visitor_game(report.link), f"{report.kind}, {report.width}x{report.height}")
    return Response(status=204)


@blueprint.post("/error")
def error() -> Response:
    report = read_post(ErrorReport, "10/minute; 100/day")
    note_error(
        current.engine(), limit_signups(visitor_game(report.link)), current.catalog().content.hash, report.message
    )
    return Response(status=204)
