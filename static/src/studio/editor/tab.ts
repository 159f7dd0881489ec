/** The map editor: its toolbar and keys, round the workbench of one map. See docs/designers/map-editor.md. */
import "../../map/map.css";
import "./editor.css";
import { button, el, fill, icon } from "../../core/dom";
import { api } from "../api";
import { action, picker } from "../controls";
import { address, type Open, remember } from "../tab";
import { TOOLS, type Tool } from "./canvas/tools";
import { same } from "./draft";
import { type IconName, toolIcon } from "./icons";
import type { Supplies } from "./inspector";
import { Workbench } from "./map-editor";
import { type Copy, mapPath, OpenMap } from "./open-map";

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Every map opened since the page loaded, the latest last. Its history and unsaved work outlive the tab. */
const opened = new Map<string, OpenMap>();

addEventListener("beforeunload", (event) => {
  if ([...opened.values()].some((map) => map.pending)) event.preventDefault();
});

const goTo = (id: string) => location.assign(address("editor", id));

const iconButton = (name: IconName, label: string, onPress: () => void) =>
  Object.assign(button("plain editor-tool", onPress, toolIcon(name)), { ariaLabel: label, title: label });

export const open: Open = async ({ root, path, signal, onContent }) => {
  let supplies = await api<Supplies>("editor");
  const candidates = [path[0], [...opened.keys()].at(-1), supplies.start];
  const id = candidates.find((id) => id && (opened.has(id) || Object.hasOwn(supplies.maps, id))) ?? supplies.start;
  const map = opened.get(id) ?? new OpenMap(id, await api<Copy>(mapPath(id)));
  if (signal.aborted) return;
  opened.delete(id);
  opened.set(id, map);
  remember("editor", id);

  const others = [...opened.values()].filter((other) => other !== map);
  const bench = new Workbench(map, supplies, others);
  const { viewport } = bench;
  const chooser = el("div", "editor-chooser");
  const listMaps = () => {
    const maps = Object.entries({ ...supplies.maps, [id]: map.draft.map.name });
    fill(chooser, Object.assign(picker(maps, id, goTo), { ariaLabel: "Map" }));
  };
  const create = action("New map", () =>
    bench.askForNewMap((made) => {
      opened.set(made.id, made);
      goTo(made.id);
    }),
  );
  const take = (tool: Tool) => {
    bench.take(tool);
    showState();
  };
  const tools = Object.entries(TOOLS).map(([tool, { name, key }]) => {
    const element = button("plain editor-tool", () => take(tool as Tool), toolIcon(tool as Tool), el("span", "", name));
    return [tool, Object.assign(element, { ariaLabel: name, title: `${name} (${key.toUpperCase()})` })] as const;
  });
  const [undo, redo] = [iconButton("undo", "Undo", map.undo), iconButton("redo", "Redo", map.redo)];
  const status = Object.assign(el("p", "editor-status"), { role: "status" });
  const showState = () => {
    for (const [tool, element] of tools) {
      Object.assign(element, {
        ariaPressed: String(tool === bench.tool),
        disabled: !bench.writable && tool !== "move",
      });
    }
    [undo.disabled, redo.disabled, create.disabled] = [!map.past.length, !map.future.length, !bench.writable];
    fill(status, ...standing([map, ...others], bench.writable));
  };

  const zoom = el(
    "div",
    "editor-zoom",
    iconButton("closer", "Zoom in", () => viewport.zoomBy(1.4)),
    iconButton("farther", "Zoom out", () => viewport.zoomBy(1 / 1.4)),
    iconButton("whole", "Show the whole map", () => bench.showWhole()),
  );
  const kit = el("div", "editor-kit", ...tools.map(([, element]) => element), undo, redo);
  fill(
    root,
    el("div", "editor-bar", chooser, create, kit, status),
    el("div", "editor-view", bench.surface, zoom, el("div", "editor-words", bench.notice, bench.advice)),
    bench.panel,
  );

  const changed = () => {
    showState();
    bench.show(supplies);
  };
  for (const each of opened.values()) each.addEventListener("change", changed, { signal });
  addEventListener("keydown", (event) => pressed(event, bench, take) && event.preventDefault(), { signal });
  onContent(async () => {
    map.sync();
    const { maps } = supplies;
    supplies = await api<Supplies>("editor");
    if (!same(maps, supplies.maps)) listMaps();
    changed();
  });
  listMaps();
  showState();
  if (id in supplies.maps) map.sync();
  await bench.start();
};

/** Of every map that the page has opened, since leaving it would lose the work on any. */
function standing(maps: OpenMap[], writable: boolean): [Element, string] {
  if (!writable) return [icon("lock"), "Read-only"];
  if (maps.some((map) => map.held)) return [icon("heart-cracked"), "Not saved"];
  return maps.some((map) => map.pending) ? [icon("quill"), "Saving"] : [icon("tick"), "Saved"];
}

/** Tells whether the key was one of the editor's. */
function pressed(event: KeyboardEvent, bench: Workbench, take: (tool: Tool) => void): boolean {
  const { target, key, shiftKey } = event;
  if (event.altKey || (target instanceof Element && target.closest("input"))) return false;
  const letter = key.toLowerCase();
  if (event.ctrlKey || event.metaKey) {
    if (letter !== "z" && letter !== "y") return false;
    (letter === "y" || shiftKey ? bench.open.redo : bench.open.undo)();
    return true;
  }
  if (target instanceof Element && target.closest("select")) return false;
  const tool = (Object.keys(TOOLS) as Tool[]).find((tool) => TOOLS[tool].key === letter);
  const [arrow, stride] = [ARROWS[key], shiftKey ? 1 : 10];
  if (tool) take(tool);
  else if (arrow) bench.nudgeChosen(arrow[0] * stride, arrow[1] * stride);
  else if (key === "Delete" || key === "Backspace") bench.removeChosen();
  else if (key === "Escape") {
    take("move");
    bench.choose();
  } else return false;
  return true;
}
