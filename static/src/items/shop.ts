/** The shop dialog: buying, selling and buying back. */

import { text } from "../core/content";
import { el, icon } from "../core/dom";
import type { HeroView, ItemView, ShopView } from "../core/messages";
import type { Send } from "../core/screen";
import { coinCount } from "../hud/coins";
import { equipButton, itemCard, itemTiles } from "../overlays/items";
import { action, keyed, type Panel, tabs } from "../overlays/panel";
import { playSound } from "../sound";
import { shopFront } from "./shop-front";

export class Shop {
  private tab: "buy" | "sell" | "buy-back" = "buy";
  private chosen?: string;

  constructor(
    private readonly panel: Panel,
    private readonly send: Send,
  ) {}

  async show(shop: ShopView, hero: HeroView): Promise<void> {
    const { sold = [] } = shop;
    if (!this.panel.isOpen || !shop.buys) this.tab = "buy";
    const buying = this.tab === "buy";
    // A count on a ware would read as the size of a bundle, so how many the hero has is said beside the price.
    const wares = shop.stock.map((item) => (item.count ? { ...item, count: 0 } : item));
    const items = { buy: wares, sell: shop.offers, "buy-back": sold }[this.tab];
    // After a trade nothing is chosen, so that a second press cannot trade the next item.
    const chosen = items.find((item) => item.id === this.chosen) ?? (buying ? items[0] : undefined);
    const owned = (item: ItemView) => buying && shop.owned.includes(item.id);
    const look = (tab: Shop["tab"], item?: ItemView) => {
      this.tab = tab;
      this.chosen = item?.id;
      playSound("tap");
      this.show(shop, hero);
    };

    const control = chosen && (owned(chosen) ? this.ownedAction(chosen, hero) : this.tradeButton(chosen, hero));
    const count = buying ? shop.stock.find(({ id }) => id === chosen?.id)?.count : null;
    const held = count == null ? undefined : el("span", "held", icon("bag"), text("shop.held", { count }));
    const hint = items.length ? "bag.hint" : this.tab === "buy-back" ? "shop.nothing-sold" : "shop.nothing";
    const counter = el(
      "div",
      "counter",
      await shopFront(shop, hero, chosen),
      itemTiles(
        items,
        chosen,
        (item) => owned(item) && text("shop.owned"),
        (item) => look(this.tab, item),
      ),
      chosen ? itemCard(chosen, hero, held, control) : el("p", "card aside", text(hint)),
    );
    const labels = { buy: text("shop.buy"), sell: text("shop.sell"), "buy-back": text("shop.buy-back") };
    const sides = shop.buys && tabs(labels, this.tab, look);
    this.panel.show("shop", shop.name, this.panel.closeButton(), sides, counter);
  }

  private ownedAction(item: ItemView, hero: HeroView): HTMLElement {
    return equipButton(item, hero, this.send) ?? el("b", "chip", text("shop.owned"));
  }

  private tradeButton(item: ItemView, hero: HeroView): HTMLElement {
    const price = item.price ?? 0;
    const press = () => this.send({ type: this.tab, item: item.id });
    const control = keyed("deed", action("gold", text(`shop.${this.tab}`), press, coinCount(price)));
    return Object.assign(control, { disabled: this.tab !== "sell" && price > hero.coins });
  }
}
