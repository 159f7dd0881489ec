"""Puts the server together."""

from flask import Flask
from whitenoise import WhiteNoise

from webapp.folders import BUILT_CLIENT, TEMPLATES
from webapp.play.command_service import CommandService
from webapp.play.hosting.game_database import open_game_database
from webapp.store.db.database import secret_key
from webapp.store.db.ownership import cookie_scopes
from webapp.store.players.saves import Saves
from webapp.web.auth.identity import use_cookies
from webapp.web.auth.security_headers import use_headers
from webapp.web.limits.rates import SharedLimiter
from webapp.web.limits.signups import SignupLimiter
from webapp.web.ops.housekeeping import prune_hourly
from webapp.web.ops.metrics import add_metrics
from webapp.web.ops.proxy import use_public_address
from webapp.web.ops.restores import standing_notice, watch_for_restores
from webapp.web.previews.link_previews import add_previews
from webapp.web.routes.account import add_account
from webapp.web.routes.home_screen import add_home_screen
from webapp.web.routes.leaderboard import add_leaderboard
from webapp.web.routes.outages import add_outage_handler
from webapp.web.routes.pages import add_pages
from webapp.web.routes.playtesting import add_playtesting
from webapp.web.routes.replays import add_replays
from webapp.web.routes.sharing import add_sharing
from webapp.web.routes.telemetry import add_telemetry
from webapp.web.served_content import content_for
from webapp.web.settings import Settings
from webapp.web.sockets.game import GameSockets
from webapp.web.studio.pages import add_studio


def create_app(settings: Settings | None = None) -> Flask:
    settings = settings or Settings.from_environment()
    settings.check()
    engine = open_game_database(settings.content_folder, settings.database)
    notice = standing_notice(engine)
    secret = secret_key(engine)
    service = CommandService(content_for(settings, engine), Saves(engine), secret, draft=settings.dev)

    app = Flask(__name__, static_folder=None, template_folder=TEMPLATES)
    app.jinja_env.policies["json.dumps_kwargs"] = {}  # palettes keep the order that they were written in
    with engine.connect() as connection:
        use_cookies(app, secret, cookie_scopes(connection))
    limiter = app.extensions["limiter"] = SharedLimiter(settings.redis)
    app.extensions["signups"] = SignupLimiter(engine, limiter, settings.new_players)
    add_pages(app, service, settings)
    add_outage_handler(app, service.live_content)
    add_sharing(app, service)
    add_replays(app, service)
    add_leaderboard(app, service)
    add_playtesting(app, service)
    add_previews(app, service)
    add_home_screen(app, service.live_content)
    add_telemetry(app, service)
    studio = add_studio(app, service, settings)
    app.wsgi_app = WhiteNoise(  # type: ignore[method-assign]
        app.wsgi_app,
        root=BUILT_CLIENT,
        prefix="static/",
        autorefresh=settings.dev,
        immutable_file_test=r"-\w{8}\.\w+$",
    )
    sockets = app.extensions["sockets"] = GameSockets(app, service, settings)
    add_account(app, sockets)
    if settings.dev:
        sockets.io.start_background_task(sockets.watchers.push_findings, studio.inspector)
    sockets.io.start_background_task(prune_hourly, sockets.io, engine)
    sockets.io.start_background_task(watch_for_restores, sockets, engine, notice)
    use_headers(app, settings)
    use_public_address(app, settings)
    add_metrics(app, sockets, settings)
    return app
