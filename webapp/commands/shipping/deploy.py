"""sss deploy"""

import os
import re
import sys
from pathlib import Path
from secrets import token_hex

import click

from webapp.catalog.game_id import ID_FILE, game_id, remember_id
from webapp.catalog.loading.file_listing import ENDINGS, GAME_FILE, TOP_FILES
from webapp.catalog.problems import ContentError
from webapp.catalog.snapshots import take_snapshot, unpack
from webapp.commands.options import content_option, load_or_exit
from webapp.folders import TESTED_VERSIONS
from webapp.web.settings import Settings, SettingsError

OWN_FOLDER = "sss-deploy"  # whose files are ours to replace, but for the password's
PASSWORD_FILE = "postgres.env"
DOMAIN = re.compile(r"([a-z\d]([a-z\d-]*[a-z\d])?\.)+[a-z][a-z\d-]*[a-z\d]", re.ASCII)


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), metavar="DIR")
@content_option
@click.option("--domain", metavar="NAME", help="Add Caddy, which serves the game over https at this name.")
@click.option("--postgres", is_flag=True, help="Add PostgreSQL and Redis, for several workers.")
@click.option("--force", is_flag=True, help="Replace the Dockerfile, compose.yaml and .dockerignore.")
def deploy(folder: Path, content: Path, domain: str | None, postgres: bool, force: bool) -> None:
    """Write what a container host needs into a game's folder.

    A DIR that is new or empty is first given a copy of the game that --content names.
    """
    if domain is not None and not DOMAIN.fullmatch(domain := domain.lower()):
        raise click.BadParameter("must be a name alone, such as game.example.org", param_hint="--domain")
    try:
        Settings().check()
        if not (folder / GAME_FILE).exists():
            _copy_game(content, folder)
        load_or_exit(folder)
        _write_recipes(folder, _recipes(folder, domain, postgres), force=force)
        _write_engine(folder / OWN_FOLDER)
        if postgres:
            _write_password(folder / OWN_FOLDER / PASSWORD_FILE)
    except (ContentError, OSError, SettingsError) as error:
        raise click.ClickException(str(error)) from error
    address = f"https://{domain}/" if domain else "http://localhost:8000/"
    click.echo(f"Packed this release into {folder / OWN_FOLDER}. In {folder}, on a machine with Docker:")
    click.echo(f"    docker compose up --build --detach    # serves {address}")
    click.echo("    docker compose exec game sss key      # prints the designer's key")


def _copy_game(game: Path, folder: Path) -> None:
    if folder.exists() and any(folder.iterdir()):
        raise click.ClickException(f"{folder} has no {GAME_FILE}. Name a game's folder, or a new one.")
    load_or_exit(game)
    unpack(take_snapshot(game).items(), folder)
    if game_id(folder) != game_id(game):
        (folder / ID_FILE).write_text(f"{game_id(game)}\n", encoding="utf-8")
    click.echo(f"Copied the game in {game} to {folder}")


def _recipes(folder: Path, domain: str | None, postgres: bool) -> dict[str, bytes]:
    from webapp.commands.shipping.rendering import render

    remember_id(folder, str(game_id(folder)))  # or a game without an id would be given another in the container
    return {
        "Dockerfile": render("Dockerfile", python=f"{sys.version_info.major}.{sys.version_info.minor}"),
        "compose.yaml": render("compose.yaml", game=game_id(folder), domain=domain, postgres=postgres),
        ".dockerignore": render("dockerignore", content=[*TOP_FILES, *ENDINGS]),
    }


def _write_recipes(folder: Path, recipes: dict[str, bytes], *, force: bool) -> None:
    """Writes the files that a designer may have or edit. One that differs is replaced only by force."""
    there = [name for name in recipes if os.path.lexists(folder / name)]
    differing = [
        name for name in there if not (folder / name).exists() or (folder / name).read_bytes() != recipes[name]
    ]
    if differing and not force and not (folder / OWN_FOLDER).is_dir():
        raise click.ClickException(f"{folder} has its own {' and '.join(differing)}, which only --force replaces")
    for name, body in recipes.items():
        if name in differing and not force:
            click.echo(f"Kept {folder / name}, which differs from what --force would write", err=True)
        elif name in differing or name not in there:
            (folder / name).unlink(missing_ok=True)  # a link's target is not ours
            (folder / name).write_bytes(body)
            click.echo(f"Wrote {folder / name}")


def _write_engine(folder: Path) -> None:
    from webapp.commands.shipping.engine_wheel import NAME, engine_wheel

    wheel, body = engine_wheel()
    for earlier in folder.glob(f"{NAME}-*.whl"):
        earlier.unlink()
    files = {
        wheel: body,
        "constraints.txt": TESTED_VERSIONS.read_bytes(),
        "requirements.txt": f"--constraint constraints.txt\n./{wheel}[cluster]\n".encode(),
        ".gitignore": f"{PASSWORD_FILE}\n".encode(),
    }
    unpack(files.items(), folder)


def _write_password(file: Path) -> None:
    """Makes the database's password once, since PostgreSQL keeps the first that it is given."""
    if not file.exists():
        file.touch(0o600)
        password = token_hex(24)
        file.write_bytes(f"POSTGRES_PASSWORD={password}\nPGPASSWORD={password}\n".encode())
        click.echo(f"Wrote {file}, which is secret")
