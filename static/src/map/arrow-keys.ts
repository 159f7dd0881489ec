/** Finds the neighbouring node that an arrow key leads to. */

import { distance, type Point } from "./geometry";

export const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The cosine of the widest angle at which a road still counts as lying an arrow's way. */
const MIN_COSINE = 0.25;

/** The neighbour that best lies one way, if any does. */
export function neighbourToward(way: Point, from: Point, neighbours: [string, Point][]): string | undefined {
  const bearings = neighbours.map(([node, to]) => ({
    node,
    match: ((to[0] - from[0]) * way[0] + (to[1] - from[1]) * way[1]) / distance(from, to),
  }));
  return bearings.filter(({ match }) => match > MIN_COSINE).sort((a, b) => b.match - a.match)[0]?.node;
}
