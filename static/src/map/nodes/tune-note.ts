import { el } from "../../core/dom";
import { animate, reducedMotion } from "../../core/motion";

const QUAVER = `<svg viewBox="0 0 44 56" width="44" height="56" stroke="var(--ink)" stroke-width="3" stroke-linejoin="round">
  <path fill="currentColor" d="M19 3h7c1 8 15 9 15 21 0 5-2 9-5 12 1-9-3-13-10-15v20c0 8-7 12-14 12-6 0-9-3-9-8 0-7 8-12 16-10z"/>
  <path fill="none" stroke="#fffa" stroke-linecap="round" d="M8 45q1-4 6-5"/>
</svg>`;

/** Draws a note that rises from a node with a sound, then removes itself. */
export function risingNote(colour?: string | null): HTMLElement {
  const note = Object.assign(el("span"), { innerHTML: QUAVER });
  note.style.color = colour ?? "var(--gold)";
  const translate = reducedMotion() ? ["34px -96px", "34px -96px"] : ["26px -56px", "46px -104px", "34px -150px"];
  animate(note, { translate, opacity: [1, 1, 1, 0] }, { duration: 1400 }).then(() => note.remove());
  return note;
}
