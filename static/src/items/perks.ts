/** The choice of a perk, and the list of those that the hero has. */

import { text } from "../core/content";
import { type Child, el, gearIcon } from "../core/dom";
import { styled } from "../core/markup";
import type { PerkChoiceView, PerkView } from "../core/messages";
import type { Send } from "../core/screen";
import { action, type Panel } from "../overlays/panel";

export function perkCard({ art, name, about }: PerkView, deed?: Child): HTMLElement {
  return el(
    "div",
    "card perk",
    el("div", "well", gearIcon(art)),
    el("div", "about", el("h3", "", name), el("small", "", text("perk")), el("p", "", styled(about))),
    el("div", "deeds", deed),
  );
}

export function showPerkChoice(panel: Panel, { level, perks }: PerkChoiceView, send: Send): void {
  const cards = perks.map((perk) => {
    const take = action("gold", text("prize.take"), () => send({ type: "perk", perk: perk.id }));
    return perkCard(perk, Object.assign(take, { ariaLabel: `${text("prize.take")} ${perk.name}` }));
  });
  // Opening it anew keeps a second tap off the next choice, when several are owed.
  panel.close();
  const about = el("p", "aside", text("perk.about", { level }));
  panel.show("perk", text("perk.choose"), about, el("div", "cards scrolls", ...cards));
}
