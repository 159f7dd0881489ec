/** Moves the focus among the controls in sight, for a player who has no Tab key. */

import { topDialog } from "./top-dialog";

export type Direction = "Up" | "Down" | "Left" | "Right";

/** How much further a control counts for lying to the side of the way than along it. */
const SIDEWAYS_COST = 3;

export const isShown = (element: Element) =>
  element.getClientRects().length > 0 && getComputedStyle(element).visibility === "visible";

function controls(): HTMLElement[] {
  const all = (topDialog() ?? document).querySelectorAll<HTMLElement>("button:enabled, input:enabled, a[href]");
  // Reading on needs no focus, and its button covers the whole stage.
  return [...all].filter((control) => isShown(control) && !control.closest("[inert], #read-on"));
}

export const focusedControl = () => controls().find((control) => control === document.activeElement);

function focus(control?: HTMLElement): void {
  control?.focus({ preventScroll: true });
  if (control?.closest(".scrolls, .leaflet")) control.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** Focuses the first attack or answer, if the game is waiting for one. */
export function focusAnswer(): boolean {
  const answer = controls().find((control) => control.matches(".move, .choice"));
  focus(answer);
  return Boolean(answer);
}

/** Goes on or back through the controls in the page's order. On a map, its many nodes come last. */
export function focusNext(step: 1 | -1): void {
  const all = controls().sort((a, b) => Number("node" in a.dataset) - Number("node" in b.dataset));
  const at = all.indexOf(document.activeElement as HTMLElement);
  focus(all.at(at < 0 ? Math.min(step, 0) : (at + step) % all.length));
}

/** A box's extent along a direction, which grows that way, and across it. */
function extent(element: Element, direction: Direction) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const sign = direction === "Up" || direction === "Left" ? -1 : 1;
  return direction === "Up" || direction === "Down"
    ? { middle: (sign * (top + bottom)) / 2, half: (bottom - top) / 2, start: left, end: right }
    : { middle: (sign * (left + right)) / 2, half: (right - left) / 2, start: top, end: bottom };
}

export function focusToward(direction: Direction): void {
  const current = focusedControl();
  if (!current) {
    if (!focusAnswer()) focusNext(1);
    return;
  }
  const from = extent(current, direction);
  const ahead = controls().flatMap((control) => {
    const to = extent(control, direction);
    const along = to.middle - from.middle;
    const aside = Math.max(0, to.start - from.end, from.start - to.end);
    return along > from.half ? { control, cost: along + SIDEWAYS_COST * aside } : [];
  });
  focus(ahead.sort((a, b) => a.cost - b.cost)[0]?.control);
}
