/** Describes nodes in words, for screen readers. */

import { text } from "../../core/content";
import type { MapView, NodeView } from "../../core/messages";
import type { Point } from "../geometry";
import type { Layout } from "../scenery/types";

const POINTS = ["east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"] as const;

const kindOf = ({ role, kind }: NodeView) => text(role ? `role.${role}` : `kind.${kind}`);

/** Most nodes have no name, so they are numbered, in an order that exploring does not change. */
export const nameOf = (id: string, node: NodeView, layout: Layout) =>
  node.name || `${kindOf(node)} ${Object.keys(layout.spots).indexOf(id) + 1}`;

function bearing(from: Point, to: Point): string {
  const eighths = Math.round((Math.atan2(to[1] - from[1], to[0] - from[0]) / Math.PI) * 4);
  return text(`map.${POINTS.at(eighths) ?? "east"}`);
}

export function describe(id: string, node: NodeView, map: MapView, neighbours: string[], layout: Layout): string {
  const isHere = id === map.here;
  const facts = [
    nameOf(id, node, layout),
    node.service ? text(`map.service.${node.service}`) : node.name && kindOf(node),
    isHere && text("map.here"),
    isHere && map.can_enter && text("map.enter"),
    node.news ? text("map.news") : node.done && node.kind !== "path" && !node.service && text("map.done"),
    id === map.goal_node && text("map.towards-goal"),
    node.locked && text("map.locked"),
    node.sparkles && text("map.sparkles"),
    node.creature && text("map.creature"),
    !node.visited && text(node.closed ? "map.closed" : "map.unvisited"),
  ];
  const places = neighbours.flatMap((other) => {
    const [from, to, known] = [layout.spots[id], layout.spots[other], map.nodes[other]];
    const isLead = map.leads.some(([start, end]) => start === id && end === other);
    if (!from || !to || !(known || isLead)) return [];
    const place = known ? nameOf(other, known, layout) : text("map.unexplored");
    return text("map.way", { place, way: bearing(from, to) });
  });
  const roads = places.length > 0 && text("map.roads", { places: places.join(", ") });
  return [facts.filter(Boolean).join(", "), roads].filter(Boolean).join(". ");
}
