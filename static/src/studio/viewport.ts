import { select } from "d3-selection";
import { zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import { el } from "../core/dom";
import { type Bounds, middleOf, type Point } from "../map/geometry";
import { iconButton } from "./tool-icons";

const ZOOM_STEP = 1.4;

export const ARROW_KEYS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Pans and zooms a board behind a surface: by dragging, the wheel or a pinch. */
export class Viewport {
  private readonly behaviour = zoom<HTMLElement, unknown>().scaleExtent([0.05, 3]).clickDistance(5);

  constructor(
    private readonly surface: HTMLElement,
    board: HTMLElement,
  ) {
    this.behaviour.on("zoom", ({ transform: { x, y, k } }) => {
      board.style.translate = `${x}px ${y}px`;
      board.style.setProperty("--zoom", k);
    });
    select(surface).call(this.behaviour).on("dblclick.zoom", null);
  }

  get scale(): number {
    return zoomTransform(this.surface).k;
  }

  /** The point of the map under a pixel of the surface. */
  pointAt([x, y]: Point): Point {
    const [left, top] = zoomTransform(this.surface).invert([x, y]);
    return [Math.round(left), Math.round(top)];
  }

  /** Moves the board by pixels of the surface. */
  panBy(dx: number, dy: number): void {
    this.behaviour.translateBy(select(this.surface), dx / this.scale, dy / this.scale);
  }

  copyView(other: Viewport): void {
    this.behaviour.transform(select(this.surface), zoomTransform(other.surface));
  }

  /** The zoom buttons, for a corner of the surface. */
  buttons(wholeLabel: string, showWhole: () => void): HTMLElement {
    const zoomBy = (factor: number) => () => this.behaviour.scaleBy(select(this.surface), factor);
    return el(
      "div",
      "zoom-buttons",
      iconButton("closer", "Zoom in", zoomBy(ZOOM_STEP)),
      iconButton("farther", "Zoom out", zoomBy(1 / ZOOM_STEP)),
      iconButton("whole", wholeLabel, showWhole),
    );
  }

  /** Shows all of a box, unless that takes a scale below `least`: then it shows the part round `focus`. */
  frame(box: Bounds, least = 0, focus = middleOf(box)): void {
    const { clientWidth: width, clientHeight: height } = this.surface;
    const whole = Math.min(1, width / (box.right - box.left), height / (box.bottom - box.top));
    const scale = Math.max(least, whole);
    const along = (screen: number, from: number, to: number, wish: number) => {
      const half = Math.min(screen / 2 / scale, (to - from) / 2);
      return screen / 2 - scale * Math.max(from + half, Math.min(to - half, wish));
    };
    const [x, y] = [along(width, box.left, box.right, focus[0]), along(height, box.top, box.bottom, focus[1])];
    this.behaviour.transform(select(this.surface), zoomIdentity.translate(x, y).scale(scale));
  }
}
