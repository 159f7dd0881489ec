/** Draws an order on the board, in units of one cell. */

import { svg } from "../../../core/svg";
import type { Point } from "../../board/cell-board";
import type { FlankOrder } from "./messages";
import type { Kind } from "./parts";

/** A line in the side's colour, over a wider one in ink. */
const outlined = (d: string, className: string) => [
  svg("path", { d, class: `ink ${className}` }),
  svg("path", { d, class: `paint ${className}` }),
];

export function orderArrow({ action }: FlankOrder, kind: Kind, from: Point, to: Point): SVGGElement {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  // Each keeps to its right, so that two which meet head on are both seen.
  const along = svg("g", { transform: `translate(${from.x} ${from.y}) rotate(${angle}) translate(0 .07)` });
  if (action === "shoot") {
    along.append(...outlined(`M.4 0Q${length / 2} ${Math.abs(angle) < 90 ? -0.6 : 0.6} ${length - 0.35} 0`, "dotted"));
    return along;
  }
  const head = (tip: number) => `M${tip - 0.2}-.19L${tip} 0L${tip - 0.2} .19`;
  const heads = kind === "scout" ? head(length + 0.14) + head(length - 0.1) : head(length + 0.14);
  along.append(...outlined(`M.25 0H${length + 0.12}${heads}`, ""));
  return along;
}

/** Marks the square that an archer aims at. */
export function sights({ x, y }: Point): SVGGElement {
  const d = "M-.26 0a.26 .26 0 1 0 .52 0a.26 .26 0 1 0-.52 0M-.38 0h.2M.38 0h-.2M0-.38v.2M0 .38v-.2";
  return svg("g", { transform: `translate(${x} ${y})` }, ...outlined(d, "fine"));
}
