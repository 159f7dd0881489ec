/** Scatters trees, flowers and stones wherever they hide nothing. */

import { type Bounds, boundsOf, type Line, type Point, SeededRandom, shift } from "../geometry";
import type { Figure, Figures } from "../scenery/prop-data";
import { extentOf, type Prop, ribbonSpot, type Scatter } from "../scenery/types";
import { Brush } from "./brush";
import { type Outlines, roughOutline } from "./outlines";

const [YES, NO] = ["#fff", "#000"];
const CELL = 4;
const TALL = 34;

/** A coarse painting of an area, which answers at once whether a point is in it. */
class Mask {
  private readonly pixels: ImageData;

  constructor(
    private readonly box: Bounds,
    paint: (brush: Brush) => void,
  ) {
    const brush = new Brush(box, 1 / CELL);
    paint(brush);
    const { width, height } = brush.context.canvas;
    this.pixels = brush.context.getImageData(0, 0, width, height);
  }

  has([x, y]: Point): boolean {
    return (this.pixels.data[this.index(x, y)] ?? 0) > 127;
  }

  add([x, y]: Point, reach: number): void {
    for (let dy = -reach * 0.7; dy <= reach * 0.7; dy += CELL) {
      for (let dx = -reach; dx <= reach; dx += CELL) this.pixels.data[this.index(x + dx, y + dy)] = 255;
    }
  }

  private index(x: number, y: number): number {
    const { width, height } = this.pixels;
    const cell = (units: number, count: number) => Math.max(0, Math.min(count - 1, Math.floor(units / CELL)));
    return (cell(y - this.box.top, height) * width + cell(x - this.box.left, width)) * 4;
  }
}

const rectangle = (left: number, top: number, right: number, bottom: number): Line => [
  [left, top],
  [right, top],
  [right, bottom],
  [left, bottom],
];

/** Masks the ground that props may stand on. */
function paintSoil(brush: Brush, { scenery, lands, floors }: Outlines): void {
  if (!scenery.cave && !floors.length) brush.flood(YES);
  if (scenery.cave) for (const floor of floors) brush.fill(floor, YES);
  for (const { top, foot } of lands) {
    brush.fill(foot, NO, 10);
    brush.fill(top, YES);
    brush.stroke(top, NO, 24);
  }
}

/** Masks the open sea, or the rock around a cave. */
function paintBeyond(brush: Brush, { scenery, floors, lands, beaches }: Outlines): void {
  brush.flood(YES, (scenery.horizon ?? brush.box.top) + (scenery.cave ? 100 : 16));
  const walls = floors.map((floor) => shift(floor, 0, -(scenery.cave?.wall ?? 0)));
  for (const shape of [...floors, ...walls, ...beaches, ...lands.map(({ foot }) => foot)]) brush.fill(shape, NO, 44);
}

/** Masks what no prop may cover. Hidden roads count, or a tree would be found growing in one. */
function paintKeepClear(brush: Brush, outlines: Outlines, figures: Figures): void {
  const { scenery, spots } = outlines;
  for (const line of [...outlines.routes, ...outlines.trails]) brush.stroke(line, YES, 36);
  for (const [node, spot] of Object.entries(spots)) {
    const [x, y] = ribbonSpot(scenery, node, spot);
    brush.oval(spot, 46, 0.8, YES);
    if (node in scenery.ribbons) brush.fill(rectangle(x - 50, y - 6, x + 50, y + 6), YES);
  }
  const fields = scenery.fields.map(({ outline }) => outline);
  for (const shape of [...outlines.waters, ...outlines.squares, ...fields]) brush.fill(shape, YES, 8);
  for (const { prop, at, scale = 1, snug, motion } of scenery.props) {
    const figure = figures[prop];
    if (!figure || snug || motion) continue;
    const { left, top, right, bottom } = figure.box;
    const [x, y] = at;
    // Trees may peep from behind a roof, but nothing may lie across what is flat.
    const [wide, high] = figure.flat ? [scale * 1.2, scale * 1.2] : [scale * 0.85, scale * 0.45];
    brush.fill(rectangle(x + left * wide, y + top * high, x + right * wide, y + Math.max(6, bottom * high)), YES);
  }
}

export interface ScatteredProps {
  props: Prop[];
  /** Those that darken the ground. */
  trees: Prop[];
}

export function scatterProps(outlines: Outlines, figures: Figures): ScatteredProps {
  const { scenery } = outlines;
  const extent = extentOf(scenery);
  const soil = new Mask(extent, (brush) => paintSoil(brush, outlines));
  const beyond = new Mask(extent, (brush) => paintBeyond(brush, outlines));
  const keepClear = new Mask(extent, (brush) => paintKeepClear(brush, outlines, figures));
  const clearings = new Mask(extent, (brush) => {
    for (const clearing of outlines.clearings) brush.fill(clearing, YES);
  });
  const taken = new Mask(extent, () => {});

  const fits = ({ at, scale = 1 }: Prop, { box, flat }: Figure, layer: Scatter) => {
    const [x, y] = at;
    const [height, half] = [flat ? 0 : -box.top * scale, -box.left * scale * 0.6];
    // A crown can hide a road as well as a trunk can block it.
    const body: Line = [at, [x - half, y - height * 0.45], [x + half, y - height * 0.45], [x, y - height * 0.8]];
    const shaded = height > TALL && layer.woods && (clearings.has(at) || clearings.has([x, y - height * 0.5]));
    return (
      (layer.beyond ? beyond : soil).has(at) && !taken.has(at) && !shaded && !body.some((part) => keepClear.has(part))
    );
  };

  const scattered: ScatteredProps = { props: [], trees: [] };
  for (const layer of scenery.scatter) {
    const outline = layer.region && roughOutline(layer.region);
    const region = outline && new Mask(extent, (brush) => brush.fill(outline, YES));
    const props = [...candidates(layer, outline ? boundsOf(outline) : extent)].filter((prop) => {
      const figure = figures[prop.prop];
      return figure && (region?.has(prop.at) ?? true) && fits(prop, figure, layer);
    });
    for (const { at } of props) taken.add(at, layer.woods ? 22 : 16);
    scattered.props.push(...props);
    if (layer.woods) scattered.trees.push(...props);
  }
  return scattered;
}

/** Yields props on an uneven grid. Each cell has its own seed, so moving a road changes only nearby trees. */
function* candidates({ seed, gap, mix, clump = 1, scale = [0.64, 0.92] }: Scatter, box: Bounds): Generator<Prop> {
  const rise = gap * 0.87;
  for (let row = Math.floor(box.top / rise); row * rise < box.bottom + 60; row++) {
    for (let column = Math.floor(box.left / gap); column * gap < box.right; column++) {
      const dice = new SeededRandom(`${seed} ${row} ${column}`);
      const x = (column + (row % 2) / 2 + dice.roll(-0.3, 0.3)) * gap;
      const y = (row + dice.roll(-0.3, 0.3)) * rise;
      const [prop = "", tint] = dice.pick(mix).split(":");
      for (let i = 0; i < clump; i++) {
        const spread = i && dice.roll(20, 32);
        const at: Point = [x + Math.cos(i * 2.4) * spread, y + Math.sin(i * 2.4) * spread * 0.6];
        // Few sizes mean few stamps to cut.
        const size = scale[0] + ((scale[1] - scale[0]) * dice.pick([0, 1, 2, 3])) / 3;
        yield { prop, tint, at, scale: size };
      }
    }
  }
}
