"""sss embed"""

from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import click

from webapp.catalog.theme.palette import palette_of
from webapp.commands.options import content_argument, load_or_exit
from webapp.commands.shipping.server_url import secure_url


@click.command()
@content_argument
@click.option("--url", required=True, metavar="URL", callback=secure_url, help="Where the game is served.")
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), default="embed.zip", show_default=True)
@click.option("--force", is_flag=True, help="Replace the zip if it exists.")
def embed(folder: Path, url: str, output: Path, force: bool) -> None:
    """Write a zip that shows the running game, for a site such as itch.io."""
    from webapp.commands.shipping.rendering import render

    catalog = load_or_exit(folder)
    page = render(
        "index.html",
        url=f"{url}/",
        title=catalog.text["title"],
        language=catalog.languages.original,
        background=palette_of(catalog.content.game.theme).outline,
    )
    try:
        with ZipFile(output, "w" if force else "x", ZIP_DEFLATED) as archive:
            archive.writestr("index.html", page)
    except FileExistsError as error:
        raise click.ClickException(f"{output} exists; --force replaces it") from error
    except OSError as error:
        raise click.ClickException(f"cannot write {output}: {error.strerror}") from error
    click.echo(f"Wrote {output}. The server must name every site round the frame. For itch.io, give it")
    click.echo("    SSS_EMBED_SITES=https://YOUR-NAME.itch.io,https://*.itch.zone")
