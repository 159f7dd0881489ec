"""sss translate"""

from pathlib import Path

import click

from webapp.catalog.translation.interface_texts import catalogue_for
from webapp.catalog.translation.po import TAG, TAG_HINT
from webapp.catalog.translation.tags import own_name, tag_of
from webapp.commands.options import content_option, load_or_exit, report
from webapp.studio.editing.translating import update_language


@click.command()
@click.argument("lang")
@content_option
@click.option("--interface", is_flag=True, help="Add the interface's texts, such as those of the menu.")
def translate(lang: str, content: Path, interface: bool) -> None:
    """Write or update languages/LANG.po, with the game's own texts."""
    if not TAG.fullmatch(lang):
        raise click.BadParameter(TAG_HINT, param_hint="LANG")
    catalog, tag = load_or_exit(content), tag_of(lang)
    if tag == catalog.languages.original:
        raise click.ClickException(f'The game is written in {own_name(tag)}. If not, set "language" in game.json.')
    try:
        path, messages = update_language(content, catalog, lang, interface)
    except OSError as error:
        raise click.ClickException(f"{error.filename} cannot be written: {error.strerror}") from error
    done, fuzzy = sum(message.playable for message in messages), sum(message.fuzzy for message in messages)
    click.echo(f"{path}: {done} translated, {fuzzy} fuzzy, {len(messages) - done - fuzzy} to do.")
    if not (interface or catalogue_for(tag)):
        click.echo(f"The interface does not come in {own_name(tag)}. Add --interface to translate it in this file too.")
    for message in messages:
        if message.plural and "{" not in message.text + message.strings["msgid_plural"]:
            click.echo(f"Kept the plural forms of {message.text!r}. It has no number, so players see the original.")
    report(content, load_or_exit(content).languages.faults(), err=True)
