"""What a page tells of itself, for the roster: its kind of device, and its errors."""

from typing import Annotated, Literal

from flask import Blueprint, Flask, Response
from msgspec import Meta, Struct

from webapp.play.analytics import AnalyticsRecorder
from webapp.play.command_service import CommandService
from webapp.store.playtest.telemetry import note_device, note_error
from webapp.web.auth.identity import visitor_game
from webapp.web.limits.post_limits import read_post
from webapp.web.limits.signups import limit_signups

LinkId = Annotated[str, Meta(pattern=r"^[\w-]{1,16}\Z")]
Pixels = Annotated[int, Meta(ge=0, le=99_999)]


class DeviceReport(Struct, forbid_unknown_fields=True):
    kind: Literal["phone", "tablet", "computer"]
    width: Pixels
    height: Pixels
    link: LinkId | None = None


class ErrorReport(Struct, forbid_unknown_fields=True):
    message: Annotated[str, Meta(pattern=r"^[^\x00-\x1f]{1,300}\Z")]
    link: LinkId | None = None


def add_telemetry(app: Flask, service: CommandService) -> None:
    service.hooks.append(AnalyticsRecorder(service.live_content))
    routes, engine = Blueprint("browsers", __name__, url_prefix="/browser"), service.saves.engine

    @routes.post("/device")
    def device() -> Response:
        told = read_post(DeviceReport, "20/minute")
        note_device(engine, visitor_game(told.link), f"{told.kind}, {told.width}x{told.height}")
        return Response(status=204)

    @routes.post("/error")
    def error() -> Response:
        told = read_post(ErrorReport, "10/minute; 100/day")
        note_error(
            engine, limit_signups(visitor_game(told.link)), service.live_content.catalog.content.hash, told.message
        )
        return Response(status=204)

    app.register_blueprint(routes)
