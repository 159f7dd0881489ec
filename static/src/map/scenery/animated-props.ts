import { el } from "../../core/dom";
import type { MapView } from "../../core/messages";
import { SeededRandom } from "../geometry";
import type { LoadedMap } from "../map-cache";
import { pin } from "../nodes/pin";
import { drawFigure } from "./prop-sheets";
import { isAnimated } from "./types";

/** The props that cannot be painted in: each is a small element, moved only by transform and opacity. */
export class AnimatedProps {
  readonly element = el("div", "map-life");
  private readonly awaiting: [node: string, element: HTMLElement][] = [];

  constructor({ layout: { scenery }, figures }: LoadedMap) {
    for (const { prop, at, scale, tint = "", flip, motion = "", after } of scenery.props.filter(isAnimated)) {
      const mover = el("div", "", drawFigure(figures[prop], scale, scenery.tints[tint]));
      mover.dataset.motion = motion;
      // Out of step with one another.
      mover.style.animationDelay = `${new SeededRandom(at.join()).roll(-30, 0)}s`;
      const element = pin(flip ? "flipped" : "", at, mover);
      if (after) this.awaiting.push([after, element]);
      this.element.append(element);
    }
  }

  show({ nodes }: MapView): void {
    for (const [node, element] of this.awaiting) element.hidden = !nodes[node]?.done;
  }
}
