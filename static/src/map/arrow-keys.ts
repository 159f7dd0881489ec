/** Reads the arrow keys, and finds the neighbouring node that they lead to. Two together lead diagonally. */

import type { Point } from "./geometry";

export const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The cosine of the widest angle at which a road still counts as lying an arrow's way. */
const MIN_COSINE = 0.25;
/** How long an arrow waits for a second one. No two fingers land at the same instant. */
const CHORD_MS = 70;

export type Way = [x: number, y: number];

/** Calls back with the way that the pressed arrows point. `wanted` says whether a key press is the map's. */
export function onArrows(wanted: (event: KeyboardEvent) => boolean, step: (way: Way, repeat: boolean) => void): void {
  const held = new Set<string>();
  let chord: Set<string> | undefined;
  addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS && wanted(event))) return;
    event.preventDefault();
    held.add(event.key);
    if (chord) return void chord.add(event.key);
    const keys = new Set(held);
    chord = keys;
    setTimeout(() => {
      chord = undefined;
      const along = (axis: 0 | 1) => [...keys].reduce((sum, key) => sum + (ARROWS[key]?.[axis] ?? 0), 0);
      if (along(0) || along(1)) step([along(0), along(1)], event.repeat);
    }, CHORD_MS);
  });
  // A Mac reports no release while Command is down.
  addEventListener("keyup", ({ key }) => (key === "Meta" ? held.clear() : held.delete(key)));
  addEventListener("blur", () => held.clear());
}

/** The neighbour that best lies one way, if any does. */
export function neighbourToward(way: Way, from: Point, neighbours: [string, Point][]): string | undefined {
  const bearings = neighbours.map(([node, to]) => ({
    node,
    match:
      ((to[0] - from[0]) * way[0] + (to[1] - from[1]) * way[1]) /
      Math.hypot(...way) /
      Math.hypot(to[0] - from[0], to[1] - from[1]),
  }));
  return bearings.filter(({ match }) => match > MIN_COSINE).sort((a, b) => b.match - a.match)[0]?.node;
}
