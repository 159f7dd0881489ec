"""Writes the types of the tavern's messages, and of each table game's, for `make types`."""

import sys
from functools import reduce
from operator import or_
from pathlib import Path

from webapp.game.tavern.registry import table_games
from webapp.play.tavern.messages import Spoke, TableReplay, TableTexts, TavernAnswer, TavernCommand, TavernStart
from webapp.web.typescript import module


def declarations() -> dict[str, str]:
    """Each file, by its path within the tavern's client."""
    shell = module({"TavernCommand": TavernCommand}, [TavernStart, TavernAnswer, TableTexts, TableReplay, Spoke])
    files = {"messages.ts": shell}
    for name, game in table_games().items():
        unions = {f"{name.title()}Move": reduce(or_, game.moves), f"{name.title()}Event": reduce(or_, game.events)}
        files[f"games/{name}/messages.ts"] = module(unions, [game.view])
    return files


if __name__ == "__main__":
    for file, text in declarations().items():
        path = Path(sys.argv[1], file)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
