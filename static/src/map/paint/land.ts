/** Ground and the rock that holds it up, above ground and below. */
import { blob, boundsOf, distance, grow, type Line, nth, type Point, SeededRandom, shift } from "../geometry";
import type { Prop, Scenery, Tint } from "../scenery/types";
import type { Brush } from "./brush";
import type { Land, Outlines } from "./outlines";

const SHADE = "#4b2a443a";

const below = ([x, y, height = 0]: Point, share = 1): Point => [x, y + height * share];

/** Hangs rock from the edges that face the viewer, each facet lit by the way it turns. */
function paintCliffs(brush: Brush, edge: Line, [fill, shadow, highlight]: Tint): void {
  const dice = new SeededRandom(edge.length);
  const ring = [...edge, nth(edge, 0)];
  const runs: Line[] = [];
  for (let i = 0; i < edge.length; ) {
    const next = i + Math.floor(dice.roll(3, 7));
    runs.push(ring.slice(i, next + 1));
    i = next;
  }
  for (const run of runs.sort((a, b) => nth(a, 0)[1] - nth(b, 0)[1])) {
    const [a, b] = [nth(run, 0), nth(run, run.length)];
    const width = a[0] - b[0];
    if (width <= 0) continue;
    const middle: Point = [b[0] + width * dice.roll(0.3, 0.7), (a[1] + b[1]) / 2, a[2]];
    const foot = [below(b), below(middle, dice.roll(1.04, 1.16)), below(a)];
    const turn = (b[1] - a[1]) / distance(a, b) + dice.roll(-0.45, 0.45);
    const damp = dice.roll(0.5, 0.72);
    brush.fill([...run, ...foot], turn < -0.2 ? highlight : turn < 0.3 ? fill : shadow, 0.6);
    brush.fill([below(a, damp), below(middle, damp + 0.08), below(b, damp), ...foot], SHADE);
    brush.fill([a, below(a), [a[0] - width * 0.28, below(a, 0.9)[1]]], SHADE);
  }
}

/** Breaks up a flat colour with darker and lighter patches. */
function dapple(brush: Brush, area: Line, [, shadow, highlight]: Tint): void {
  const { left, top, right, bottom } = boundsOf(area);
  const dice = new SeededRandom(left);
  const patches: [colour: string, size: number, areaEach: number][] = [
    [shadow, 100, 48_000],
    [highlight, 80, 38_000],
    [highlight, 22, 22_000],
  ];
  for (const [colour, size, areaEach] of patches) {
    for (let count = ((right - left) * (bottom - top)) / areaEach; count > 0; count--) {
      const at: Point = [dice.roll(left, right), dice.roll(top, bottom)];
      brush.fill(grow(blob(at, size * dice.roll(0.5, 1.1), 0.36), size / 10), colour);
    }
  }
}

export function paintLand(brush: Brush, { top, foot, raised }: Land, trees: Prop[], { colours }: Scenery): void {
  const [undergrowth, gloom, fringe] = colours.woods;
  if (raised) {
    brush.fill(top, fringe, 8);
    brush.fill(shift(foot, 12, 7), "#2f6b4f40");
  }
  paintCliffs(brush, top, colours.cliff);
  const turf = (drop: number, colour: string) => {
    const lip = top.map(([x, y, height = 0]): Point => [x, y + Math.min(drop, height * 0.6)]);
    brush.fill(lip, colour);
    brush.stroke(lip, colour, 10, [0, 11, 5, 12, 1, 9]);
  };
  turf(9, SHADE);
  turf(4, undergrowth);
  brush.fill(top, colours.ground[2], 2);
  const meadow = grow(top, -3, 1.2);
  brush.fill(meadow, colours.ground[0]);
  brush.inlay(meadow, (patch) => {
    dapple(patch, meadow, colours.ground);
    // The dark floor follows the trees, so every road and clearing is left in sunlight.
    for (const { at } of trees) patch.oval(at, 50, 0.7, fringe);
    for (const { at } of trees) patch.oval(at, 36, 0.62, undergrowth);
    for (const { at } of trees) patch.oval([at[0], at[1] - 8], 26, 0.7, gloom);
  });
}

/** Digs the floors out of solid rock. Only the far walls show. */
export function paintCave(brush: Brush, { floors, scenery }: Outlines, wall: number): void {
  const { bedrock, cliff, ground, woods } = scenery.colours;
  const { left, top, right, bottom } = brush.box;
  const everywhere: Line = [
    [left, top],
    [right, bottom],
  ];
  brush.flood(bedrock[0]);
  dapple(brush, everywhere, [bedrock[0], bedrock[1], bedrock[1]]);
  const rims = floors.map((floor) => floor.map(([x, y]): Point => [x, y - wall, wall]).toReversed());
  const hollows = [...floors, ...rims, ...floors.map((floor) => shift(floor, 0, -wall / 2))];
  for (const hollow of hollows) brush.fill(grow(hollow, 0, 4), bedrock[2], 20);
  for (const hollow of hollows) brush.fill(hollow, bedrock[1], 5);
  for (const hollow of hollows) brush.fill(hollow, cliff[1]);
  for (const rim of rims.toSorted((a, b) => boundsOf(b).top - boundsOf(a).top)) paintCliffs(brush, rim, cliff);
  for (const floor of floors) brush.fill(floor, woods[1]);
  brush.within(floors, () => {
    for (const floor of floors) brush.fill(shift(grow(floor, -5, 2), 0, 10), woods[0]);
    const lit = floors.map((floor) => shift(grow(floor, -14, 2), 0, 12));
    brush.within(lit, () => {
      brush.flood(ground[0]);
      dapple(brush, everywhere, ground);
    });
  });
}

/** The turf over a cave, seen edge on. */
export function paintTurf(brush: Brush, horizon: number): void {
  const along = (drop: number): Line => [
    [brush.box.left, horizon + drop],
    [brush.box.right, horizon + drop],
  ];
  const layers: [colour: string, drop: number, scallop: number][] = [
    ["#5c3f4c", 52, 34],
    ["#7c5244", 30, 22],
    ["#3d8053", 14, 14],
    ["#74b35a", 6, 12],
  ];
  for (const [colour, drop, scallop] of layers) {
    brush.flood(colour, horizon, horizon + drop);
    const dashes = [0, 1.1, 0.5, 1.2, 0.1, 0.9].map((share) => share * scallop);
    brush.stroke(along(drop), colour, scallop, dashes);
  }
}
