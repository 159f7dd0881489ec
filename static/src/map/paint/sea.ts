/** What lies around the land: the sea and the sky. */
import { grow, type Line, SeededRandom, smooth } from "../geometry";
import type { Scenery } from "../scenery/types";
import type { Brush, Stamps } from "./brush";
import type { Outlines } from "./outlines";

export const FOAM = "#f2fbf1";
export const SKY = "#bfe6ee";

export function paintSea(brush: Brush, { scenery, lands, beaches }: Outlines): void {
  const [middling, deep, shallow] = scenery.colours.water;
  const islands = lands.filter(({ raised }) => !raised);
  const waterlines = [...islands.map(({ foot }) => foot), ...beaches];
  const shores = [...waterlines, ...islands.map(({ top }) => top)];
  brush.flood(deep);
  const shelves: [string, number, number][] = [
    [halfway(deep, middling), 92, 9],
    [middling, 56, 6],
    [halfway(middling, shallow), 26, 4],
  ];
  for (const [colour, reach, wobble] of shelves) {
    for (const shore of shores) brush.fill(grow(shore, 0, wobble), colour, reach);
  }
  for (const shore of waterlines) brush.stroke(grow(shore, 19, 2), "#d5f3ea", 2.5, [46, 22, 12, 30, 70, 26]);
  for (const shore of shores) brush.fill(grow(shore, 0, 2), FOAM, 7);
  for (const beach of beaches) {
    brush.fill(beach, "#dcc08a", 2);
    brush.fill(grow(beach, -9, 2), "#f6e2ae");
  }
}

export function paintSky(brush: Brush, stamps: Stamps, { horizon, skyline, colours }: Scenery): void {
  if (horizon === undefined) return;
  const [far, near, haze] = colours.hills;
  const { left, top, right } = brush.box;
  brush.flood(haze, top, horizon);
  brush.flood("#d2ecec", top, horizon - 38);
  brush.flood(SKY, top, horizon - 70);
  for (const prop of skyline) stamps.press(prop);
  const dice = new SeededRandom(horizon);
  const hill = (x: number, height: number): Line =>
    smooth(
      [
        [x - 80, horizon + 1],
        [x - 36, horizon - height * 0.55],
        [x - 6, horizon - height],
        [x + 30, horizon - height * 0.45],
        [x + 84, horizon + 1],
      ],
      false,
    );
  for (let x = left + 240; x < right; x += dice.roll(260, 420)) {
    brush.fill(hill(x, dice.roll(24, 36)), far);
    brush.fill(hill(x + 50, dice.roll(12, 20)), near);
  }
}

/** The mean of two colours written as #rgb or #rrggbb. */
export function halfway(first: string, second: string): string {
  const channel = (colour: string, index: number) => {
    const digits = colour.length === 4 ? colour.replace(/\w/g, "$&$&") : colour;
    return Number.parseInt(digits.slice(1 + index * 2, 3 + index * 2), 16);
  };
  return `rgb(${[0, 1, 2].map((index) => Math.round((channel(first, index) + channel(second, index)) / 2))})`;
}
