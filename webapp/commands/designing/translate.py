"""sss translate"""

from pathlib import Path

import click

from webapp.catalog.translation.languages import own_name, tag_of
from webapp.catalog.translation.po import TAG, TAG_HINT
from webapp.commands.options import content_option, load_or_exit, report
from webapp.studio.editing.translating import update_language


@click.command()
@click.argument("lang")
@content_option
def translate(lang: str, content: Path) -> None:
    """Write or update languages/LANG.po, with every text that a player reads."""
    if not TAG.fullmatch(lang):
        raise click.BadParameter(TAG_HINT, param_hint="LANG")
    catalog, tag = load_or_exit(content), tag_of(lang)
    if tag == catalog.languages.original:
        raise click.ClickException(f'The game is written in {own_name(tag)}. If not, set "language" in game.json.')
    try:
        path, messages = update_language(content, catalog, lang)
    except OSError as error:
        raise click.ClickException(f"{error.filename} cannot be written: {error.strerror}") from error
    done, fuzzy = sum(message.playable for message in messages), sum(message.fuzzy for message in messages)
    click.echo(f"{path}: {done} translated, {fuzzy} fuzzy, {len(messages) - done - fuzzy} to do.")
    for message in messages:
        if message.plural:
            click.echo(f"Kept the plural forms of {message.text!r}. Players see the original until it has one form.")
    report(content, load_or_exit(content).languages.faults(), err=True)
