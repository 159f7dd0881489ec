/** The map editor's New map form. */

import { el } from "../../core/dom";
import { api } from "../api";
import { action, field, hint, row, textBox } from "../controls";
import type { Draft } from "./draft";
import { mapPath, OpenMap, type SavedMap } from "./open-map";

const slug = (name: string) =>
  name
    .normalize()
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join("-") ?? "";

/** A new map: a field with an exit to the map that it was made from, whose stage, tune and plants it borrows. */
const blank = (name: string, { id, draft: { map, scenery } }: OpenMap): Draft => ({
  map: {
    name,
    stage: map.stage,
    tune: map.tune,
    entry: "gate",
    nodes: {
      gate: { kind: "exit", at: [300, 500], name: "Way Out", to: id, links: ["p1"] },
      p1: { at: [450, 460] },
    },
  },
  scenery: {
    size: [1600, 900],
    sheets: scenery.sheets,
    tints: scenery.tints,
    lands: [
      {
        outline: [
          [-300, -300],
          [1900, -300],
          [1900, 1200],
          [-300, 1200],
        ],
        cliff: 0,
      },
    ],
    props: [],
    scatter: scenery.scatter?.filter((layer) => !(layer.region || layer.beyond || layer.woods)),
  },
});

export function newMapPanel(from: OpenMap, onMade: (made: OpenMap) => void, onCancel: () => void): HTMLElement[] {
  const [name, id] = [textBox("", () => {}, "The Sunken Garden"), textBox("", () => {}, "the-sunken-garden")];
  name.oninput = () => Object.assign(id, { value: slug(name.value) });
  const refusal = Object.assign(el("p", "refusal"), { role: "alert" });
  const make = async () => {
    const [title, mapId] = [name.value.trim(), id.value.trim().normalize()];
    if (!title || !mapId) return refusal.replaceChildren("A map needs a name and an id.");
    const draft = blank(title, from);
    await api<SavedMap>(mapPath(mapId), { draft, edition: null }, "PUT").then(
      ({ edition }) => onMade(new OpenMap(mapId, { draft, edition })),
      ({ status, message }) => refusal.replaceChildren(status === 409 ? `There is already a map "${mapId}".` : message),
    );
  };
  for (const box of [name, id]) box.onkeydown = ({ key }) => void (key === "Enter" && make());
  requestAnimationFrame(() => name.focus());
  return [
    el("header", "", el("h2", "", "New map")),
    field("Name", name),
    field("Id", id),
    hint(`It starts with a way out to ${from.draft.map.name}. To lead players in, give a node a "To" of this map.`),
    row(action("Make the map", make, "tick"), action("Cancel", onCancel)),
    refusal,
  ];
}
