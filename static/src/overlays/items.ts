/** Items as the bag, the shops and loot all show them. */

import { text } from "../core/content";
import { button, type Child, el, gearIcon, icon } from "../core/dom";
import { plain, styled } from "../core/markup";
import type { HeroView, ItemView, Look } from "../core/messages";
import type { Send } from "../core/screen";
import { coinCount } from "../hud/coins";
import { elementIcon, elementRule } from "../items/elements";
import { loadPuppet } from "../puppets/puppet";
import { ATTACKS } from "../stage/attack-buttons";
import { action, keyed } from "./panel";

const wornInstead = (item: ItemView, hero: HeroView) => (item.slot ? hero.worn[item.slot] : undefined);

export const isWorn = (item: ItemView, hero: HeroView) => wornInstead(item, hero)?.id === item.id;

export function stat(art: string, label: string, value: number, before: number): HTMLElement {
  const change = value - before;
  const trend = change ? el("b", change > 0 ? "better" : "worse", change > 0 ? `+${change}` : String(change)) : null;
  return el("li", "", icon(art), `${label} ${value}`, trend);
}

/** An item, compared with the one worn in its slot. */
export function itemCard(item: ItemView, hero: HeroView, ...actions: Array<HTMLElement | undefined>): HTMLElement {
  const worn = wornInstead(item, hero);
  const rival = worn?.id === item.id ? undefined : worn;
  const guards = ATTACKS.filter((attack) => item.mitigation?.[attack] || worn?.mitigation?.[attack]).map((attack) =>
    stat(
      "armour",
      text("item.guard", { attack: text(attack) }),
      item.mitigation?.[attack] ?? 0,
      worn?.mitigation?.[attack] ?? 0,
    ),
  );
  const gained = (item.health ?? 0) - (item.slot === "snack" ? 0 : (worn?.health ?? 0));
  const facts = el(
    "ul",
    "facts",
    item.slot && item.power != null && stat(item.slot, text("item.power"), item.power, worn?.power ?? 0),
    ...guards,
    !!item.health && stat("heart", text("level-up.health"), hero.health + gained, hero.health),
    item.element &&
      el(
        "li",
        "",
        elementIcon(item.element, false),
        elementRule(item.element, item.slot === "sorcery" ? "spell" : "infused"),
      ),
    ...(item.effects ?? []).map((effect) => el("li", "", icon("sparkle"), styled(effect))),
    item.slot === "snack" && el("li", "", icon("snack"), text("snack.about")),
    ...(rival?.effects ?? []).map((effect) =>
      el("li", "lost", icon("close"), text("item.loses", { effect: plain(effect) })),
    ),
    (item.level ?? 1) > hero.level && el("li", "lost", icon("lock"), text("item.needs", { level: item.level ?? 1 })),
  );
  const loose = item.count === undefined ? "item.keepsake" : "item.supplies";
  const kind = rival ? text("item.replaces", { name: rival.name }) : text(item.slot ?? loose);
  return itemFrame(item, kind, [el("p", "", styled(item.about)), facts], ...actions);
}

/** A card with an item's picture and name. */
export function itemFrame(item: ItemView, kind: string, details: Child[], ...actions: Child[]): HTMLElement {
  return el(
    "div",
    "card",
    el("div", `well ${item.slot ?? ""}`, gearIcon(item.art, item.slot), upgradeMarks(item), countMark(item)),
    el("div", "about", el("h3", "", item.name), el("small", "", kind), ...details),
    el("div", "deeds", ...actions),
  );
}

/** What the smith has done to an item, for the corner of its picture. */
function upgradeMarks({ improved, element, slot }: ItemView): Child {
  const infusion = slot !== "sorcery" && element && elementIcon(element);
  return Boolean(improved || infusion) && el("span", "upgrades", !!improved && el("b", "", `+${improved}`), infusion);
}

/** How many pieces of a stack there are, for the corner of its picture. */
const countMark = ({ count }: ItemView): Child =>
  !!count && Object.assign(el("b", "pieces", `×${count}`), { dir: "ltr" });

export function equipButton(item: ItemView, hero: HeroView, send: Send): HTMLElement | undefined {
  if (!item.slot || (item.level ?? 1) > hero.level) return;
  const snack = item.slot === "snack";
  if (isWorn(item, hero)) return el("b", "chip", icon("tick"), text(snack ? "snack.packed" : "item.worn"));
  return keyed(
    "deed",
    action("green", text(snack ? "snack.pack" : "item.equip"), () => send({ type: "equip", item: item.id })),
  );
}

export function itemTiles(
  items: ItemView[],
  chosen: ItemView | undefined,
  markOf: (item: ItemView) => string | false,
  choose: (item: ItemView) => void,
  priced = true,
): HTMLElement {
  const tiles = items.map((item) => {
    const mark = markOf(item);
    const tag = mark ? icon("tick", mark) : priced && item.price != null && coinCount(item.price);
    const art = Object.assign(gearIcon(item.art, item.slot), { alt: item.name });
    const tile = button(
      `tile well ${item.slot ?? ""}`,
      () => choose(item),
      art,
      upgradeMarks(item),
      countMark(item),
      tag,
    );
    return Object.assign(keyed(item.id, tile), { ariaPressed: String(item === chosen) });
  });
  return el("div", "tiles scrolls", ...tiles);
}

/** The hero, trying an item on. */
export async function heroPreview(look: Look, item?: ItemView): Promise<HTMLElement> {
  const gear = item?.slot && item.slot !== "snack" ? { ...look.gear, [item.slot]: item.art } : look.gear;
  const puppet = await loadPuppet({ ...look, gear });
  puppet.setAlive(true);
  return el("div", "fitting", puppet.element);
}
