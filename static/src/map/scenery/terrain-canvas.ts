import { el } from "../../core/dom";
import { animate } from "../../core/motion";
import { urlFor } from "../../core/urls";
import type { PaintJob } from "../paint/terrain";
import { sketchTerrain } from "./terrain-sketch";
import { extentOf, type Layout, type Scenery } from "./types";

declare const PAINTER_URL: string;

const FADE_IN = { duration: 350, easing: "ease-out" };

/** Preloads the painter's worker script. */
export const fetchPainter = () => fetch(urlFor(PAINTER_URL)).then((response) => response.blob());

/** A map's painting. It keeps its old picture until a new one is ready. */
export class TerrainCanvas {
  private readonly canvas = el("canvas", "map-terrain");
  readonly element = el("div", "map-ground", this.canvas);
  /** Resolves once there is something to see. */
  readonly ready: Promise<void>;
  private finish = () => {};
  private painter?: Worker;

  constructor() {
    this.ready = new Promise((resolve) => {
      this.finish = resolve;
    });
  }

  /** Shows a sketch at once, over which the first painting fades in. Resolves when that has come. */
  sketch(layout: Layout): Promise<void> {
    this.canvas.before(sketchTerrain(layout));
    this.element.classList.add("unpainted");
    this.finish();
    return new Promise((resolve) => {
      this.finish = resolve;
    });
  }

  /** Paints in a new worker, whose memory is freed when it ends. A later call cancels an earlier one. */
  paint(job: PaintJob): void {
    const { layout, backdrop } = job;
    this.painter?.terminate();
    const painter = new Worker(urlFor(PAINTER_URL), { type: "module" });
    this.painter = painter;
    const done = (picture: ImageBitmap | null) => {
      painter.terminate();
      if (painter === this.painter) this.display(layout.scenery, picture);
    };
    painter.onmessage = ({ data }) => done(data);
    painter.onerror = ({ message }) => {
      // Roads and nodes on bare ground can still be played.
      reportError(new Error(`The map could not be painted: ${message}`));
      done(null);
    };
    painter.postMessage(job, backdrop ? [backdrop] : []);
  }

  private display(scenery: Scenery, picture: ImageBitmap | null): void {
    const { left, top, right, bottom } = extentOf(scenery);
    Object.assign(this.canvas.style, {
      left: `${left}px`,
      top: `${top}px`,
      width: `${right - left}px`,
      height: `${bottom - top}px`,
      background: scenery.colours.ground[0],
    });
    if (picture) Object.assign(this.canvas, { width: picture.width, height: picture.height });
    this.canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(picture);
    this.element.classList.remove("unpainted");
    const sketch = this.canvas.previousElementSibling;
    if (sketch) animate(this.canvas, { opacity: [0, 1] }, FADE_IN).then(() => sketch.remove());
    this.finish();
  }
}
