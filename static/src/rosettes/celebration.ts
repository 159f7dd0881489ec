/** Celebrates new rosettes, one at a time. The card takes no press, and waits for a place where it hides nothing. */

import { text } from "../core/content";
import { announce, el, find } from "../core/dom";
import type { RosetteEarned } from "../core/messages";
import { animate, wait } from "../core/motion";
import { playSound } from "../sound";
import { boxesInUse, clearSpot, isClear } from "./clear-spot";
import { newRosetteCard } from "./ribbon";

const SHOWN_MS = 4500;
const LOOK_MS = 100;
/** From the largest to the smallest. See rosettes.css. */
const SHAPES = ["row", "column", "slim"];

let queue = Promise.resolve();

export function celebrate(earned: RosetteEarned): void {
  // The cabinet has the rosette even if its art cannot be fetched now.
  queue = queue.then(() => show(earned)).catch(console.warn);
}

async function show(earned: RosetteEarned): Promise<void> {
  const card = await newRosetteCard(earned);
  const frame = el("div", "celebration-frame", card);
  frame.setAttribute("aria-hidden", "true");
  announce(`${text("rosettes.new")} ${earned.name}`);
  // The blow or the scene that earned it is seen out first.
  while (document.body.getAttribute("aria-busy") === "true") await wait(LOOK_MS);
  for (let shown = 0; shown < SHOWN_MS; await wait(LOOK_MS)) {
    if (document.hidden || !keepClear(frame, card)) continue;
    if (!shown) playSound("rosette");
    shown += LOOK_MS;
  }
  await animate(card, { opacity: [1, 0] }, { duration: 250 });
  frame.remove();
}

/** Moves the card if anything has come under it. Returns whether it is showing. */
function keepClear(frame: HTMLElement, card: HTMLElement): boolean {
  const host = [...document.querySelectorAll("dialog[open]")].at(-1) ?? find("main");
  const inUse = boxesInUse(host, card);
  if (frame.parentElement === host && isClear(card.getBoundingClientRect(), inUse)) return true;
  frame.remove();
  // A dialog that is popping in would carry the card with it.
  if (host.getAnimations().length) return false;
  host.append(frame);
  const safe = frame.getBoundingClientRect();
  for (const shape of SHAPES) {
    card.dataset.shape = shape;
    const spot = clearSpot(card.offsetWidth, card.offsetHeight, inUse, safe);
    if (!spot) continue;
    Object.assign(card.style, { left: `${spot.left - safe.left}px`, top: `${spot.top - safe.top}px` });
    return true;
  }
  frame.remove();
  return false;
}
