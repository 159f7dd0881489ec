/** What a tap and a drag do with each tool. */

import type { Line, Point } from "../../../map/geometry";
import {
  addNode,
  addProp,
  type Draft,
  link,
  type MapItem,
  move,
  neighboursOf,
  nodeOf,
  nodesOf,
  shapeOf,
  unlink,
} from "../draft";
import type { PropChoice } from "../palette";
import { addShape, fillGap, type Pen } from "../terrain/shapes";
import type { DragState } from "./gestures";

export const TOOLS = {
  move: { name: "Move", key: "v", advice: "Drag anything, or press it for its settings." },
  node: { name: "Node", key: "n", advice: "Press the ground to add a node and its road." },
  road: { name: "Road", key: "r", advice: "Drag from node to node to link or unlink." },
  prop: { name: "Prop", key: "p", advice: "Pick a picture, then press the map to plant it." },
  terrain: { name: "Terrain", key: "t", advice: "Drag to draw a coast or a river. Press an outline to reshape it." },
};

export type Tool = keyof typeof TOOLS;

export function canDrag(tool: Tool, thing?: MapItem, chosen?: MapItem): boolean {
  if (tool === "terrain" || !thing) return tool === "terrain";
  if (tool === "move") return !("road" in thing);
  return tool === "prop"
    ? "prop" in thing && chosen !== undefined && "prop" in chosen && chosen.prop === thing.prop
    : "node" in thing;
}

interface Tap {
  thing?: MapItem;
  at: Point;
  chosen?: MapItem;
  stamp?: PropChoice;
  /** Ids that this map's nodes have had. */
  former: string[];
}

/** Changes the draft, and gives what is chosen next. */
export function tap(tool: Tool, draft: Draft, { thing, at, chosen, stamp, former }: Tap): MapItem | undefined {
  const [node, from] = [nodeOf(thing), nodeOf(chosen)];
  const shape = shapeOf(thing);
  if (tool === "terrain") return shape?.gap ? fillGap(draft.scenery, shape) : shape;
  if (tool === "prop") return stamp && addProp(draft, { prop: stamp.prop, at }, stamp.sheets);
  if (tool === "node" && !node) return addNode(draft, at, former, from);
  if (tool === "road" && node && from && node !== from) {
    toggleRoad(draft, from, node);
    return undefined;
  }
  return node ? { node } : tool === "road" && thing && "prop" in thing ? undefined : thing;
}

interface Drag extends DragState {
  chosen?: MapItem;
  pen: Pen;
  /** Of the map. */
  size: Point;
}

/** The handle or chosen outline that a drag holds. Any other is drawn over, as when a river starts at a lake. */
function heldShape({ thing, chosen }: Drag) {
  const [held, current] = [shapeOf(thing), shapeOf(chosen)];
  return held && held.list === current?.list && held.index === current.index ? held : undefined;
}

/** Changes the draft, and gives what is chosen next. */
export function drop(tool: Tool, draft: Draft, drag: Drag): MapItem | undefined {
  const { thing, from, to, over } = drag;
  if (tool === "road") {
    const [start, end] = [nodeOf(thing), nodeOf(over)];
    if (start && end) toggleRoad(draft, start, end);
    return undefined;
  }
  const shape = heldShape(drag);
  if (tool === "terrain" && !shape) return addShape(draft.scenery, drag.pen, drag.stroke, drag.size);
  const held = shape?.gap ? fillGap(draft.scenery, shape) : thing;
  if (held) move(draft, held, [to[0] - from[0], to[1] - from[1]]);
  return held;
}

/** The line that a drag draws before it changes anything: a road out of a node, or the pen's stroke. */
export function pendingLine(tool: Tool, draft: Draft, drag: Drag): Line | undefined {
  if (tool === "road") return [nodesOf(draft).get(nodeOf(drag.thing) ?? "")?.at ?? drag.from, drag.to];
  return tool === "terrain" && !heldShape(drag) ? drag.stroke : undefined;
}

function toggleRoad(draft: Draft, from: string, to: string): void {
  (neighboursOf(draft, from).includes(to) ? unlink : link)(draft, [from, to]);
}
