import { el } from "../../core/dom";
import type { MapView } from "../../core/messages";
import { SeededRandom } from "../geometry";
import type { LoadedMap } from "../map-cache";
import { pin } from "../nodes/pin";
import { drawFigure } from "./prop-sheets";
import { isAnimated, type Prop } from "./types";

/** The props that cannot be painted in: each is a small element, moved only by transform and opacity. */
export class AnimatedProps {
  readonly element = el("div", "map-life");
  private readonly elements: [index: number, prop: Prop, element: HTMLElement][] = [];

  constructor({ layout: { scenery }, figures }: LoadedMap) {
    for (const [index, placed] of scenery.props.entries()) {
      if (!isAnimated(placed)) continue;
      const { prop, at, scale, tint = "", flip, motion = "" } = placed;
      const mover = el("div", "", drawFigure(figures[prop], scale, scenery.tints[tint]));
      mover.dataset.motion = motion;
      // Out of step with one another.
      mover.style.animationDelay = `${new SeededRandom(at.join()).roll(-30, 0)}s`;
      const element = pin(flip ? "flipped" : "", at, mover);
      this.elements.push([index, placed, element]);
      this.element.append(element);
    }
  }

  show({ nodes, props }: MapView): void {
    for (const [index, prop, element] of this.elements)
      element.hidden = Boolean((prop.after && !nodes[prop.after]?.done) || (prop.if && !props?.includes(index)));
  }
}
