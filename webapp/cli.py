"""The `sss` command."""

import click

from webapp.commands.designing.autoplay import autoplay
from webapp.commands.designing.balance import balance
from webapp.commands.designing.check import check
from webapp.commands.designing.new import new, schemas
from webapp.commands.designing.rename import rename
from webapp.commands.designing.tavern import tavern
from webapp.commands.designing.tidy import tidy
from webapp.commands.designing.translate import translate
from webapp.commands.hosting.backups import backup, restore
from webapp.commands.hosting.key import key
from webapp.commands.hosting.players import players
from webapp.commands.hosting.publish import publish
from webapp.commands.hosting.serve import dev, play
from webapp.commands.shipping.deploy import deploy
from webapp.commands.shipping.embed import embed


@click.group()
def sss() -> None:
    """Swords, Shields & Sorcery."""


SERVING = (play, dev, key, publish, players, backup, restore, deploy, embed)
DESIGNING = (check, autoplay, balance, tavern, new, schemas, rename, tidy, translate)

for command in (*SERVING, *DESIGNING):
    sss.add_command(command)

if __name__ == "__main__":
    sss()
