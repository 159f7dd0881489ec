/** The front of a shop: the keeper with their greeting, and the hero with their purse. */

import { el } from "../core/dom";
import { styled } from "../core/markup";
import type { HeroView, ItemView, ShopView } from "../core/messages";
import { coinCount } from "../hud/coins";
import { heroPreview } from "../overlays/items";
import { loadPuppet } from "../puppets/puppet";

export async function shopFront(
  { greeting, keeper }: Pick<ShopView, "greeting" | "keeper">,
  hero: HeroView,
  tryingOn?: ItemView,
): Promise<HTMLElement> {
  const [customer, puppet] = await Promise.all([heroPreview(hero.look, tryingOn), keeper && loadPuppet(keeper.look)]);
  puppet?.setAlive(true);
  puppet?.turn("left");
  return el(
    "div",
    "shop-front",
    greeting && el("p", "shop-greeting", keeper && el("b", "", keeper.name), styled(greeting)),
    customer,
    coinCount(hero.coins),
    puppet && el("div", "fitting keeper", puppet.element),
  );
}
