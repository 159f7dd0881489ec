/** Points, curves and seeded random numbers, shared by the page and the painter. */

/** A point in map units. On a shore, a third number is the height of the cliff there. */
export type Point = readonly [x: number, y: number, height?: number];
export type Line = readonly Point[];

export interface Bounds {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Repeatable random numbers, so that a map looks the same on every visit. */
export class SeededRandom {
  private state = 0;

  constructor(seed: string | number) {
    for (const letter of String(seed)) this.state = Math.imul(this.state + letter.charCodeAt(0), 0x9e3779b1);
  }

  roll(least = 0, most = 1): number {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let bits = Math.imul(this.state ^ (this.state >>> 15), this.state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return least + ((most - least) * ((bits ^ (bits >>> 14)) >>> 0)) / 2 ** 32;
  }

  pick<T>(choices: readonly T[]): T {
    return nth(choices, Math.floor(this.roll(0, choices.length)));
  }
}

export const clamp = (value: number, least: number, most: number) => Math.max(least, Math.min(most, value));

/** Gets an entry. An index past either end wraps round a closed list, and stops at the end of an open one. */
export function nth<T>(list: readonly T[], index: number, closed = false): T {
  const { length } = list;
  return list[closed ? (index + length) % length : clamp(index, 0, length - 1)] as T;
}

export const distance = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export const between = (a: Point, b: Point, share: number): Point => [
  a[0] + (b[0] - a[0]) * share,
  a[1] + (b[1] - a[1]) * share,
];

export const lengthOf = (line: Line) => line.reduce((sum, at, i) => sum + distance(at, nth(line, i - 1)), 0);

export const shift = (line: Line, dx: number, dy: number): Line =>
  line.map(([x, y, height]) => [x + dx, y + dy, height]);

export const pathData = (line: Line) => `M${line.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}`;

export function boundsOf(line: Line): Bounds {
  const xs = line.map(([x]) => x);
  const ys = line.map(([, y]) => y);
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}

export const middleOf = (box: Bounds): Point => [(box.left + box.right) / 2, (box.top + box.bottom) / 2];

const STEP = 7;

/** A Catmull-Rom curve through the points, cliff heights included. */
export function smooth(line: Line, closed = true): Line {
  const curve: Point[] = [];
  for (let i = 0; i < line.length - (closed ? 0 : 1); i++) {
    const steps = Math.ceil(distance(nth(line, i), nth(line, i + 1, closed)) / STEP);
    const along = (axis: number, t: number) => {
      const [a = 0, b = 0, c = 0, d = 0] = [-1, 0, 1, 2].map((k) => nth(line, i + k, closed)[axis]);
      return b + (t / 2) * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
    };
    for (let step = 0; step < steps; step++) {
      curve.push([along(0, step / steps), along(1, step / steps), along(2, step / steps)]);
    }
  }
  return closed && curve.length ? curve : [...curve, nth(line, line.length)];
}

/** Turns an outline clockwise, which is how `grow` and the cliffs tell its outside from its inside. */
export function clockwise(outline: Line): Line {
  const area = outline.reduce((sum, [x, y], i) => {
    const [nextX, nextY] = nth(outline, i + 1, true);
    return sum + x * nextY - nextX * y;
  }, 0);
  return area < 0 ? outline.toReversed() : outline;
}

/** Pushes a curve outwards, unevenly, as scissors would. */
export function grow(line: Line, by: number, wobble = 0, closed = true): Line {
  const phase = nth(line, 0)[0] + by + wobble * 2;
  return line.map(([x, y, height], i) => {
    const [before, after] = [nth(line, i - 2, closed), nth(line, i + 2, closed)];
    const waver = Math.sin(i * 0.31 + phase) + 0.6 * Math.sin(i * 0.73 + phase * 2);
    const push = (by + wobble * waver) / (distance(before, after) || 1);
    return [x + (after[1] - before[1]) * push, y - (after[0] - before[0]) * push, height];
  });
}

/** The outline of a strip that follows a line. */
export const stripAlong = (line: Line, width: number, wobble: number): Line => [
  ...grow(line, width / 2, wobble, false),
  ...grow(line, -width / 2, wobble, false).toReversed(),
];

/** A lumpy oval, lying on the ground. */
export function blob([x, y]: Point, radius: number, squash = 0.5, lumps = 0.25): Line {
  const dice = new SeededRandom(`${x} ${y}`);
  const corners = Array.from({ length: 9 }, (_, i): Point => {
    const reach = radius * dice.roll(1 - lumps, 1 + lumps);
    return [x + Math.cos(i * 0.7) * reach, y + Math.sin(i * 0.7) * reach * squash];
  });
  return smooth(corners);
}
