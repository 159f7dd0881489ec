import { between, type Line, type Point, SeededRandom, smooth } from "./geometry";
import type { Layout } from "./scenery/types";

/** The curve of every road. The painter, the roads and the hero's feet all follow these. */
export class RoadCurves {
  readonly all: { from: string; to: string; line: Line }[] = [];

  constructor({ scenery, spots, roads }: Layout) {
    for (const [from, to] of roads) {
      const [start, end] = [spots[from], spots[to]];
      if (!start || !end || this.line(from, to)) continue;
      const bend = (a: string, b: string) => scenery.bends.find((one) => one.from === a && one.to === b)?.via;
      const via = bend(from, to) ?? bend(to, from)?.toReversed() ?? meander(start, end, from + to);
      this.all.push({ from, to, line: smooth([start, ...via, end], false) });
    }
  }

  line(from: string, to: string): Line | undefined {
    const find = (a: string, b: string) => this.all.find((road) => road.from === a && road.to === b)?.line;
    return find(from, to) ?? find(to, from)?.toReversed();
  }

  neighbours(node: string): string[] {
    return this.all.flatMap(({ from, to }) => (from === node ? [to] : to === node ? [from] : []));
  }
}

function meander(start: Point, end: Point, seed: string): Line {
  const dice = new SeededRandom(seed);
  const bulge = dice.roll(0.06, 0.12) * dice.pick([-1, 1]);
  const [x, y] = between(start, end, 0.5);
  return [[x - (end[1] - start[1]) * bulge, y + (end[0] - start[0]) * bulge]];
}
