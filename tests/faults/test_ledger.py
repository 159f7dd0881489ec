"""The drills' audit can fail."""

import pytest

from tests.faults.ledger import Ledger
from tests.play.games import write_skirmish
from webapp.catalog.loading.loader import load_catalog
from webapp.game.commands import Pick, Sign
from webapp.game.engine import new_game
from webapp.store.players.saves import Save

SIGN, SWORD, SHIELD = Sign("Pip"), Pick("sword"), Pick("shield")


@pytest.fixture(scope="module")
def audit(tmp_path_factory):
    content = load_catalog(write_skirmish(tmp_path_factory.mktemp("content"))).content

    def fault_in(*applied, version=None, pending=None):
        """The player was answered for a signature, a Sword and a Shield."""
        ledger = Ledger(content, state := new_game(content, 1))
        ledger.commands, ledger.pending = [SIGN, SWORD, SHIELD], pending
        for command in applied:
            state = ledger.after(state, command)[0]
        return ledger.fault_in(Save(version or 1 + len(applied), state))

    return fault_in


def test_an_unanswered_command_may_have_counted_once_or_not_at_all(audit):
    assert audit(SIGN, SWORD, SHIELD, pending=SWORD) is None
    assert audit(SIGN, SWORD, SHIELD, SWORD, pending=SWORD) is None
    assert audit(SIGN, SWORD, SHIELD, SWORD, SWORD, pending=SWORD)


def test_a_lost_command_is_found_even_under_the_right_version(audit):
    assert "version 3 is stored" in audit(SIGN, SWORD)
    assert "add up to" in audit(SIGN, SWORD, version=4)


def test_a_doubled_command_is_found_even_under_the_right_version(audit):
    assert "version 5 is stored" in audit(SIGN, SWORD, SHIELD, SHIELD)
    assert "add up to" in audit(SIGN, SWORD, SHIELD, SHIELD, version=4)
