"""sss publish"""

from pathlib import Path
from tempfile import TemporaryDirectory

import click
from click.core import ParameterSource

from webapp.catalog.game_id import game_id
from webapp.catalog.problems import ContentError
from webapp.catalog.review.files import strays
from webapp.catalog.snapshots import take_snapshot, unpack
from webapp.commands.check_progress import check_with_progress
from webapp.commands.hosting.database import database_option, opened
from webapp.commands.options import FOLDER, content_option, report
from webapp.commands.shipping.server_url import secure_url
from webapp.folders import SHIPPED_CONTENT

REFUSAL = "nothing was published, because of the problems above"


@click.command()
@click.argument("folder", type=FOLDER, required=False, metavar="[DIR]")
@content_option
@database_option
@click.option("--to", "url", metavar="URL", callback=secure_url, help="Send it to the server at this address.")
@click.option("-m", "--message", default="", help="What changed, for reports.")
@click.option("--list", "listing", is_flag=True, help="List the publications.")
@click.option("--back", type=click.IntRange(1, 2**31 - 1), metavar="N", help="Publish publication N again.")
@click.option("--withdraw", is_flag=True, help="Have servers play their own folders again.")
def publish(
    folder: Path | None,
    content: Path,
    *,
    database: str | None,
    url: str | None,
    message: str,
    listing: bool,
    back: int | None,
    withdraw: bool,
) -> None:
    """Check a content folder, and put a snapshot of it live on `sss play`.

    With --to, the server's key is taken from SSS_KEY or stdin, or else asked for.
    """
    from webapp.play.hosting.game_database import without_password
    from webapp.play.hosting.published_content import describe, folder_key
    from webapp.play.hosting.publishing import publish_if_changed
    from webapp.play.hosting.rollback import roll_back
    from webapp.store.playtest.publications import LONGEST_MESSAGE, Publications

    if sum(map(bool, (message or url, listing, back, withdraw))) > 1:
        raise click.UsageError("--list, --back and --withdraw each go alone, with no message or --to")
    if len(message) > LONGEST_MESSAGE or not message.isprintable():
        raise click.UsageError(f"the message must be one line of at most {LONGEST_MESSAGE} characters")
    folder = folder or content
    if url:
        _publish_to(url, folder, message)
        return
    game = game_id(folder)
    # What is refused must not claim a database, so the check comes first.
    snapshot = None if listing or back or withdraw else _checked_snapshot(folder)
    if game_id(folder) != game:
        raise click.ClickException("nothing was published, because the id in game.json changed meanwhile")
    # With no game of your own in sight, --list, --back and --withdraw mean the named database's.
    with opened(folder, database, any_game=not snapshot and folder == SHIPPED_CONTENT) as engine:
        publications = Publications(engine)
        if listing:
            live = publications.playing().values()
            lines = [("live: " if each.id in live else "      ") + describe(each) for each in publications.all()]
            click.echo("\n".join(lines) or "Nothing has been published.")
        elif withdraw and not publications.playing():
            click.echo(f"Nothing was withdrawn, since no publication is live in {without_password(engine.url)}.")
            click.echo("If you meant another game, give its folder.")
        elif withdraw:
            publications.withdraw()
            click.echo("Servers play their own folders again.")
        else:
            if snapshot:
                outcome = publish_if_changed(publications, folder_key(folder), message, *snapshot)
            elif old := publications.all(back):
                try:
                    outcome = roll_back(publications, old[0])
                except ContentError as error:
                    raise click.ClickException(f"publication {back} no longer loads: {error}") from error
            else:
                raise click.ClickException(f"there is no publication {back}; --list shows those that there are")
            if not outcome.is_new:
                click.echo(f"Nothing has changed since {describe(outcome.publication)}, so no new one was made.")
                return
            click.echo(f"Made {describe(outcome.publication)}.")
            click.echo(f"Any `sss play` that is running on {without_password(engine.url)} takes it up now.")


def _publish_to(url: str, folder: Path, message: str) -> None:
    from webapp.commands.shipping.remote_server import RemoteServer, read_key
    from webapp.commands.shipping.uploading import Uploader

    if click.get_current_context().get_parameter_source("database") is ParameterSource.COMMANDLINE:
        raise click.UsageError("give either --to or --database")
    uploader = Uploader(RemoteServer(url, read_key()), folder)
    _, files = _checked_snapshot(folder)
    uploader.publish(files, message)


def _checked_snapshot(folder: Path) -> tuple[str, dict[str, bytes]]:
    """Returns the content's hash and files. A copy is checked, so that an edit saved meanwhile cannot slip in."""
    try:
        files = take_snapshot(folder)
    except ContentError as error:
        report(folder, error.problems)
        raise click.ClickException(REFUSAL) from error
    with TemporaryDirectory() as copy:
        content, found = check_with_progress(unpack(files.items(), Path(copy)))
    report(folder, sorted({*found.warnings, *strays(folder)}), err=True, prefix="warning: ")
    report(folder, found.faults)
    if found.faults or content is None:
        raise click.ClickException(REFUSAL)
    return content.hash, files
