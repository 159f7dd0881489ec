import { type D3DragEvent, drag } from "d3-drag";
import { pointer, select } from "d3-selection";
import { distance, type Line, type Point } from "../../../map/geometry";
import { Viewport } from "../../viewport";
import type { MapItem } from "../draft";
import { thingAt } from "./canvas";

/** Pixels that a finger may wander and still be tapping. */
const SLOP = 5;

export interface DragState {
  /** What is held. Without it, the drag began on the ground. */
  thing?: MapItem;
  from: Point;
  to: Point;
  /** Every point that it has passed. */
  stroke: Line;
  /** What lies under the pointer now. */
  over?: MapItem;
}

export interface PointerHandlers {
  /** Whether this can be dragged. Dragging anything else pans the map. */
  canDrag(thing?: MapItem): boolean;
  tap(thing: MapItem | undefined, at: Point): void;
  pull(pull: DragState): void;
  /** Ends a drag. Without an argument, it was cancelled. */
  drop(pull?: DragState): void;
}

/** Turns a mouse or a finger on the surface into taps and drags, in the map's units. */
export function listenForGestures(surface: HTMLElement, board: HTMLElement, gestures: PointerHandlers): Viewport {
  type DragSubject = { x: number; y: number; thing?: MapItem };
  const take = ({ x, y, sourceEvent, active }: D3DragEvent<HTMLElement, unknown, DragSubject>) => {
    const thing = thingAt(sourceEvent.target);
    return !active && gestures.canDrag(thing) ? { x, y, thing } : undefined;
  };
  const follow = (start: D3DragEvent<HTMLElement, unknown, DragSubject>) => {
    const from = viewport.pointAt([start.x, start.y]);
    let pull: DragState | undefined;
    start.on("drag", ({ x, y }) => {
      if (!pull && distance([x, y], [start.x, start.y]) <= SLOP) return;
      const { left, top } = surface.getBoundingClientRect();
      const over = thingAt(document.elementFromPoint(left + x, top + y));
      const to = viewport.pointAt([x, y]);
      pull = { thing: start.subject.thing, from, to, stroke: [...(pull?.stroke ?? [from]), to], over };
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
