"""Buying, selling and the seasons."""

from datetime import date
from typing import Any

import pytest

from tests.support.player import Player, reading, tale
from tests.support.worlds import item
from webapp.game.commands import Buy, Enter, Equip, Sell
from webapp.game.views import ShopView

ITEMS = {"axe": item("sword", price=9), "hat": item("hat", price=20), "key": item()}


def shopping(**keys: Any) -> Player:
    shop = {"name": "Stall", "stock": ["axe", "hat"], **keys}
    return reading([{"shop": "stall"}, "uncle: Bye."], coins=10, items=ITEMS, shops={"stall": shop})


def test_buying_swaps_coins_for_the_item_once() -> None:
    player = shopping()
    player.do(Buy("axe"))
    assert (player.coins, player.overlay(ShopView).owned) == (1, ("axe",))
    assert player.refusal(Buy("axe")) == "not-for-sale"


def test_a_shop_gives_no_credit_and_sells_only_its_stock() -> None:
    assert (shopping().refusal(Buy("hat")), shopping().refusal(Buy("key"))) == ("too-dear", "not-for-sale")


def test_selling_pays_half_rounded_down_once() -> None:
    player = shopping()
    player.do(Buy("axe"))
    assert [(offer.id, offer.price) for offer in player.overlay(ShopView).offers] == [("axe", 4)]
    player.do(Sell("axe"))
    assert (player.coins, player.refusal(Sell("axe"))) == (5, "not-for-sale")


def test_what_is_worn_or_has_no_price_cannot_be_sold() -> None:
    player = shopping()
    player.state.hero.items.append("key")
    player.do(Buy("axe"), Equip("axe"))
    assert player.refusal(Sell("axe")) == player.refusal(Sell("key")) == "not-for-sale"


def test_a_shop_may_decline_to_buy() -> None:
    player = shopping(buys=False)
    player.do(Buy("axe"))
    assert player.refusal(Sell("axe")) == "not-for-sale"


def test_leaving_a_shop_ends_trade_and_resumes_the_scene() -> None:
    player = shopping()
    player.tap()
    assert (player.line, player.refusal(Buy("axe"))) == ("Bye.", "not-now")


@pytest.mark.parametrize(("month", "stock"), [(1, ["axe", "hat"]), (3, ["axe"]), (11, ["axe"]), (12, ["axe", "hat"])])
def test_stock_turns_with_the_seasons_of_the_calendar(month: int, stock: list[str]) -> None:
    tailor = {"name": "Tailor", "stock": ["axe", {"item": "hat", "if": {"season": "winter"}}]}
    player = Player(tale([{"shop": "tailor"}], items=ITEMS, shops={"tailor": tailor}))
    player.walk("inn")
    player.do(Enter(date=date(2030, month, 15)))
    assert [ware.id for ware in player.overlay(ShopView).stock] == stock
    assert player.refusal(Buy("hat")) == ("too-dear" if "hat" in stock else "not-for-sale")
