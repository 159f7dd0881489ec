/** What a tap and a drag do with each tool. */

import type { Point } from "../../../map/geometry";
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
  unlink,
} from "../draft";
import type { PropChoice } from "../palette";
import type { DragState } from "./gestures";

export const TOOLS = {
  move: { name: "Move", key: "v", advice: "Drag anything, or press it for its settings." },
  node: { name: "Node", key: "n", advice: "Press the ground to add a node and its road." },
  road: { name: "Road", key: "r", advice: "Drag from node to node to link or unlink." },
  prop: { name: "Prop", key: "p", advice: "Pick a picture, then press the map to plant it." },
};

export type Tool = keyof typeof TOOLS;

export function canDrag(tool: Tool, thing: MapItem, chosen?: MapItem): boolean {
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
  if (tool === "prop") return stamp && addProp(draft, { prop: stamp.prop, at }, stamp.sheets);
  if (tool === "node" && !node) return addNode(draft, at, former, from);
  if (tool === "road" && node && from && node !== from) {
    toggleRoad(draft, from, node);
    return undefined;
  }
  return node ? { node } : tool === "road" && thing && "prop" in thing ? undefined : thing;
}

export function drop(tool: Tool, draft: Draft, { thing, from, to, over }: DragState): void {
  const [start, end] = [nodeOf(thing), nodeOf(over)];
  if (tool !== "road") move(draft, thing, [to[0] - from[0], to[1] - from[1]]);
  else if (start && end) toggleRoad(draft, start, end);
}

/** The line that the road tool pulls out of a node. */
export const pendingRoadLine = (draft: Draft, { thing, from, to }: DragState) => [
  nodesOf(draft).get(nodeOf(thing) ?? "")?.at ?? from,
  to,
];

function toggleRoad(draft: Draft, from: string, to: string): void {
  (neighboursOf(draft, from).includes(to) ? unlink : link)(draft, [from, to]);
}
