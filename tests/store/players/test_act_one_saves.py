"""Saves made when the story stopped at the Cabin. Never regenerate them: players hold saves just like them."""

from pathlib import Path

import msgspec
import pytest

from tests.support.player import Player
from tests.support.shipped import shipped
from webapp.game.state import State
from webapp.studio.bot import Bot

MOST_COMMANDS = 6000


def resumed(name: str) -> Player:
    player = Player(shipped())
    player.state = msgspec.json.decode((Path(__file__).parents[1] / f"format-1/{name}.json").read_bytes(), type=State)
    player.switch_to(shipped())
    return player


def play_on(player: Player, flag: str) -> list[str]:
    """Lets the bot play until the flag is set, and tells the maps in the order first seen."""
    bot, maps = Bot(shipped(), "reader", seed=1), []
    while flag not in player.state.flags:
        assert len(maps) < MOST_COMMANDS, f"going round in circles at {player.state.here}"
        maps.append(player.state.map)
        player.do(bot.next_command(player.state))
    return list(dict.fromkeys(maps))


def test_a_save_on_the_last_line_of_act_one_reads_on_into_act_two() -> None:
    player = resumed("act-one-cabin")
    last, following, *_ = player.read()
    assert last.startswith("End of Act One")
    assert following.startswith("Act Two")
    assert "lakeyrinth" in play_on(player, "lake-entered")


@pytest.mark.long
def test_a_save_at_the_bakerys_door_still_has_to_fetch_the_salt() -> None:
    player = resumed("act-one-bakery")
    assert player.line.startswith("Not you!")
    maps = play_on(player, "bakery-open")
    assert "lakeyrinth" in maps
    assert "bakery" not in maps


@pytest.mark.long
def test_the_bot_takes_a_save_from_the_end_of_act_one_to_the_credits() -> None:
    maps = play_on(resumed("act-one-cabin"), "the-end")
    assert maps.index("lakeyrinth") < maps.index("bakery") < maps.index("proving-grounds")
