/** The bestiary in the bag: a page for each enemy met, and a silhouette for each still to meet. */

import { text } from "../core/content";
import { el, fill } from "../core/dom";
import type { BagView, Look } from "../core/messages";
import { scrolling } from "../overlays/scrolling";
import { loadPuppet } from "../puppets/puppet";
import { enemyPage } from "./enemy-page";

/** There are dozens, so each is drawn only when it is scrolled into sight. */
function silhouettes(looks: Look[]): HTMLElement {
  const tiles = new Map<Element, Look>(looks.map((look) => [el("div", "silhouette"), look]));
  const watcher = new IntersectionObserver((changes) => {
    for (const { target, isIntersecting } of changes) {
      const look = tiles.get(target);
      if (!isIntersecting || !look) continue;
      watcher.unobserve(target);
      loadPuppet(look).then((puppet) => {
        puppet.setPhase(1);
        fill(target, puppet.svg);
      }, console.warn);
    }
  });
  for (const tile of tiles.keys()) watcher.observe(tile);
  return Object.assign(el("div", "silhouettes", ...tiles.keys()), { ariaHidden: "true" });
}

export async function bestiary({ bestiary: met, unmet, silhouettes: looks = {} }: BagView): Promise<HTMLElement> {
  const pages = await Promise.all(Object.values(met).reverse().map(enemyPage));
  const rest = unmet
    ? [el("p", "aside", text("bestiary.unmet", { count: unmet })), silhouettes(Object.values(looks))]
    : [];
  return scrolling("bestiary", ...pages, ...rest);
}
