/** A fighter's health: hearts while they can be counted at a glance, or else a number on a bar. */

import { text } from "../core/content";
import { el, fill, icon } from "../core/dom";
import type { FighterView } from "../core/messages";
import { animate } from "../core/motion";

const COUNTABLE = 8;
// On a phone, a second row for the hero would run into the foe's name.
const HEARTS_ACROSS = 18;
// A boss's hearts shrink further, or its plate would cover its head.
const BOSS_HEARTS_ACROSS = 24;
const CRACKED_MS = 1000;

export interface HealthMeter {
  readonly element: HTMLElement;
  set(health: number, before: number): void;
}

export function healthMeter({ full_health, notches = [] }: FighterView, evidence?: boolean): HealthMeter {
  return evidence && (full_health > COUNTABLE || notches.length) ? bar(full_health, notches) : hearts(full_health);
}

const pulse = (element: Element) =>
  animate(element, { transform: ["scale(1.7)", "none"] }, { duration: 320, easing: "ease-out" });

/** Lost hearts crack white, then empty. */
function hearts(full: number): HealthMeter {
  const element = el("div", "hearts", ...Array.from({ length: full }, () => el("span")));
  const rows = full > HEARTS_ACROSS ? Math.max(2, Math.ceil(full / BOSS_HEARTS_ACROSS)) : 1;
  element.style.setProperty("--across", String(Math.ceil(full / rows)));
  const set = (health: number, before: number) => {
    for (const [index, heart] of [...element.children].entries()) {
      const kept = index < health;
      const art = icon(kept ? "heart" : "heart-empty");
      if (heart.querySelector("img")?.src !== art.src) fill(heart, art);
      if (kept === index < before) continue;
      pulse(heart);
      if (!kept) {
        const cracked = heart.appendChild(icon("heart-cracked"));
        animate(cracked, { opacity: [1, 1, 1, 0] }, { duration: CRACKED_MS }).then(() => cracked.remove());
      }
    }
  };
  return { element, set };
}

/** The bar is notched at each health where a new phase begins. */
function bar(full: number, notches: number[]): HealthMeter {
  const marks = notches.map((health) => {
    const mark = el("i", "notch");
    mark.style.left = `${(100 * health) / full}%`;
    return mark;
  });
  const figure = el("b", "inked");
  const heart = el("span", "count", icon("heart"), figure);
  const element = el("div", "health", heart, el("span", "track", el("i", "lost"), el("i", "left"), ...marks));
  element.title = notches.length ? text("fight.notches", { healths: notches.join(", ") }) : "";
  const set = (health: number, before: number) => {
    figure.textContent = String(health);
    element.style.setProperty("--share", String(health / full));
    for (const [index, mark] of marks.entries()) mark.classList.toggle("passed", health <= (notches[index] ?? 0));
    if (health !== before) pulse(heart);
  };
  return { element, set };
}
