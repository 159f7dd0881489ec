import { el } from "../../core/dom";
import { reducedMotion } from "../../core/motion";
import type { Point } from "../geometry";

/** A point on the map, from which its children hang. */
export function pin(className: string, [x, y]: Point, ...children: Node[]): HTMLElement {
  const element = el("div", `map-pin ${className}`, ...children);
  Object.assign(element.style, { left: `${x}px`, top: `${y}px` });
  return element;
}

/** Springs up from nothing, once the road to it has been drawn. */
export function popIn(element: Element): void {
  if (reducedMotion()) return;
  element.animate(
    { scale: [0, 1.22, 0.94, 1], offset: [0, 0.5, 0.78, 1] },
    { duration: 340, delay: 170, easing: "ease-out", fill: "backwards" },
  );
}
