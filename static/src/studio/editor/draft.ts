/** A map's two files as they are written, and the edits that gestures make to them in place. */
import type { NodeView } from "../../core/messages";
import { distance, type Point } from "../../map/geometry";
import type { Layout, Prop, Scenery } from "../../map/scenery/types";
import { moveShape, pointsOf, removeShape, type ShapeItem } from "./terrain/shapes";

export interface WrittenNode {
  at: Point;
  kind?: NodeView["kind"];
  name?: string;
  links?: string | string[];
  [setting: string]: unknown;
}

export interface Draft {
  /** A string among the nodes is a designer's note. */
  map: { name: string; stage: string; tune: string; entry: string; nodes: Record<string, WrittenNode | string> };
  scenery: Partial<Scenery>;
}

export type Road = [from: string, to: string];
export type MapItem = { node: string } | { ribbon: string } | { prop: number } | { road: Road } | ShapeItem;

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const inOrder = (_: string, value: unknown) =>
  isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

/** JSON with sorted keys, for comparing values whatever their keys' order. */
export const canonicalJson = (value: unknown) => JSON.stringify(value, inOrder);
export const same = (a: unknown, b: unknown) => a === b || canonicalJson(a) === canonicalJson(b);

export const nodesOf = ({ map }: Draft) =>
  new Map(Object.entries(map.nodes).filter((entry): entry is [string, WrittenNode] => typeof entry[1] !== "string"));

const linksOf = (node: WrittenNode | undefined) => [node?.links ?? []].flat();

/** Each road once, and the same way round as the server sends it, since that decides its curve. */
export function roadsOf(draft: Draft): Road[] {
  const nodes = nodesOf(draft);
  const roads = [...nodes].flatMap(([id, node]) => linksOf(node).map((other) => [id, other].sort() as Road));
  const real = roads.filter(([from, to]) => from !== to && nodes.has(from) && nodes.has(to));
  return [...new Map(real.map((road) => [JSON.stringify(road), road])).values()];
}

export const neighboursOf = (draft: Draft, id: string) =>
  roadsOf(draft).flatMap(([from, to]) => (from === id ? [to] : to === id ? [from] : []));

export function layoutOf(draft: Draft): Layout<Partial<Scenery>> {
  const isNote = (key: string, value: unknown) => key === "note" && typeof value === "string";
  const scenery = JSON.parse(JSON.stringify(draft.scenery, (key, value) => (isNote(key, value) ? undefined : value)));
  const spots = Object.fromEntries([...nodesOf(draft)].map(([id, { at }]) => [id, at]));
  return { scenery, spots, roads: roadsOf(draft) };
}

export function exists(draft: Draft, thing: MapItem): boolean {
  if ("road" in thing) return neighboursOf(draft, thing.road[0]).includes(thing.road[1]);
  if ("list" in thing) return (thing.point ?? 0) in pointsOf(draft.scenery, thing);
  return "prop" in thing ? thing.prop in (draft.scenery.props ?? []) : nodesOf(draft).has(nodeOf(thing) ?? "");
}

export const nodeOf = (thing?: MapItem) =>
  thing && ("node" in thing ? thing.node : "ribbon" in thing ? thing.ribbon : undefined);

export const shapeOf = (thing?: MapItem) => (thing && "list" in thing ? thing : undefined);

export function move(draft: Draft, thing: MapItem, by: Point): void {
  if ("list" in thing) moveShape(draft.scenery, thing, by);
  else movePiece(draft, thing, by);
}

/** Moves a node, ribbon or prop. A node takes its ribbon along. */
function movePiece(draft: Draft, thing: MapItem, [dx, dy]: Point): void {
  const id = nodeOf(thing) ?? "";
  const node = nodesOf(draft).get(id);
  const { scenery } = draft;
  if ("ribbon" in thing && node && !scenery.ribbons?.[id]) {
    scenery.ribbons = { ...scenery.ribbons, [id]: { at: [node.at[0], node.at[1] + 50] } };
  }
  const moved =
    "prop" in thing ? [scenery.props?.[thing.prop]] : ["node" in thing ? node : undefined, scenery.ribbons?.[id]];
  for (const one of moved) if (one?.at) one.at = [Math.round(one.at[0] + dx), Math.round(one.at[1] + dy)];
}

/** Adds a node with an id not among `former`, joined to `from` or else to the nearest node. */
export function addNode(draft: Draft, at: Point, former: string[], from?: string): MapItem {
  const nodes = nodesOf(draft);
  const [nearest] = [...nodes].sort(([, a], [, b]) => distance(a.at, at) - distance(b.at, at));
  const numbers = [...nodes.keys(), ...former].map((id) => Number(/^p(\d{1,9})$/.exec(id)?.[1] ?? 0));
  const id = `p${Math.max(0, ...numbers) + 1}`;
  draft.map.nodes[id] = { at };
  link(draft, [from ?? nearest?.[0] ?? id, id]);
  return { node: id };
}

export function link(draft: Draft, [from, to]: Road): void {
  const node = nodesOf(draft).get(from);
  if (node && from !== to && !neighboursOf(draft, from).includes(to)) node.links = [...linksOf(node), to];
}

export function unlink(draft: Draft, road: Road): void {
  for (const [from, to] of [road, road.toReversed() as Road]) {
    const node = nodesOf(draft).get(from);
    if (node && linksOf(node).includes(to)) {
      node.links = linksOf(node).filter((other) => other !== to);
      if (!node.links.length) delete node.links;
    }
    const { scenery } = draft;
    if (scenery.bends) scenery.bends = scenery.bends.filter((bend) => bend.from !== from || bend.to !== to);
  }
}

export function addProp({ scenery }: Draft, prop: Prop, sheets: string[]): MapItem {
  scenery.sheets = [...new Set([...(scenery.sheets ?? []), ...sheets])];
  scenery.props = [...(scenery.props ?? []), prop];
  return { prop: scenery.props.length - 1 };
}

export function remove(draft: Draft, thing: MapItem): void {
  if ("road" in thing) unlink(draft, thing.road);
  else if ("list" in thing) removeShape(draft.scenery, thing);
  else if ("prop" in thing) draft.scenery.props?.splice(thing.prop, 1);
  else if (nodesOf(draft).size > 1) removeNode(draft, nodeOf(thing) ?? "");
}

/** Removes a node, and joins its neighbours so that nothing is cut off. */
function removeNode(draft: Draft, id: string): void {
  const { map, scenery } = draft;
  const neighbours = neighboursOf(draft, id);
  for (const other of neighbours) unlink(draft, [id, other]);
  delete map.nodes[id];
  delete scenery.ribbons?.[id];
  for (const prop of scenery.props ?? []) if (prop.after === id) delete prop.after;
  if (map.entry === id) map.entry = neighbours[0] ?? [...nodesOf(draft).keys()][0] ?? id;
  const reachable = reachedFrom(draft, map.entry);
  const stem = neighbours.find((other) => reachable.has(other));
  for (const other of neighbours) if (stem && !reachedFrom(draft, stem).has(other)) link(draft, [stem, other]);
}

function reachedFrom(draft: Draft, start: string): Set<string> {
  const reached = new Set([start]);
  const roads = roadsOf(draft);
  for (const id of reached) for (const road of roads) if (road.includes(id)) reached.add(road[0]).add(road[1]);
  return reached;
}

/** Whether a node of this kind may have this setting. It follows `NodeSchema.check_kind`. */
export function allowsSetting(kind: WrittenNode["kind"] = "path", key: string): boolean {
  if (kind === "path") return ["at", "kind", "name", "links", "note", "sound", "colour", "if"].includes(key);
  return key === "mimic" ? kind === "treasure" : key !== "opens" || kind === "secret";
}

export function setKind(node: WrittenNode, kind: NonNullable<WrittenNode["kind"]>): void {
  const kept = Object.entries(node).filter(([key]) => key !== "kind" && allowsSetting(kind, key));
  for (const key of Object.keys(node)) delete node[key];
  Object.assign(node, kind !== "path" && { kind }, Object.fromEntries(kept));
}
