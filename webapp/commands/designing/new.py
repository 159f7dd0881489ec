"""sss new and sss schemas"""

import shlex
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from webapp.catalog.game_id import generate_id
from webapp.catalog.loading.file_listing import GAME_FILE
from webapp.commands.options import content_argument
from webapp.folders import SHIPPED_CONTENT

STARTER = Path(__file__).parents[2] / "starter"


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), metavar="DIR")
def new(folder: Path) -> None:
    """Write a small playable game to build on."""
    with _write_errors(folder):
        if folder.exists() and any(folder.iterdir()):
            raise click.ClickException(f"{folder} is not empty. Name a new folder, or an empty one.")
        for root, file in _starter_files():
            copy = folder / file.relative_to(root)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)  # without its permissions, since an installed package may be read-only
        _write_id(folder)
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
    """Yields the starter's JSON files, then the shipped art and sound that it uses, each with its root folder."""
    yield from ((STARTER, file) for file in STARTER.rglob("*.json"))
    for line in (STARTER / "borrowed.txt").read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            folder, *names = line.split()
            yield from ((SHIPPED_CONTENT, file) for name in names for file in SHIPPED_CONTENT.glob(f"{folder}{name}.*"))


def _write_id(folder: Path) -> None:
    file = folder / GAME_FILE
    file.write_bytes(file.read_bytes().replace(b'"new-game"', f'"{generate_id(folder)}"'.encode(), 1))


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
