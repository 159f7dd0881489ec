/** The map editor's tab: the toolbar and keys round one map's editor. See docs/designers/map-editor.md. */
import { keyName } from "../../core/input";
import "../../map/map.css";
import "./editor.css";
import { button, el, fill, icon } from "../../core/dom";
import { api } from "../api";
import { action, picker } from "../controls";
import { address, type OpenTab, setAddress } from "../tab";
import { iconButton, toolIcon } from "../tool-icons";
import { ARROW_KEYS } from "../viewport";
import { TOOLS, type Tool } from "./canvas/tools";
import { same } from "./draft";
import { MapEditor } from "./map-editor";
import { mapPath, OpenMap, type SavedMap } from "./open-map";
import type { EditorData } from "./settings-panel";

/** Every map opened since the page loaded, the latest last. Its history and unsaved work outlive the tab. */
const opened = new Map<string, OpenMap>();

addEventListener("beforeunload", (event) => {
  if ([...opened.values()].some((map) => map.pending)) event.preventDefault();
});

const goTo = (id: string) => location.assign(address("editor", id));

export const open: OpenTab = async ({ root, path, signal, onContent }) => {
  let data = await api<EditorData>("editor");
  const candidates = [path[0], [...opened.keys()].at(-1), data.start];
  const id = candidates.find((id) => id && (opened.has(id) || Object.hasOwn(data.maps, id))) ?? data.start;
  const map = opened.get(id) ?? new OpenMap(id, await api<SavedMap>(mapPath(id)));
  if (signal.aborted) return;
  opened.delete(id);
  opened.set(id, map);
  setAddress("editor", id);

  const others = [...opened.values()].filter((other) => other !== map);
  const editor = new MapEditor(map, data, others);
  const chooser = el("div", "editor-chooser");
  const listMaps = () => {
    const maps = Object.entries({ ...data.maps, [id]: map.draft.map.name });
    fill(chooser, Object.assign(picker(maps, id, goTo), { ariaLabel: "Map" }));
  };
  const create = action("New map", () =>
    editor.askForNewMap((made) => {
      opened.set(made.id, made);
      goTo(made.id);
    }),
  );
  const selectTool = (tool: Tool) => {
    editor.selectTool(tool);
    showState();
  };
  const tools = Object.entries(TOOLS).map(([tool, { name, key }]) => {
    const element = button("plain tool", () => selectTool(tool as Tool), toolIcon(tool as Tool), el("span", "", name));
    return [tool, Object.assign(element, { ariaLabel: name, title: `${name} (${key.toUpperCase()})` })] as const;
  });
  const [undo, redo] = [iconButton("undo", "Undo", map.undo), iconButton("redo", "Redo", map.redo)];
  const status = Object.assign(el("p", "editor-status"), { role: "status" });
  const showState = () => {
    for (const [tool, element] of tools) {
      Object.assign(element, {
        ariaPressed: String(tool === editor.tool),
        disabled: !editor.writable && tool !== "move",
      });
    }
    [undo.disabled, redo.disabled, create.disabled] = [!map.past.length, !map.future.length, !editor.writable];
    fill(status, ...saveStatus([map, ...others], editor.writable));
  };

  const zoom = editor.viewport.buttons("Show the whole map", () => editor.showWhole());
  const kit = el("div", "editor-kit", ...tools.map(([, element]) => element), undo, redo);
  fill(
    root,
    el("div", "editor-bar", chooser, create, kit, status),
    el("div", "editor-view", editor.surface, zoom, el("div", "editor-words", editor.notice, editor.advice)),
    editor.panel,
  );

  const changed = () => {
    showState();
    editor.show(data);
  };
  for (const each of opened.values()) each.addEventListener("change", changed, { signal });
  addEventListener("keydown", (event) => handleKey(event, editor, selectTool) && event.preventDefault(), { signal });
  onContent(async () => {
    map.sync();
    const { maps } = data;
    data = await api<EditorData>("editor");
    if (!same(maps, data.maps)) listMaps();
    changed();
  });
  listMaps();
  showState();
  if (id in data.maps) map.sync();
  await editor.start();
};

/** The save status of all the maps that the page has opened, since leaving it would lose the work on any. */
function saveStatus(maps: OpenMap[], writable: boolean): [Element, string] {
  if (!writable) return [icon("lock"), "Read-only"];
  if (maps.some((map) => map.blocked)) return [icon("heart-cracked"), "Not saved"];
  return maps.some((map) => map.pending) ? [icon("quill"), "Saving"] : [icon("tick"), "Saved"];
}

/** Acts on a key, and returns whether it was one of the editor's. */
function handleKey(event: KeyboardEvent, editor: MapEditor, selectTool: (tool: Tool) => void): boolean {
  const { target, key, shiftKey } = event;
  if (event.altKey || (target instanceof Element && target.closest("input"))) return false;
  const letter = keyName(event);
  if (event.ctrlKey || event.metaKey) {
    if (letter !== "z" && letter !== "y") return false;
    (letter === "y" || shiftKey ? editor.open.redo : editor.open.undo)();
    return true;
  }
  if (target instanceof Element && target.closest("select")) return false;
  const tool = (Object.keys(TOOLS) as Tool[]).find((tool) => TOOLS[tool].key === letter);
  const [arrow, stride] = [ARROW_KEYS[key], shiftKey ? 1 : 10];
  if (tool) selectTool(tool);
  else if (arrow) editor.nudgeChosen(arrow[0] * stride, arrow[1] * stride);
  else if (key === "Delete" || key === "Backspace") editor.removeChosen();
  else if (key === "Escape") {
    selectTool("move");
    editor.choose();
  } else return false;
  return true;
}
