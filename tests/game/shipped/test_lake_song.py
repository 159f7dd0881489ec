"""The Lakeyrinth's song can be walked from the words of the journal alone."""

import re

import pytest

from tests.support.player import Player
from tests.support.shipped import shipped
from webapp.game.events import Balked
from webapp.studio.jumping.start import JumpStart, state_after


def buoys_named(text: str) -> list[str]:
    buoys = {node.name: node_id for node_id, node in shipped().maps["lakeyrinth"].nodes.items() if node.sound}
    return [buoys[word] for word in re.findall(r"\w+", text) if word in buoys]


def song() -> list[str]:
    """The three pieces, in the order in which the journal lists them."""
    pieces = [buoys_named(entry.text) for entry in shipped().quests["lake-song"].entries]
    return [buoy for piece in pieces if len(piece) == 2 for buoy in piece]


@pytest.fixture
def player() -> Player:
    player = Player(shipped())
    player.state = state_after(
        shipped(), JumpStart("lakeyrinth", "buoy-4", done=("lakeyrinth/steps",), coins=9, story=False)
    )
    player.state.visited |= {f"lakeyrinth/{node}" for node in ("steps", *song())}
    return player


def test_the_journals_pieces_open_the_sluice_even_after_a_false_start(player: Player) -> None:
    player.walk("buoy-2", *song())
    assert player.state.opened == {"lakeyrinth/sluice"}


def test_the_journal_sums_up_the_same_song() -> None:
    assert song() in [buoys_named(entry.text) for entry in shipped().quests["lake-song"].entries]


def test_a_wrong_tune_gets_a_remark_and_costs_nothing(player: Player) -> None:
    player.walk(*song()[:-1], "sluice")
    assert player.saw(Balked)
    assert (player.state.opened, player.coins, player.state.stack) == (set(), 9, [])


def test_the_song_backwards_finds_the_bell(player: Player) -> None:
    player.walk(*reversed(song()))
    (secret,) = player.state.opened
    assert shipped().maps["lakeyrinth"].nodes[secret.split("/")[1]].scene == "sunken-bell"
