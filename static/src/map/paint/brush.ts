/** Canvas drawing in map units, for the terrain painter. */

import { type Bounds, boundsOf, type Line, nth, type Point } from "../geometry";
import { type Figure, type Figures, tinted } from "../scenery/prop-data";
import type { Prop, Tint } from "../scenery/types";

function trace(line: Line, closed: boolean, path = new Path2D()): Path2D {
  const [startX, startY] = nth(line, 0);
  path.moveTo(startX, startY);
  for (const [x, y] of line) path.lineTo(x, y);
  if (closed) path.closePath();
  return path;
}

/** Paints a box of the map, in the map's own units, at `density` pixels to the unit. */
export class Brush {
  readonly context: OffscreenCanvasRenderingContext2D;

  constructor(
    readonly box: Bounds,
    readonly density: number,
  ) {
    const pixels = (units: number) => Math.max(1, Math.ceil(units * density));
    const canvas = new OffscreenCanvas(pixels(box.right - box.left), pixels(box.bottom - box.top));
    // Painting in memory keeps the graphics card free for the screen that is up.
    const context = canvas.getContext("2d", { willReadFrequently: true });
    if (!context) throw new Error("No canvas to paint the map on");
    context.scale(density, density);
    context.translate(-box.left, -box.top);
    context.lineCap = context.lineJoin = "round";
    this.context = context;
  }

  flood(colour: string, top = this.box.top, bottom = this.box.bottom + 1): void {
    this.context.fillStyle = colour;
    this.context.fillRect(this.box.left, top, this.box.right - this.box.left + 1, bottom - top);
  }

  /** Fills an outline, fattened on all sides by `swell`. */
  fill(outline: Line, colour: string, swell = 0): void {
    const path = trace(outline, true);
    this.context.fillStyle = colour;
    this.context.fill(path);
    if (swell) this.strokePath(path, colour, swell * 2, []);
  }

  stroke(line: Line, colour: string, width: number, dashes: number[] = []): void {
    this.strokePath(trace(line, false), colour, width, dashes);
  }

  oval([x, y]: Point, radius: number, squash: number, colour: string): void {
    const { left, top, right, bottom } = this.box;
    if (x < left - radius || x > right + radius || y < top - radius || y > bottom + radius) return;
    this.context.fillStyle = colour;
    this.context.beginPath();
    this.context.ellipse(x, y, radius, radius * squash, 0, 0, Math.PI * 2);
    this.context.fill();
  }

  /** Keeps what `paint` does inside some clockwise outlines. */
  within(outlines: readonly Line[], paint: () => void): void {
    this.context.save();
    this.context.clip(outlines.reduce((path, outline) => trace(outline, true, path), new Path2D()));
    paint();
    this.context.restore();
  }

  /** Like `within`, for thousands of strokes: each would pay for the outline, so they are cut out in one piece. */
  inlay(outline: Line, paint: (patch: Brush) => void): void {
    const { box, density } = this;
    const { left, top, right, bottom } = boundsOf(outline);
    const pixels = (units: number) => Math.max(0, Math.floor(units * density));
    const [x, y] = [pixels(left - box.left), pixels(top - box.top)];
    const corner = { left: box.left + x / density, top: box.top + y / density };
    const patch = new Brush(
      { ...corner, right: Math.min(right, box.right), bottom: Math.min(bottom, box.bottom) },
      density,
    );
    paint(patch);
    this.within([outline], () => {
      this.context.resetTransform();
      this.context.drawImage(patch.context.canvas, x, y);
    });
  }

  picture(bitmap: ImageBitmap, { left, top, right, bottom }: Bounds): void {
    this.context.imageSmoothingQuality = "medium";
    this.context.drawImage(bitmap, left, top, right - left, bottom - top);
  }

  figure({ shapes, picture, box }: Figure, tint?: Tint): void {
    const { context } = this;
    if (picture) this.picture(picture.bitmap, box);
    for (const { d, matrix, fill, stroke, width, opacity } of shapes) {
      const path = new Path2D(d);
      context.save();
      context.setTransform(context.getTransform().multiply(new DOMMatrix(matrix)));
      context.globalAlpha = opacity;
      // The ink goes under the fill, so that only its outer half shows.
      if (stroke !== "none") this.strokePath(path, tinted(stroke, tint), width, []);
      if (fill !== "none") {
        context.fillStyle = tinted(fill, tint);
        context.fill(path);
      }
      context.restore();
    }
  }

  private strokePath(path: Path2D, colour: string, width: number, dashes: number[]): void {
    this.context.strokeStyle = colour;
    this.context.lineWidth = width;
    this.context.setLineDash(dashes);
    this.context.stroke(path);
  }
}

/** Draws each prop once for each tint and size, then copies it: a wood is a thousand copies of a few trees. */
export class Stamps {
  private readonly cut = new Map<string, Brush>();

  constructor(
    private readonly brush: Brush,
    private readonly figures: Figures,
    private readonly tints: Record<string, Tint>,
  ) {}

  press({ prop, at, scale = 1, tint = "", flip }: Prop): void {
    const figure = this.figures[prop];
    if (!figure) return;
    const key = `${prop} ${tint} ${scale}`;
    let stamp = this.cut.get(key);
    if (!stamp) {
      stamp = new Brush(figure.box, this.brush.density * scale);
      stamp.figure(figure, this.tints[tint]);
      this.cut.set(key, stamp);
    }
    // Landing on whole pixels keeps the ink sharp, and the copy quick.
    const { context, box, density } = this.brush;
    const footX = Math.round((at[0] - box.left) * density);
    const footY = Math.round((at[1] - box.top) * density);
    context.save();
    context.setTransform(flip ? -1 : 1, 0, 0, 1, footX, footY);
    const corner = (units: number) => Math.round(units * density * scale);
    context.drawImage(stamp.context.canvas, corner(figure.box.left), corner(figure.box.top));
    context.restore();
  }
}
