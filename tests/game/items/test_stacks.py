"""Items that stack: given, taken, traded and eaten by the piece."""

from tests.support.player import Player, fighting, present, reading, tale, wearing
from tests.support.worlds import enemy, item
from webapp.game.commands import Buy, BuyBack, Enter, Sell
from webapp.game.views.build import view_after
from webapp.game.views.types import LootView, ShopView

FLASK = {"flask": item(stacks=True, price=4)}


def in_bag(player: Player, name: str = "flask") -> int | None:
    held = present(player.view.bag).items.get(name)
    return held.count if held else 0


def at_stall(*steps: object, stock: tuple[str, ...] = ("flask",)) -> Player:
    stall = {"stall": {"name": "Stall", "stock": list(stock)}}
    player = reading([*steps, {"shop": "stall"}], coins=20, items=FLASK, shops=stall)
    for _ in steps:
        player.tap()
    return player


def test_a_card_shows_how_many_were_gained_and_the_bag_how_many_are_held() -> None:
    player = reading([{"give": {"flask": 3, "key": 1}, "once": False}], items=FLASK | {"key": item()})
    assert [(each.id, each.count) for each in player.overlay(LootView).items] == [("flask", 3), ("key", None)]
    player.tap()
    before, shown = player.state, player.view
    player.do(Enter())
    assert [(each.id, each.count) for each in player.overlay(LootView).items] == [("flask", 3)]
    assert in_bag(player) == 6
    assert view_after(player.content, player.state, before, shown) == player.view


def test_a_stack_stops_at_ninety_nine_and_at_none() -> None:
    player = reading(
        [
            {"give": {"flask": 98}},
            {"give": {"flask": 5}},
            "hero: Full.",
            {"take": "flask"},
            "hero: Sip.",
            {"take": {"flask": 99}},
        ],
        items=FLASK,
    )
    player.tap()
    assert player.overlay(LootView).items[0].count == 1
    counts = []
    for _ in range(3):
        player.tap()
        counts.append(in_bag(player))
    assert counts == [99, 98, 0]


def test_a_shop_trades_by_the_piece() -> None:
    player = at_stall()
    player.do(Buy("flask"), Buy("flask"), Buy("flask"), Sell("flask"))
    shop = player.overlay(ShopView)
    assert (shop.owned, shop.stock[0].count, shop.offers[0].count, shop.sold[0].count) == ((), 2, 2, 1)
    assert player.coins == 20 - 3 * 4 + 2


def test_only_what_was_sold_can_be_bought_back() -> None:
    player = at_stall({"give": {"flask": 3}}, stock=())
    player.do(Sell("flask"), Sell("flask"), BuyBack("flask"), BuyBack("flask"))
    assert player.refusal(BuyBack("flask")) == "not-for-sale"
    assert (in_bag(player), player.coins) == (3, 20)


def test_a_full_stack_cannot_be_added_to() -> None:
    player = at_stall({"give": {"flask": 99}})
    assert player.overlay(ShopView).owned == ("flask",)
    assert player.refusal(Buy("flask")) == "not-for-sale"


def test_a_fight_eats_one_snack_and_a_drop_adds_to_its_stack() -> None:
    added = wearing(pie=item("snack", stacks=True, health=1), flask=FLASK["flask"])
    player = fighting(enemy(drops="flask"), **added)
    player.state.hero.set_count("pie", 3)
    player.triumph()
    assert (in_bag(player, "pie"), in_bag(player), player.view.hero.worn.get("snack")) == (2, 2, None)


def test_an_item_that_no_longer_stacks_is_held_once() -> None:
    player = reading([{"give": {"flask": 3}}], items=FLASK)
    player.switch_to(tale([{"take": "flask"}], items={"flask": item()}))
    assert player.state.hero.count("flask") == 1


def test_a_gift_is_not_given_again_when_its_amount_is_edited() -> None:
    player = reading([{"give": "flask"}], items=FLASK)
    player.tap()
    for amount in 3, 5:
        player.switch_to(tale([{"give": {"flask": amount}}], items=FLASK))
        player.do(Enter())
    assert in_bag(player) == 1
