"""sss play and sss dev"""

import os
import shlex
import signal
import socket
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from webapp.commands.hosting.database import database_option, database_url, opened
from webapp.commands.hosting.lan_address import print_addresses
from webapp.commands.options import content_option, current_game, load_or_exit
from webapp.web.settings import Settings, SettingsError, address

OPTIONS = [
    click.option("--host", envvar="SSS_HOST", help=f"[default: {Settings.host}]"),
    click.option("--port", type=click.IntRange(0, 65535), envvar="SSS_PORT", help=f"[default: {Settings.port}]"),
    content_option,
    database_option,
    click.option("--redis", metavar="URL", envvar="SSS_REDIS", help="Lets several workers talk to each other."),
    click.option(
        "--workers", type=click.IntRange(1), default=Settings.workers, envvar=["SSS_WORKERS", "WEB_CONCURRENCY"]
    ),
    click.option("--public-url", metavar="URL", envvar="SSS_PUBLIC_URL", help="The address that links are given."),
    click.option("--embed-sites", metavar="URL,...", envvar="SSS_EMBED_SITES", help="Sites that may frame the game."),
    click.option("--proxies", type=click.IntRange(0), envvar="SSS_PROXIES", help="How many proxies stand in front."),
    click.option(
        "--command-rate",
        type=click.IntRange(0),
        envvar="SSS_COMMAND_RATE",
        help=f"Commands a second for each player, or 0 for no limit.  [default: {Settings.command_rate}]",
    ),
    click.option(
        "--new-players",
        type=click.IntRange(0),
        envvar="SSS_NEW_PLAYERS",
        help=f"New players an hour from each address, or 0 for no limit.  [default: {Settings.new_players}]",
    ),
    click.option("--no-browser", is_flag=True, envvar="SSS_NO_BROWSER", help="Do not open the game."),
]


def server_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(OPTIONS):
        command = option(command)
    return command


@click.command()
@server_options
def play(**options: Any) -> None:
    """Serve the game and open it in a browser."""
    serve(dev=False, **options)


@click.command()
@server_options
def dev(**options: Any) -> None:
    """Serve the game, and reload each saved edit into open browsers."""
    serve(dev=True, **options)


def serve(content: Path, no_browser: bool, **options: Any) -> None:
    """Starts the server. All that can fail is tried before gunicorn starts, so that an error is one line."""
    from webapp.play.hosting.game_database import without_password
    from webapp.store.playtest.designer_key import TOKEN_MINUTES, designer_key, issue_token
    from webapp.web.served_content import announce, plays_a_publication

    try:
        given = {name: value for name, value in options.items() if value is not None}
        settings = Settings.from_given({"content": str(content.resolve()), **given})
        settings.check()
    except SettingsError as error:
        raise click.ClickException(str(error)) from error
    is_named = bool(settings.database)
    settings = replace(settings, database=database_url(content, settings.database))
    with opened(content, settings.database) as engine:
        if not plays_a_publication(settings, engine):
            load_or_exit(content)
        key = designer_key(engine)

    listener = _listen(settings)
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
    url = f"http://{address(host, listener.getsockname()[1])}{settings.root}/"
    click.echo(f"The game is at {url} (Ctrl+C stops it)\nThe studio is at {url}studio")
    if settings.database == os.environ.get("DATABASE_URL"):  # which may have been left over from another project
        click.echo(f"Saves go to {without_password(settings.database)}, as DATABASE_URL says")
    on_terminal = sys.stdout.isatty()  # a pipe or a file may be anybody's log
    flag = "" if content.resolve() == current_game().resolve() else f" --content {shlex.quote(str(content))}"
    flag = f" --database {shlex.quote(without_password(settings.database))}" if is_named else flag
    click.echo(f"The designer's key is {key}" if on_terminal else f"`sss key{flag}` prints the designer's key")
    first_page = url
    if settings.dev and (on_terminal or not no_browser):
        first_page = f"{url}studio/enter#{issue_token(engine)}"
        if no_browser:
            click.echo(f"This link lets one browser in without the key, within {TOKEN_MINUTES} minutes: {first_page}")
    announce(settings, engine, print_addresses(settings, listener.getsockname()[1]) or url)
    engine.dispose()
    if not no_browser:
        click.launch(first_page)
    if sys.platform == "win32":
        _run_without_gunicorn(settings, listener)
    else:
        _become_gunicorn(settings, listener)


def _listen(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        return socket.create_server((settings.host, settings.port), family=family)
    except (OSError, TypeError) as error:  # the latter for a name that cannot be encoded
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        message = f"cannot listen on {address(settings.host, settings.port)}: {cause}. Try another --port or --host."
        raise click.ClickException(message) from error


def _become_gunicorn(settings: Settings, listener: socket.socket) -> None:
    # A fresh interpreter, because gevent must patch the standard library before anything else uses it.
    listener.set_inheritable(True)
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])  # until it can take Ctrl+C without a traceback
    program = [sys.executable, "-P", "-m", "webapp.web.ops.launch", str(listener.fileno())]
    os.execve(sys.executable, program, os.environ | settings.as_environment())


def _run_without_gunicorn(settings: Settings, listener: socket.socket) -> None:
    """Serves with a thread for each connection. The port never closes, so a browser that is early only waits."""
    from werkzeug.serving import make_server

    from webapp.web.app import create_app
    from webapp.web.ops.logs import log_to_stderr

    log_to_stderr()
    app = create_app(settings, async_mode="threading")
    make_server(settings.host, settings.port, app, threaded=True, fd=listener.fileno()).serve_forever()
