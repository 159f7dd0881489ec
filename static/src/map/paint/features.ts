/** What lies on the ground: fresh water, fields, paving and pools of light. */
import { between, blob, boundsOf, distance, grow, type Line, nth, SeededRandom, shift, stripAlong } from "../geometry";
import type { Field, River, Tint } from "../scenery/types";
import type { Brush, Stamps } from "./brush";
import type { Outlines } from "./outlines";
import { FOAM, halfway } from "./sea";

export function paintWater(brush: Brush, { scenery, floors, waters, lakes, rivers }: Outlines): void {
  const { water, woods, cliff, road } = scenery.colours;
  const [middling, deep, shallow] = water;
  brush.within(floors, () => {
    for (const shape of waters) brush.fill(shape, woods[2], 12);
    for (const shape of waters) brush.fill(shape, road[0], 5);
  });
  for (const shape of waters) brush.fill(shape, cliff[0]);
  brush.within(waters, () => {
    for (const shape of waters) brush.fill(shift(shape, 1, 7), shallow);
  });
  for (const lake of lakes) {
    brush.fill(shift(grow(lake, -14, 3), 0, 4), middling);
    brush.fill(shift(grow(lake, -32, 4), 0, 5), halfway(middling, deep));
    brush.stroke(shift(grow(lake, -17, 1), 0, 4), FOAM, 2, [34, 50, 10, 40]);
  }
  for (const river of rivers) {
    brush.fill(shift(stripAlong(river.line, river.width * 0.52, 2), 1, 3), middling);
    for (const side of [-9, 8]) brush.stroke(grow(river.line, side, 1, false), FOAM, 2, [18 + side, 34, 6, 26]);
    paintFalls(brush, river, water);
  }
}

function paintFalls(brush: Brush, { line, width, falls }: River, [middling, , shallow]: Tint): void {
  if (!falls) return;
  const [x, y] = nth(line, line.length);
  const dice = new SeededRandom(x);
  const drop = (across: number, from = 0): Line => [
    [x + across, y + from],
    [x + across * 1.14, y + falls],
  ];
  brush.fill([...drop(-width / 2, -3), ...drop(width / 2, -3).toReversed()], shallow);
  brush.fill([...drop(width / 5, 4), ...drop(width / 2).toReversed()], middling);
  for (let across = 4 - width / 2; across < width / 2; across += 8.5) {
    brush.stroke(drop(across, dice.roll(2, 12)), FOAM, 2.5, [dice.roll(12, 26), 9]);
    brush.oval([x + across, y], 4, 0.6, FOAM);
    brush.oval([x + across * 1.5, y + falls + dice.roll(-2, 5)], dice.roll(9, 14), 0.8, FOAM);
  }
}

export function paintField(brush: Brush, stamps: Stamps, { outline, crop, soil, gap }: Field): void {
  const [a, b, c, d] = outline;
  const dice = new SeededRandom(a[0]);
  brush.fill(shift(outline, 1, 3), halfway(soil, "#6b3f2a"), 7);
  brush.fill(outline, soil, 6);
  const rows = Math.ceil(distance(a, d) / gap);
  for (let row = 0.7; row < rows; row++) {
    const [start, end] = [between(a, d, row / rows), between(b, c, row / rows)];
    brush.stroke([start, end], "#6b3f2a30", gap * 0.45);
    const plants = Math.round(distance(start, end) / gap);
    for (let plant = 0; plant < plants; plant++) {
      stamps.press({ prop: crop, at: between(start, end, (plant + dice.roll(0.3, 0.7)) / plants) });
    }
  }
}

export function paintPaving(brush: Brush, { scenery, squares, trails }: Outlines): void {
  const { ground, paving, road } = scenery.colours;
  const verge = halfway(road[2], ground[0]);
  for (const trail of trails) brush.stroke(grow(trail, 0, 1.4, false), verge, 28);
  for (const trail of trails) brush.stroke(shift(trail, 0, -1), road[1], 22);
  for (const trail of trails) brush.stroke(shift(trail, 0.5, 1), road[0], 19);
  for (const square of squares) {
    brush.fill(square, verge, 5);
    brush.fill(shift(square, 0, 2), paving[1], 2);
    brush.fill(square, paving[0]);
    brush.within([square], () => paintCobbles(brush, square, paving));
  }
}

function paintCobbles(brush: Brush, square: Line, [fill, shadow, highlight]: Tint): void {
  const { left, top, right, bottom } = boundsOf(square);
  const dice = new SeededRandom(left);
  const worn = halfway(fill, shadow);
  for (let y = top, row = 0; y < bottom; y += 11, row++) {
    for (let x = left + (row % 2) * 9; x < right; x += 18) {
      // Stones come in drifts, since an even spread reads as noise.
      if (Math.sin(x / 47 + y / 61) + Math.sin(y / 29 - x / 83) < dice.roll(-2, 2.2)) continue;
      brush.fill(blob([x, y], 7, 0.55, 0.15), dice.pick([worn, worn, highlight]));
    }
  }
}

export function paintLights(brush: Brush, { scenery }: Outlines): void {
  const { context } = brush;
  context.save();
  context.globalCompositeOperation = "lighter";
  context.globalAlpha = 0.06;
  for (const { at, radius, colour } of scenery.lights) {
    for (const share of [1, 0.72, 0.45]) brush.fill(blob(at, radius * share, 0.7, 0.05), colour);
  }
  context.restore();
}
