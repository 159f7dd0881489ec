/** The round portrait and the experience bar, which the map and fights share. */
import { el } from "../core/dom";
import type { HeroView, Look } from "../core/messages";
import { text } from "../core/pack";
import { loadPuppet } from "../puppets/puppet";

export async function medal(look: Look, level: number): Promise<HTMLElement> {
  const face = (await loadPuppet(look)).asPortrait();
  return el("div", "medal", el("div", "face", face), el("b", "level", text("level", { level })));
}

export function experienceBar({ xp, xp_needed: needed }: Pick<HeroView, "xp" | "xp_needed">): HTMLElement {
  const bar = el("div", "xp", el("b", "inked", text("xp")), el("span", "", el("i")));
  bar.style.setProperty("--share", String(needed ? xp / needed : 1));
  return Object.assign(bar, { role: "img", ariaLabel: text("xp.progress", { xp, needed: needed || xp }) });
}
