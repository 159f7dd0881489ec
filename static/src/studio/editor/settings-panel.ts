/** The panel beside the map: the settings of whatever is chosen, or else of the map. */
import { button, el } from "../../core/dom";
import { action, field, hint, multiPicker, picker, row, textBox, toast } from "../controls";
import { toolIcon } from "../tool-icons";
import {
  allowsSetting,
  type Draft,
  link,
  type MapItem,
  neighboursOf,
  nodeOf,
  nodesOf,
  setKind,
  unlink,
  type WrittenNode,
} from "./draft";
import { type FormOptions, form, type Schema, type Settings } from "./form";
import { isSparePoint, SHAPE_LISTS, type ShapeItem, settingsOf } from "./terrain/shapes";

export interface EditorData {
  maps: Record<string, string>;
  start: string;
  schemas: Record<"map" | "scenery", Schema>;
  ids: Record<string, string[]>;
  /** Ids, as map/node, that were renamed. Saves may still hold them. */
  former_nodes: string[];
  /** Each sheet of props, with all that a map must list to use it. */
  sheets: Record<string, string[]>;
  read_only: string;
}

export interface EditorActions {
  data(): EditorData;
  draft(): Draft;
  /** Edits the draft. The panel is redrawn only if `choose` is given. */
  edit(change: (draft: Draft) => void, choose?: MapItem): void;
  rename(from: string, to: string): void;
  remove(): void;
  play(node: string): void;
}

type Kind = NonNullable<WrittenNode["kind"]>;

const USUAL: Record<Kind, string[]> = {
  path: [],
  encounter: ["name", "fights", "scene"],
  event: ["name", "scene"],
  exit: ["name", "to"],
  location: ["name", "to", "scene"],
  settlement: ["name", "to", "scene"],
  treasure: ["gives"],
  secret: ["name", "opens", "scene"],
};
/** The rest of a scenery file is drawn on the map, or written by hand. */
const PLAIN_SCENERY = ["size", "backdrop", "horizon", "sheets"];

/** What the panel shows of a draft. It is drawn again when this changes under it. */
export function inspectedData(draft: Draft, thing?: MapItem): unknown {
  const id = nodeOf(thing);
  if (id) return [id, nodesOf(draft).get(id), neighboursOf(draft, id)];
  if (thing && "list" in thing) return [thing, settingsOf(draft.scenery, thing)];
  if (thing) return [thing, "prop" in thing && draft.scenery.props?.[thing.prop]];
  return [
    { ...draft.map, nodes: [...nodesOf(draft).keys()] },
    Object.entries(draft.scenery).filter(([key]) => PLAIN_SCENERY.includes(key)),
  ];
}

export function inspect(thing: MapItem | undefined, editor: EditorActions): HTMLElement[] {
  if (!thing) return mapPanel(editor);
  if ("prop" in thing) return propPanel(thing.prop, editor);
  if ("list" in thing) return shapePanel(thing, editor);
  if (!("road" in thing)) return nodePanel(nodeOf(thing) ?? "", editor);
  return [heading("Road", deleteButton("Unlink", editor)), hint(`It joins ${thing.road.join(" and ")}, both ways.`)];
}

const heading = (title: string, ...buttons: HTMLElement[]) => el("header", "", el("h2", "", title), ...buttons);

const deleteButton = (name: string, { remove }: EditorActions) =>
  Object.assign(button("plain tool editor-writes", remove, toolIcon("bin")), {
    ariaLabel: name,
    title: `${name} (Delete)`,
  });

const settings = (...parts: HTMLElement[]) => el("fieldset", "editor-form editor-writes", ...parts);

const idsFor =
  (editor: EditorActions): FormOptions["ids"] =>
  (kind) =>
    kind === "node of this map" ? [...nodesOf(editor.draft()).keys()] : (editor.data().ids[kind] ?? []);

function nodePanel(firstId: string, editor: EditorActions): HTMLElement[] {
  // The panel outlives a rename, or the press that ended the typing would land on nothing.
  let id = firstId;
  const nodes = nodesOf(editor.draft());
  const node = nodes.get(id) as WrittenNode;
  const schema = editor.data().schemas.map.properties?.nodes?.additionalProperties || {};
  const ids = idsFor(editor);
  const own = (draft: Draft) => nodesOf(draft).get(id) as WrittenNode;
  const beyond = () => `${own(editor.draft()).to}/`;
  const hints: FormOptions = {
    ids,
    usual: USUAL[node.kind ?? "path"],
    offers: (key) => allowsSetting(node.kind, key) && key !== "kind" && key !== "links",
    choices: { arrive: () => ids("node").flatMap((to) => (to.startsWith(beyond()) ? to.slice(beyond().length) : [])) },
  };

  const idBox = textBox(id, (typed) => {
    const wanted = typed.trim().normalize();
    const free = !Object.hasOwn(editor.draft().map.nodes, wanted);
    if (free && /^[\p{L}\p{N}][\p{L}\p{N}_-]{0,63}$/u.test(wanted)) {
      editor.rename(id, wanted);
      id = wanted;
    }
    idBox.value = id;
    if (wanted !== id) toast("An id is up to 64 letters, digits and hyphens, and no other node's.", "bad");
  });
  const relink = (wanted: string[]) =>
    editor.edit(
      (draft) => {
        for (const other of neighboursOf(draft, id)) if (!wanted.includes(other)) unlink(draft, [id, other]);
        for (const other of wanted) link(draft, [id, other]);
      },
      { node: id },
    );
  const kind = picker(Object.keys(USUAL) as Kind[], node.kind ?? "path", (wanted) =>
    editor.edit((draft) => setKind(own(draft), wanted), { node: id }),
  );
  const others = [...nodes.keys()].filter((other) => other !== id);
  return [
    heading(
      "Node",
      action("Play from here", () => editor.play(id), "boot"),
      deleteButton("Delete node", editor),
    ),
    settings(
      row(field("Id", idBox), field("Kind", kind)),
      field("Roads to", multiPicker(others, neighboursOf(editor.draft(), id), relink)),
      form(schema, node, hints, (now) => editor.edit(({ map }) => Object.assign(map.nodes, { [id]: now }))),
    ),
  ];
}

function propPanel(index: number, editor: EditorActions): HTMLElement[] {
  const { scenery } = editor.draft();
  const prop = { ...scenery.props?.[index] };
  const hints: FormOptions = {
    ids: idsFor(editor),
    usual: ["scale", "tint", "flip", "motion"],
    offers: (key) => key !== "prop",
    choices: {
      tint: () => Object.keys(scenery.tints ?? {}).filter((name) => name !== "note"),
      after: () => [...nodesOf(editor.draft()).keys()],
    },
  };
  const schema = editor.data().schemas.scenery.properties?.props?.items ?? {};
  const keep = (now: Settings) => editor.edit((draft) => Object.assign(draft.scenery.props ?? [], { [index]: now }));
  return [
    heading(`Prop: ${prop.prop}`, deleteButton("Delete prop", editor)),
    settings(form(schema, prop, hints, keep)),
  ];
}

function shapePanel(shape: ShapeItem, editor: EditorActions): HTMLElement[] {
  const { scenery } = editor.draft();
  const [{ name, points }, written] = [SHAPE_LISTS[shape.list], settingsOf(scenery, shape)];
  const hints: FormOptions = {
    ids: idsFor(editor),
    usual: ["cliff", "raised", "falls"],
    offers: (key) => key !== points && key !== "note",
  };
  const schema = editor.data().schemas.scenery.properties?.[shape.list]?.items ?? {};
  const keep = (now: Settings) =>
    editor.edit((draft) => Object.assign(draft.scenery[shape.list] ?? [], { [shape.index]: now }));
  const title = written?.raised ? "Plateau" : name;
  return [
    heading(title, deleteButton(`Delete ${isSparePoint(scenery, shape) ? "point" : title.toLowerCase()}`, editor)),
    ...(written ? [settings(form(schema, written, hints, keep))] : []),
    hint("Drag a large dot to move it, a small one to add a point, or the line to move it all."),
  ];
}

function mapPanel(editor: EditorActions): HTMLElement[] {
  const part = (file: keyof Draft, usual: string[], offers: (key: string) => boolean) =>
    form(editor.data().schemas[file], editor.draft()[file], { ids: idsFor(editor), usual, offers }, (now) =>
      editor.edit((draft) => {
        // Only the form's own keys: the rest may have moved on since it was drawn.
        const written: Settings = draft[file];
        for (const key of Object.keys({ ...written, ...now }).filter(offers)) {
          if (key in now) written[key] = now[key];
          else delete written[key];
        }
      }),
    );
  return [
    heading(
      "Map",
      action("Play from the entry", () => editor.play(editor.draft().map.entry), "boot"),
    ),
    settings(
      part("map", [], (key) => key !== "nodes"),
      el("h2", "", "Scenery"),
      part("scenery", ["size"], (key) => PLAIN_SCENERY.includes(key)),
    ),
  ];
}
