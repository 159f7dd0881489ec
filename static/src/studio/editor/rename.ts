/** A node's change of id, as the page shows it until the server has made it in every file. */
import { type Draft, isRecord, nodesOf } from "./draft";

export interface Rename {
  from: string;
  to: string;
}

export const reversed = ({ from, to }: Rename): Rename => ({ from: to, to: from });

/** A copy of the draft, with every mention in its two files changed. */
export function renamed(mapId: string, original: Draft, { from, to }: Rename): Draft {
  const draft = structuredClone(original);
  const { map, scenery } = draft;
  const id = (name: string) => (name === from ? to : name);
  const rekeyed = <T>(table: Record<string, T>) =>
    Object.fromEntries(Object.entries(table).map(([key, value]) => [id(key), value]));
  for (const node of nodesOf(draft).values()) {
    if (node.links) node.links = typeof node.links === "string" ? id(node.links) : node.links.map(id);
    if (node.to === mapId && node.arrive === from) node.arrive = to;
  }
  map.nodes = rekeyed(map.nodes);
  map.entry = id(map.entry);
  if (scenery.ribbons) scenery.ribbons = rekeyed(scenery.ribbons);
  for (const bend of scenery.bends ?? []) Object.assign(bend, { from: id(bend.from), to: id(bend.to) });
  for (const prop of scenery.props ?? []) if (prop.after === from) prop.after = to;
  renameInConditions(draft, (place) => (place === `${mapId}/${from}` ? `${mapId}/${to}` : place));
  return draft;
}

function renameInConditions(value: unknown, rename: (place: unknown) => unknown): void {
  if (typeof value !== "object" || !value) return;
  for (const [key, inner] of Object.entries(value)) {
    if (isRecord(value) && (key === "done" || key === "walked")) {
      value[key] = Array.isArray(inner) ? inner.map(rename) : rename(inner);
    }
    renameInConditions(inner, rename);
  }
}

/** Makes one rename of all that a node has had, so that an id which was refused or undone is never sent. */
export function shortened(renames: Rename[]): Rename[] {
  const short: Rename[] = [];
  for (const { from, to } of renames) {
    const earlier = short.findLast((one) => one.to === from);
    if (earlier) earlier.to = to;
    else short.push({ from, to });
  }
  return short.filter(({ from, to }) => from !== to);
}
