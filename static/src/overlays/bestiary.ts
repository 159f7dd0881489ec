/** What has been seen of each enemy. */

import { text } from "../core/content";
import { el, icon } from "../core/dom";
import type { BagView, BeastView } from "../core/messages";
import { portrait } from "../hud/portrait";
import { ATTACKS } from "../stage/attack-buttons";

async function entry(beast: BeastView): Promise<HTMLElement> {
  const habits = ATTACKS.map((attack) => {
    const count = beast.seen[attack];
    const bar = el("li", attack, icon(attack, text("bestiary.seen", { attack: text(attack), count })), String(count));
    bar.style.flexGrow = String(count);
    return bar;
  });
  const facts = el(
    "ul",
    "facts",
    el("li", "", icon("heart", text("level-up.health")), String(beast.health)),
    el("li", "", icon("star"), text("bestiary.beaten", { count: beast.beaten })),
    beast.element && el("li", "", icon(beast.element), text(beast.element)),
    beast.quirk && el("li", "", icon("eye"), beast.quirk),
  );
  const notes = el(
    "div",
    "about",
    el("h3", "", beast.name),
    el("p", "", beast.about),
    el("ul", "habits", ...habits),
    facts,
  );
  return el("div", "card beast foe", await portrait(beast.look, beast.level), notes);
}

export async function bestiary({ bestiary: met, unmet }: BagView): Promise<HTMLElement> {
  const entries = await Promise.all(Object.values(met).reverse().map(entry));
  const rest = unmet > 0 && el("p", "aside", text("bestiary.unmet", { count: unmet }));
  return Object.assign(el("div", "bestiary scrolls", ...entries, rest), { tabIndex: 0 });
}
