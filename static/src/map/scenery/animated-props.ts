import { el } from "../../core/dom";
import type { MapView } from "../../core/messages";
import { Dice } from "../geometry";
import type { Chart } from "../map-cache";
import { pin } from "../nodes/pin";
import { drawFigure } from "./prop-sheets";
import { isLive } from "./types";

/** The props that cannot be painted in: each is a small element, moved only by transform and opacity. */
export class Life {
  readonly element = el("div", "map-life");
  private readonly awaiting: [node: string, element: HTMLElement][] = [];

  constructor({ layout: { scenery }, figures }: Chart) {
    for (const { prop, at, scale, tint = "", flip, motion = "", after } of scenery.props.filter(isLive)) {
      const mover = el("div", "", drawFigure(figures[prop], scale, scenery.tints[tint]));
      mover.dataset.motion = motion;
      // Out of step with one another.
      mover.style.animationDelay = `${new Dice(at.join()).roll(-30, 0)}s`;
      const element = pin(flip ? "flipped" : "", at, mover);
      if (after) this.awaiting.push([after, element]);
      this.element.append(element);
    }
  }

  show({ nodes }: MapView): void {
    for (const [node, element] of this.awaiting) element.hidden = !nodes[node]?.done;
  }
}
