"""The application factory."""

from flask import Flask
from whitenoise import WhiteNoise

from webapp.catalog.translation.tags import is_right_to_left
from webapp.folders import BUILT_CLIENT, TEMPLATES
from webapp.play.analytics import AnalyticsRecorder
from webapp.play.command_service import CommandService
from webapp.play.hosting.game_database import open_game_database
from webapp.play.replay_recorder import ReplayRecorder
from webapp.play.saves.saved_games import put_aside_for_new_game
from webapp.play.wilds_leaderboard import record_wilds_scores
from webapp.store.db.database import secret_key
from webapp.store.db.ownership import cookie_scopes
from webapp.store.players.saves import Saves
from webapp.web.auth.identity import use_cookies
from webapp.web.auth.revocation import check_cookies
from webapp.web.auth.security_headers import add_security_headers
from webapp.web.limits.rates import SharedLimiter
from webapp.web.limits.request_turns import queue_requests
from webapp.web.limits.signups import SignupLimiter
from webapp.web.ops.housekeeping import prune_hourly
from webapp.web.ops.metrics import collect_metrics
from webapp.web.ops.proxy import use_public_address
from webapp.web.ops.restores import read_restore_signal, watch_for_restores
from webapp.web.ops.sub_path import serve_under_sub_path
from webapp.web.routes import (
    account,
    home_screen,
    leaderboard,
    monitoring,
    outages,
    pages,
    playtesting,
    previews,
    replays,
    riddle,
    sharing,
    telemetry,
    title_and_cabinet,
)
from webapp.web.served_content import content_for
from webapp.web.settings import Settings
from webapp.web.sockets.game import AsyncMode, GameSockets
from webapp.web.studio.pages import add_studio
from webapp.web.tavern import routes as tavern

ROUTES = (
    pages,
    playtesting,
    account,
    title_and_cabinet,
    sharing,
    replays,
    riddle,
    tavern,
    leaderboard,
    previews,
    home_screen,
    telemetry,
    monitoring,
    outages,
)


def create_app(settings: Settings | None = None, *, async_mode: AsyncMode = "gevent") -> Flask:
    settings = settings or Settings.from_environment()
    settings.check()
    engine = open_game_database(settings.content_folder, settings.database)
    restore_signal = read_restore_signal(engine)
    secret = secret_key(engine)
    service = CommandService(content_for(settings, engine), Saves(engine), secret, draft=settings.dev)
    service.hooks += [
        ReplayRecorder(service),
        AnalyticsRecorder(service.live_content),
        record_wilds_scores,  # may lock the lobby, so it comes after the other writers, as the duels' own hook does
        put_aside_for_new_game,
    ]

    app = Flask(__name__, static_folder=None, template_folder=TEMPLATES)
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.jinja_env.policies["json.dumps_kwargs"] = {}  # palettes keep the order that they were written in
    app.add_template_test(is_right_to_left, "right_to_left")
    with engine.connect() as connection:
        use_cookies(app, secret, cookie_scopes(connection))
    limiter = app.extensions["limiter"] = SharedLimiter(settings.redis)
    app.extensions["signups"] = SignupLimiter(engine, limiter, settings.new_players)
    app.extensions["service"] = service
    app.config.update(TRANSPORTS=settings.transports, FRAME_ANCESTORS=settings.frame_ancestors)
    studio = add_studio(app, service, settings)
    queue_requests(app)
    app.wsgi_app = WhiteNoise(  # type: ignore[method-assign]
        app.wsgi_app,
        root=BUILT_CLIENT,
        prefix="static/",
        autorefresh=settings.dev,
        immutable_file_test=r"-\w{8}\.\w+$",
    )
    sockets = app.extensions["sockets"] = GameSockets(app, service, settings, async_mode)
    check_cookies(app, engine)
    for routes in ROUTES:
        app.register_blueprint(routes.blueprint)
    if settings.dev:
        sockets.io.start_background_task(sockets.watchers.push_findings, studio.live_check)
    sockets.io.start_background_task(prune_hourly, sockets.io, engine)
    sockets.io.start_background_task(watch_for_restores, sockets, engine, restore_signal)
    serve_under_sub_path(app, settings)
    add_security_headers(app, settings)
    use_public_address(app, settings)
    collect_metrics(app, sockets, settings)
    return app
