/** Says and shows which element beats which. */

import { text } from "../core/content";
import { el, icon } from "../core/dom";
import type { ItemView } from "../core/messages";

export type ElementName = NonNullable<ItemView["element"]>;

/** Each beats the one after it. */
export const ELEMENTS: ElementName[] = ["water", "fire", "air", "earth"];

const along = (element: ElementName, places: number) =>
  ELEMENTS[(ELEMENTS.indexOf(element) + places) % ELEMENTS.length] ?? element;

export const spiritIcon = (spirit: ElementName) => icon(`spirit-${spirit}`, text(`spirit.${spirit}`));

/** One sentence on what the element does: in a spell, in an infused sword or shield, or in a creature. */
export function elementRule(element: ElementName, holder: "spell" | "infused" | "spirit"): string {
  const names = { element: text(element), beats: text(along(element, 1)), fears: text(along(element, 3)) };
  return text(`element.${holder}`, names);
}

/** The elements in a row, each pointing at the one that it beats. */
export function elementRing(): HTMLElement {
  const chain = ELEMENTS.flatMap((element) => [icon(element), el("small", "", text("fight.beats"))]);
  const ring = el("div", "element-ring", ...chain, icon(along("earth", 1)));
  const pairs = ELEMENTS.map((each) => text("fight.verdict", { winner: text(each), loser: text(along(each, 1)) }));
  return Object.assign(ring, { role: "img", ariaLabel: pairs.join(" ") });
}
