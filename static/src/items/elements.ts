/** Names and draws the game's elements, and says which beats which. */

import { gameElements, language, text } from "../core/content";
import { el, icon } from "../core/dom";
import type { ElementDefinition } from "../core/messages";

/** The elements that the interface has names and pictures for, with the impact of each. */
const USUAL = { water: "splash", fire: "flame", air: "whirl", earth: "spikes" } as const;

const isUsual = (id: string): id is keyof typeof USUAL => Object.hasOwn(USUAL, id);

export const elementIds = () => gameElements().map(([id]) => id);

/** An element with its blanks filled in. An old replay may name one that the game no longer has. */
export function elementOf(id: string): ElementDefinition & { name: string; icon: string } {
  const own = gameElements().find(([other]) => other === id)?.[1];
  const usual = isUsual(id) ? { name: text(id), icon: id, impact: USUAL[id] } : { name: id, icon: "sparkle" };
  return { ...usual, ...own };
}

function onDisc(picture: HTMLElement, id: string): HTMLElement {
  const { colour } = elementOf(id);
  if (colour) Object.assign(picture.style, { background: colour, borderRadius: "50%" });
  return picture;
}

/** An element's icon, with its name for a screen reader unless the words beside it say so. */
export function elementIcon(id: string, named = true): HTMLElement {
  const element = elementOf(id);
  return onDisc(icon(element.icon, named ? element.name : ""), id);
}

export function spiritOf(id: string): { name: string; icon: string } {
  const element = elementOf(id);
  const usualName = isUsual(id) && element.name === text(id);
  return {
    name: usualName ? text(`spirit.${id}`) : text("spirit.of", { element: element.name }),
    icon: isUsual(id) && element.icon === id ? `spirit-${id}` : element.icon,
  };
}

export function spiritIcon(id: string): HTMLElement {
  const spirit = spiritOf(id);
  return onDisc(icon(spirit.icon, spirit.name), id);
}

const beatenBy = (id: string) => elementOf(id).beats ?? [];

/** What the element does: in a spell, in an infused sword or shield, or in a creature. */
export function elementRule(id: string, holder: "spell" | "infused" | "spirit"): string {
  const list = (ids: string[]) => new Intl.ListFormat([language(), "en"]).format(ids.map((it) => elementOf(it).name));
  const feared = elementIds().filter((other) => beatenBy(other).includes(id) && !beatenBy(id).includes(other));
  const names = { element: elementOf(id).name, beats: list(beatenBy(id)), fears: list(feared) };
  if (names.beats && (names.fears || holder === "infused")) return text(`element.${holder}`, names);
  if (names.beats) return text("fight.verdict", { winner: names.element, loser: names.beats });
  if (names.fears && holder !== "infused") return text("fight.verdict", { winner: names.fears, loser: names.element });
  return names.element;
}

/** The elements in rows, each pointing at one that it beats. A ring, such as the usual four, takes one row. */
export function elementRing(): HTMLElement {
  const pairs = elementIds().flatMap((winner) => beatenBy(winner).map((loser) => ({ winner, loser })));
  const words = pairs.map(({ winner, loser }) =>
    text("fight.verdict", { winner: elementOf(winner).name, loser: elementOf(loser).name }),
  );
  const ring = Object.assign(el("div", "element-ring"), { role: "img", ariaLabel: words.join(" ") });
  let row: HTMLElement = ring;
  let last: string | undefined;
  while (pairs.length) {
    const following = pairs.findIndex(({ winner }) => winner === last);
    for (const { winner, loser } of pairs.splice(Math.max(following, 0), 1)) {
      if (following < 0) row = ring.appendChild(el("div", "", elementIcon(winner, false)));
      row.append(el("small", "", text("fight.beats")), elementIcon(loser, false));
      last = loser;
    }
  }
  return ring;
}
