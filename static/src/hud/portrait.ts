/** The round portrait and the experience bar, which the map and fights share. */

import { text } from "../core/content";
import { el } from "../core/dom";
import type { HeroView, Look } from "../core/messages";
import { loadPuppet } from "../puppets/puppet";

export async function portrait(look: Look, level: number, phase = 1): Promise<HTMLElement> {
  const puppet = await loadPuppet(look);
  puppet.setPhase(phase);
  const face = puppet.asPortrait();
  return el("div", "medal", el("div", "face", face), el("b", "level", text("level", { level })));
}

/** Draws progress through `level`. The bar is full once the hero has passed that level. */
export function experienceBar(hero: HeroView, level = hero.level): HTMLElement {
  const [xp, needed] = hero.level > level ? [1, 1] : [hero.xp, hero.xp_needed];
  const bar = el("div", "xp", el("b", "inked", text("xp")), el("span", "", el("i")));
  bar.style.setProperty("--share", String(needed ? xp / needed : 1));
  return Object.assign(bar, { role: "img", ariaLabel: text("xp.progress", { xp, needed: needed || xp }) });
}
