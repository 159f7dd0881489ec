"""sss new and sss schemas"""

import re
import shlex
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from webapp.catalog.editing.json_writer import rewrite_file
from webapp.catalog.game_id import generate_id
from webapp.catalog.loading.file_listing import GAME_FILE
from webapp.catalog.loading.source_files import read_json
from webapp.commands.options import content_argument
from webapp.folders import SHIPPED_CONTENT

STARTER = Path(__file__).parents[2] / "starter"
EXAMPLE = Path(__file__).parents[2] / "example"


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), metavar="DIR")
@click.option("--title", help="The game's name. Without it, you are asked, or else it is named after its folder.")
@click.option("--example", is_flag=True, help="Write The Morrow Light, the finished game that the cookbook quotes.")
def new(folder: Path, title: str | None, example: bool) -> None:
    """Write a small playable game to build on."""
    with _write_errors(folder):
        if folder.exists() and any(folder.iterdir()):
            raise click.ClickException(f"{folder} is not empty. Name a new folder, or an empty one.")
        if example and title is None:
            title = read_json(EXAMPLE, GAME_FILE).data["title"]
        title = _chosen_title(folder, title)
        for root, file in _example_files() if example else _starter_files():
            copy = folder / file.relative_to(root)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)  # without its permissions, since an installed package may be read-only
        _write_identity(folder, title)
        _set_up_completion(folder)
    click.echo(f"A new game is in {folder}. To play it, and see each edit as you save it:\n")
    click.echo(f"    sss dev --content {shlex.quote(folder.as_posix())}")


@click.command()
@content_argument
def schemas(folder: Path) -> None:
    """Write JSON Schemas, for completion in editors."""
    with _write_errors(folder):
        _set_up_completion(folder)
    click.echo(f"The schemas are in {folder / '.schemas'}. Open {folder} in VS Code to use them.")


def _starter_files() -> Iterator[tuple[Path, Path]]:
    """Yields the starter's own files, then the shipped art and sound that it uses, each with its root folder."""
    yield from ((STARTER, file) for file in STARTER.rglob("*") if file.suffix in (".json", ".svg"))
    for line in (STARTER / "borrowed.txt").read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            folder, *names = line.split()
            yield from ((SHIPPED_CONTENT, file) for name in names for file in SHIPPED_CONTENT.glob(f"{folder}{name}.*"))


def _example_files() -> Iterator[tuple[Path, Path]]:
    return ((EXAMPLE, file) for file in EXAMPLE.rglob("*") if file.is_file())


def _has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def _chosen_title(folder: Path, given: str | None) -> str:
    words = re.split(r"[\s_-]+", folder.resolve().name)
    usual = " ".join(word[:1].upper() + word[1:] for word in words).strip() or "My Game"
    if given is None and _has_terminal():
        given = click.prompt("What is the game called?", default=usual, prompt_suffix=" ")
    title = " ".join((given or "").split()) or usual
    return title.encode(errors="replace").decode()  # a name that is not UTF-8 could not be saved


def _write_identity(folder: Path, title: str) -> None:
    game = read_json(folder, GAME_FILE).data
    rewrite_file(folder / GAME_FILE, game | {"id": generate_id(folder), "title": title})


def _set_up_completion(folder: Path) -> None:
    from webapp.catalog.editing.editor_setup import (  # spares other commands loading apispec
        EditorSettingsError,
        set_up_completion,
    )

    try:
        set_up_completion(folder)
    except EditorSettingsError as error:
        click.echo(error, err=True)


@contextmanager
def _write_errors(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise click.ClickException(f"cannot write {error.filename or folder}: {error.strerror}") from error
