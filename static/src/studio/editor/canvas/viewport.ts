import { select } from "d3-selection";
import { zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import { type Bounds, middleOf, type Point } from "../../../map/geometry";

/** Pans and zooms a board behind a surface: by dragging, the wheel or a pinch. */
export class Viewport {
  private readonly behaviour = zoom<HTMLElement, unknown>().scaleExtent([0.1, 3]).clickDistance(5);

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

  zoomBy(factor: number): void {
    this.behaviour.scaleBy(select(this.surface), factor);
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
