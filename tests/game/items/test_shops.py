"""Buying, selling and the seasons."""

from datetime import date
from typing import Any

import pytest
from msgspec.structs import replace

from tests.support.player import Player, reading, tale
from tests.support.worlds import item
from webapp.game.commands import Buy, BuyBack, Enter, Equip, Sell
from webapp.game.views.types import ShopView
from webapp.play.saves.save_files import read_file, write_file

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


def having_sold_the_axe(**keys: Any) -> Player:
    player = shopping(**keys)
    player.state.hero.items.append("axe")
    player.do(Sell("axe"))
    return player


def on_the_shelf(player: Player) -> list[tuple[str, int | None]]:
    return [(ware.id, ware.price) for ware in player.overlay(ShopView).sold]


def test_what_was_sold_is_bought_back_once_for_what_it_fetched() -> None:
    player = having_sold_the_axe(stock=["hat"])
    assert (on_the_shelf(player), player.refusal(BuyBack("hat"))) == ([("axe", 4)], "not-for-sale")
    player.do(BuyBack("axe"))
    assert (player.coins, "axe" in player.state.hero.items, player.state.sold) == (10, True, {})
    assert player.refusal(BuyBack("axe")) == "not-for-sale"


def test_a_shop_that_stocks_what_was_sold_asks_no_more_for_it_and_gives_no_credit() -> None:
    player = having_sold_the_axe()
    player.state.hero.coins = 3
    assert player.refusal(BuyBack("axe")) == "too-dear"
    player.state.hero.coins = 4
    player.do(Buy("axe"))
    assert (player.coins, on_the_shelf(player)) == (0, [])


def test_what_was_sold_waits_through_a_save_file_a_deletion_and_a_rename() -> None:
    player = having_sold_the_axe(stock=["hat"])
    content, others = player.content, {name: ware for name, ware in player.content.items.items() if name != "axe"}
    loaded = read_file(content, write_file(player.state))
    assert not isinstance(loaded, str)
    player.state = loaded
    player.switch_to(replace(content, hash="deleted", items=others))
    assert (on_the_shelf(player), player.refusal(BuyBack("axe"))) == ([], "not-for-sale")
    items = others | {"chopper": replace(content.items["axe"], price=900)}
    player.switch_to(replace(content, hash="renamed", items=items, aliases={"item": {"axe": "chopper"}}))
    assert on_the_shelf(player) == [("chopper", 4)]
    assert read_file(content, write_file(replace(loaded, sold={"axe": -1}))) == "save-numbers"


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
