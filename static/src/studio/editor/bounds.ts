/** Keeps nodes where a player can reach them: inside the map. */
import { clamp, type Point } from "../../map/geometry";
import { type Draft, move, nodesOf, same } from "./draft";

/** Map units from a node to the edge, so that its whole marker is on the map. */
const MARGIN = 40;
/** A map with no size of its own grows with its nodes, to the most that a scenery file may give. */
const LARGEST: Point = [5800, 5800];

/**
 * Corrects an edit of `before`: a node that it placed stops at the edge, and a size that it cut stops at the nodes.
 * `drawn` is the size that the map had. Nodes that the edit did not touch stay as they were written.
 */
export function keepNodesOnMap(draft: Draft, before: Draft, drawn: Point): void {
  const { scenery } = draft;
  const [nodes, earlier] = [nodesOf(draft), nodesOf(before)];
  if (scenery.size && !same(scenery.size, before.scenery.size)) {
    const farthest = (axis: 0 | 1) => Math.max(...[...nodes.values()].map(({ at }) => at[axis] + MARGIN));
    scenery.size = [Math.max(scenery.size[0], farthest(0)), Math.max(scenery.size[1], farthest(1))];
  }
  const size = scenery.size ?? (scenery.backdrop ? drawn : LARGEST);
  for (const [id, { at }] of nodes) {
    const back = (axis: 0 | 1) => clamp(at[axis], MARGIN, size[axis] - MARGIN) - at[axis];
    if (!same(at, earlier.get(id)?.at) && (back(0) || back(1))) move(draft, { node: id }, [back(0), back(1)]);
  }
}
