/** Loads a bitmap or an unrigged drawing, and measures its outline. */

import { assetUrl, loadText } from "../core/content";
import { unlessMissing } from "../core/missing-art";
import { asGroup, isDrawing, svg } from "../core/svg";

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

interface Row {
  y: number;
  xs: number[];
}

/** A picture is studied on a grid with this many cells along its longer side. */
const GRID = 160;
/** Fainter cells, such as those of a glow, are no part of its outline. */
const SOLID = 64;
/** Pixels that are blown up this much are pixel art, and keep their corners. */
const BLOCKY = 3;
const DRAWN_SIDE = 1024;
/** A drawing with faces, grips or colours joins the page. Any other stays an image, cropped to its own page. */
const CHANGEABLE = /data-(face|phase|grip)=|var\(--/;

/** Only the latest version of each file is kept, so that edits do not pile up. */
const loaded = new Map<string, { url: string; picture: Promise<Picture | undefined> }>();

export class Picture {
  /** The middle of each solid cell, row by row from the top. */
  readonly rows: Row[];
  /** All that is not clear margin. */
  readonly bounds: Rect;
  /** The same, with any glow or faint shadow. */
  readonly extent: Rect;
  readonly cell: number;

  /** Lengths are a bitmap's pixels, or a drawing's own units. */
  constructor(
    private readonly image: HTMLImageElement,
    readonly frame: Rect,
    private readonly pixelled: boolean,
  ) {
    this.cell = Math.max(frame.width, frame.height) / GRID;
    const { data, width, height } = this.sample(frame, frame.width / this.cell, frame.height / this.cell);
    const columns = [...Array(width).keys()];
    const rowsFrom = (alpha: number): Row[] =>
      Array.from({ length: height }, (_, row) => ({
        y: frame.y + (row + 0.5) * this.cell,
        xs: columns
          .filter((column) => (data[(row * width + column) * 4 + 3] ?? 0) >= alpha)
          .map((column) => frame.x + (column + 0.5) * this.cell),
      })).filter((row) => row.xs.length);
    this.rows = rowsFrom(SOLID);
    this.bounds = this.around(this.rows);
    this.extent = this.around(rowsFrom(1));
  }

  /** The whole picture, for a place where each of its lengths is drawn `scale` times as long. */
  element(scale: number): SVGImageElement {
    const rendering = this.isBlocky(scale) ? "pixelated" : "auto";
    return svg("image", {
      ...this.frame,
      href: this.image.src,
      preserveAspectRatio: "none",
      style: `image-rendering:${rendering}`,
    });
  }

  /** As `element`, unless the game must change the file's own markup. */
  shapesOrImage(scale: number, drawing?: SVGSVGElement): SVGElement {
    return drawing && CHANGEABLE.test(drawing.innerHTML) ? asGroup(drawing) : this.element(scale);
  }

  /** A part of it as a bitmap, which a worker can be given. */
  cut(part: Rect, width: number, height: number): ImageBitmap {
    return this.draw(part, width, height).canvas.transferToImageBitmap();
  }

  sample(part: Rect, width: number, height: number): ImageData {
    const context = this.draw(part, width, height);
    return context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  }

  private draw(part: Rect, width: number, height: number): OffscreenCanvasRenderingContext2D {
    const canvas = new OffscreenCanvas(Math.max(1, Math.round(width)), Math.max(1, Math.round(height)));
    const context = canvas.getContext("2d", { willReadFrequently: true });
    if (!context) throw new Error("No canvas to draw a picture on");
    context.imageSmoothingEnabled = !this.isBlocky(width / part.width);
    context.imageSmoothingQuality = "medium";
    context.scale(canvas.width / part.width, canvas.height / part.height);
    const { x, y, ...whole } = this.frame;
    context.drawImage(this.image, x - part.x, y - part.y, whole.width, whole.height);
    return context;
  }

  private isBlocky(scale: number): boolean {
    return this.pixelled && scale >= BLOCKY;
  }

  private around(rows: Row[]): Rect {
    const [x, width] = this.span(rows.flatMap((row) => row.xs));
    const [y, height] = this.span(rows.map((row) => row.y));
    return rows.length ? { x, y, width, height } : this.frame;
  }

  private span(middles: number[]): [start: number, length: number] {
    const sorted = Float64Array.from(middles).sort();
    const [first = 0, last = 0] = [sorted[0], sorted.at(-1)];
    return [first - this.cell / 2, last - first + this.cell];
  }
}

/** Loads a picture, cached. Resolves to nothing if the file is damaged or missing. */
export const loadPicture = (path: string) => unlessMissing(path, readOnce);

function readOnce(path: string): Promise<Picture | undefined> {
  const url = assetUrl(path);
  let entry = loaded.get(path);
  if (entry?.url !== url) {
    entry = { url, picture: isDrawing(path) ? readDrawing(path) : readBitmap(path, url) };
    entry.picture.catch(() => loaded.delete(path));
    loaded.set(path, entry);
  }
  return entry.picture;
}

async function readBitmap(path: string, url: string): Promise<Picture | undefined> {
  let image = await decode(url);
  if (!image) {
    // An image does not say why it failed. Once its bytes are known to be in the cache, only they can be at fault.
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${path}: ${response.status}`, { cause: response.status });
    await response.blob();
    image = await decode(url);
  }
  if (!image) return damaged(path);
  const { naturalWidth: width, naturalHeight: height } = image;
  return new Picture(image, { x: 0, y: 0, width, height }, Math.max(width, height) <= 512);
}

async function readDrawing(path: string): Promise<Picture | undefined> {
  const drawing = new DOMParser().parseFromString(await loadText(path), "image/svg+xml").documentElement;
  return (drawing instanceof SVGSVGElement && (await pictureOf(drawing, frameOf(drawing)))) || damaged(path);
}

/** A picture of that part of a drawing, whose view box is changed to it. */
export async function pictureOf(drawing: SVGSVGElement, frame: Rect): Promise<Picture | undefined> {
  const scale = DRAWN_SIDE / Math.max(frame.width, frame.height);
  // Browsers disagree about the size of a drawing that does not state it.
  drawing.setAttribute("viewBox", `${frame.x} ${frame.y} ${frame.width} ${frame.height}`);
  drawing.setAttribute("width", String(frame.width * scale));
  drawing.setAttribute("height", String(frame.height * scale));
  const image = await decode(
    `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(drawing))}`,
  );
  return image && new Picture(image, frame, false);
}

function frameOf(drawing: SVGSVGElement): Rect {
  const { x = 0, y = 0, width, height } = drawing.viewBox.baseVal ?? {};
  if (width && height) return { x, y, width, height };
  const stated = ({ baseVal }: SVGAnimatedLength) =>
    baseVal.unitType !== baseVal.SVG_LENGTHTYPE_PERCENTAGE && baseVal.value;
  return { x: 0, y: 0, width: stated(drawing.width) || 400, height: stated(drawing.height) || 420 };
}

function decode(src: string): Promise<HTMLImageElement | undefined> {
  const image = Object.assign(new Image(), { src });
  return image.decode().then(
    () => image,
    () => undefined,
  );
}

function damaged(path: string): undefined {
  console.warn(`${path} is damaged, and cannot be shown`);
}
