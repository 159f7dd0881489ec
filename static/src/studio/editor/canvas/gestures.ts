import { type D3DragEvent, drag } from "d3-drag";
import { pointer, select } from "d3-selection";
import { distance, type Point } from "../../../map/geometry";
import type { Thing } from "../draft";
import { thingAt } from "./canvas";
import { Viewport } from "./viewport";

/** Pixels that a finger may wander and still be tapping. */
const SLOP = 5;

export interface Pull {
  thing: Thing;
  from: Point;
  to: Point;
  /** What lies under the pointer now. */
  over?: Thing;
}

export interface Gestures {
  /** Whether this can be dragged. Dragging anything else pans the map. */
  grips(thing: Thing): boolean;
  tap(thing: Thing | undefined, at: Point): void;
  pull(pull: Pull): void;
  /** With nothing, the drag was called off. */
  drop(pull?: Pull): void;
}

/** Turns a mouse or a finger on the surface into taps and drags, in the map's units. */
export function listen(surface: HTMLElement, board: HTMLElement, gestures: Gestures): Viewport {
  type Grip = { x: number; y: number; thing: Thing };
  const take = ({ x, y, sourceEvent, active }: D3DragEvent<HTMLElement, unknown, Grip>) => {
    const thing = thingAt(sourceEvent.target);
    return thing && !active && gestures.grips(thing) ? { x, y, thing } : undefined;
  };
  const follow = (start: D3DragEvent<HTMLElement, unknown, Grip>) => {
    const from = viewport.pointAt([start.x, start.y]);
    let pull: Pull | undefined;
    start.on("drag", ({ x, y }) => {
      if (!pull && distance([x, y], [start.x, start.y]) <= SLOP) return;
      const { left, top } = surface.getBoundingClientRect();
      const over = thingAt(document.elementFromPoint(left + x, top + y));
      pull = { thing: start.subject.thing, from, to: viewport.pointAt([x, y]), over };
      gestures.pull(pull);
    });
    start.on("end", ({ sourceEvent }) => pull && gestures.drop(sourceEvent.type === "touchcancel" ? undefined : pull));
  };

  // Dragging listens first, so that the map does not pan under what is held.
  select(surface).call(
    drag<HTMLElement, unknown>().container(surface).clickDistance(SLOP).subject(take).on("start", follow),
  );
  const viewport = new Viewport(surface, board);
  // A setting that is being typed is finished before anything else is chosen.
  surface.onpointerdown = () => surface.focus();
  surface.onclick = (event) => {
    if (event.detail) gestures.tap(thingAt(event.target), viewport.pointAt(pointer(event, surface)));
  };
  return viewport;
}
