"""What a route needs of the app that is handling its request."""

from typing import TYPE_CHECKING, cast

from flask import current_app
from sqlalchemy import Engine

from webapp.catalog.loading.loader import Catalog
from webapp.play.command_service import CommandService

if TYPE_CHECKING:
    from webapp.web.sockets.game import GameSockets


def service() -> CommandService:
    return cast(CommandService, current_app.extensions["service"])


def sockets() -> "GameSockets":
    return cast("GameSockets", current_app.extensions["sockets"])


def engine() -> Engine:
    return service().saves.engine


def catalog() -> Catalog:
    return service().live_content.catalog
