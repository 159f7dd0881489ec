"""The Wereloaf's clues settle the culprit, whoever it is and whichever witnesses are lost."""

from copy import copy
from functools import cache

import pytest

from tests.support.player import Player, present
from tests.support.shipped import shipped
from webapp.game import commands
from webapp.game.engine import copy_of

SUSPECTS = {
    "mayor": "The Mayor",
    "innkeeper": "Barb",
    "tailor": "Hemmingway",
    "shopkeeper": "Mrs Haggle",
    "crier": "The Crier",
}
Testimony = dict[str, set[str]]  # by witness, those who could have done it if the witness is right


def choose(player: Player, text: str) -> list[str]:
    player.do(commands.Choose(list(player.scene.choices).index(text)))
    return player.read()


@cache
def cases() -> dict[str, Player]:
    """For each culprit, a player whose seed drew them and who has just taken the case."""
    found = {}
    for seed in range(30):
        player = Player(shipped(), seed)
        state = player.state
        state.stack, state.stage, state.map, state.node = [], None, "little-grumbling", "watch-house"
        state.flags |= {"starter-found"}
        player.do(commands.Enter())
        player.read()
        choose(player, "I'll take the case")
        (culprit,) = (suspect for suspect in SUSPECTS if f"{suspect}-crusty" in player.state.flags)
        found[culprit] = player
    return found


def fork(player: Player) -> Player:
    twin = copy(player)
    twin.state = copy_of(player.state)
    return twin


def meaning(statement: str) -> set[str]:
    named = {name for name in SUSPECTS.values() if name.lower() in statement.lower()}
    return set(SUSPECTS.values()) - named if "was not" in statement else named


def question_everyone(player: Player) -> Testimony:
    choose(player, "Question the suspects")
    heard = {}
    for witness in player.scene.choices:
        choose(player, witness)
        (statement,) = choose(player, "Who was it?")
        heard[witness] = meaning(statement)
    player.do(commands.Go("left"))
    return heard


def journal(player: Player) -> Testimony:
    """Opens it at the Watch House's desk."""
    choose(player, "Check my journal")
    quest = present(present(player.view.bag).journal).quests[present(player.scene.journal)]
    notes = (entry.partition(" says ") for entry in quest.entries)
    return {witness: meaning(statement) for witness, _, statement in notes if statement}


def accuse(player: Player, suspect: str) -> None:
    choose(player, "Name the Wereloaf")
    assert player.scene.journal == "wereloaf"
    choose(player, suspect)


def try_every_order(player: Player, culprit: str, left: set[str]) -> int:
    """The worst case: nobody was questioned before the wrong names. Tells how many evenings were tried."""
    sleuth = fork(player)
    heard = question_everyone(sleuth)
    assert heard.keys() == left
    assert journal(sleuth) == heard
    assert [suspect for suspect in left if {w for w in heard if suspect not in heard[w]} == {suspect}] == [culprit]

    evenings = 1
    for suspect in sorted(left):
        guesser = fork(player)
        accuse(guesser, suspect)
        if suspect == culprit:
            assert present(guesser.state.fight).enemy == "wereloaf"
        else:
            evenings += try_every_order(guesser, culprit, left - {suspect})
    return evenings


@pytest.mark.parametrize("culprit", SUSPECTS)
def test_after_any_wrong_names_just_one_suspect_would_be_the_only_liar(culprit: str) -> None:
    assert try_every_order(cases()[culprit], SUSPECTS[culprit], set(SUSPECTS.values())) == 1 + 4 + 12 + 24 + 24


def test_the_journal_keeps_what_a_lost_witness_said() -> None:
    player = fork(cases()["crier"])
    heard = question_everyone(player)
    accuse(player, "Barb")
    assert journal(player) == heard


@pytest.mark.parametrize(("wrong", "bonus"), [([], 60), (["Barb"], 0)])
def test_the_fight_can_be_tried_again_and_a_clean_case_pays_more(wrong: list[str], bonus: int) -> None:
    player = fork(cases()["tailor"])
    for suspect in [*wrong, "Hemmingway"]:
        accuse(player, suspect)
    player.lose()
    player.dismiss()
    player.do(commands.Enter())
    choose(player, "Wait for the moon")
    player.win()
    while player.state.stack:
        player.tap()
    assert "bunny-slipper" in player.state.hero.items
    assert "little-grumbling/watch-house" in player.state.done
    assert player.coins == shipped().enemies["wereloaf"].coins + bonus
