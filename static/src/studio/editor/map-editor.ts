import { el, fill } from "../../core/dom";
import { urlFor } from "../../core/urls";
import { extentOf, type Scenery } from "../../map/scenery/types";
import { api } from "../api";
import type { Viewport } from "../viewport";
import { keepNodesOnMap } from "./bounds";
import { MapCanvas } from "./canvas/canvas";
import { type DragState, listenForGestures } from "./canvas/gestures";
import { canDrag, drop, pendingLine, TOOLS, type Tool, tap } from "./canvas/tools";
import { type Draft, exists, type MapItem, move, nodesOf, remove, same, shapeOf } from "./draft";
import { newMapPanel } from "./new-map";
import type { OpenMap } from "./open-map";
import { Palette } from "./palette";
import { renamed } from "./rename";
import { saveNotice } from "./save-notice";
import { type EditorActions, type EditorData, inspect, inspectedData } from "./settings-panel";
import { PenPicker } from "./terrain/pen-picker";

/** Any smaller, and nodes are too close for a finger. */
const MIN_INITIAL_SCALE = 0.5;

/** Edits one map: its canvas, the selected tool, what is chosen, and the panel beside it. */
export class MapEditor {
  readonly surface = Object.assign(el("div", "editor-surface"), { tabIndex: 0, role: "group", ariaLabel: "The map" });
  readonly panel = el("aside", "card scrolls editor-panel");
  readonly notice = Object.assign(el("div", "card editor-notice"), { role: "alert" });
  readonly advice = el("p", "editor-advice");
  readonly viewport: Viewport;
  tool: Tool = "move";
  private chosen?: MapItem;
  private dragging = false;
  /** What the panel and the notice were drawn from. */
  private inspected: unknown;
  private explained: unknown;
  private readonly canvas = new MapCanvas((thing) => this.choose(thing));
  private readonly palette = new Palette();
  private readonly pens = new PenPicker();

  constructor(
    readonly open: OpenMap,
    private data: EditorData,
    private readonly others: OpenMap[],
  ) {
    this.surface.append(this.canvas.element);
    this.viewport = listenForGestures(this.surface, this.canvas.element, {
      canDrag: (thing) => this.writable && canDrag(this.tool, thing, this.chosen),
      tap: (thing, at) => this.tap(thing, at),
      pull: (pull) => this.pull(pull),
      drop: (pull) => this.drop(pull),
    });
  }

  get writable(): boolean {
    return !this.data.read_only;
  }

  async start(): Promise<void> {
    await this.show();
    const { draft } = this.open;
    this.viewport.frame(extentOf(this.scenery), MIN_INITIAL_SCALE, nodesOf(draft).get(draft.map.entry)?.at);
    await this.canvas.ground.terrain.ready;
    this.surface.classList.add("painted");
  }

  async show(data = this.data): Promise<void> {
    const { draft, failure } = this.open;
    // The pickers are redrawn for new ids, but not while the designer is using them.
    if (!same(data, this.data) && !this.panel.matches(":focus-within, .asking")) this.inspected = undefined;
    this.data = data;
    if (this.chosen && !exists(draft, this.chosen)) this.chosen = undefined;
    fill(this.advice, data.read_only || TOOLS[this.tool].advice);
    this.surface.dataset.tool = this.tool;
    const blocked = this.others.filter((map) => map.blocked);
    const trouble = [failure, blocked.map((map) => map.id)];
    if (!same(trouble, this.explained)) fill(this.notice, ...saveNotice(this.open, blocked));
    this.explained = trouble;
    this.showPanel();
    await this.canvas.ground.paint(draft);
    if (!this.dragging) this.canvas.show(this.open.draft, this.chosen);
  }

  selectTool(tool: Tool): void {
    if (!this.writable) return;
    if ((tool === "terrain") !== (this.tool === "terrain")) this.chosen = undefined;
    this.tool = tool;
    this.show();
  }

  choose(thing?: MapItem): void {
    this.chosen = thing;
    if (this.panel.classList.contains("asking")) this.inspected = undefined;
    this.show();
  }

  showWhole(): void {
    this.viewport.frame(extentOf(this.scenery));
  }

  askForNewMap(onMade: (made: OpenMap) => void): void {
    fill(this.panel, ...newMapPanel(this.open, onMade, () => this.choose(this.chosen)));
    this.panel.classList.add("asking");
  }

  removeChosen(): void {
    const { chosen } = this;
    if (!chosen || !this.writable) return;
    this.chosen = undefined;
    this.open.edit((draft) => remove(draft, chosen));
  }

  nudgeChosen(dx: number, dy: number): void {
    const { chosen } = this;
    if (chosen && this.writable) this.edit((draft) => move(draft, chosen, [dx, dy]));
  }

  private get scenery(): Scenery {
    return this.canvas.ground.layout(this.open.draft).scenery;
  }

  /** Makes a step of the history that may place a node. */
  private edit(change: (draft: Draft) => void): void {
    this.open.edit((draft) => {
      change(draft);
      keepNodesOnMap(draft, this.open.draft, this.scenery.size);
    });
  }

  private tap(thing: MapItem | undefined, at: DragState["to"]): void {
    let { chosen } = this;
    const prefix = `${this.open.id}/`;
    const aliased = this.data.former_nodes.flatMap((id) => (id.startsWith(prefix) ? id.slice(prefix.length) : []));
    const former = [...aliased, ...this.open.formerIds];
    this.edit((draft) => {
      chosen = tap(this.tool, draft, { thing, at, chosen, stamp: this.palette.choice, former });
    });
    this.choose(chosen);
  }

  private pull(pull: DragState): void {
    this.dragging = true;
    const drag = this.dragOf(pull);
    const line = pendingLine(this.tool, this.open.draft, drag);
    this.canvas.showPendingLine(line);
    if (line) return;
    const preview = structuredClone(this.open.draft);
    const held = drop(this.tool, preview, drag);
    keepNodesOnMap(preview, this.open.draft, drag.size);
    this.canvas.show(preview, held);
  }

  private drop(pull?: DragState): void {
    this.dragging = false;
    this.canvas.showPendingLine();
    let dropped: MapItem | undefined;
    if (pull) {
      this.edit((draft) => {
        dropped = drop(this.tool, draft, this.dragOf(pull));
      });
    }
    this.choose(dropped);
  }

  private dragOf(pull: DragState) {
    return { ...pull, chosen: this.chosen, pen: this.pens.pen, size: this.scenery.size };
  }

  private showPanel(): void {
    const { draft } = this.open;
    const wanted = this.panelFacts(draft);
    if (same(wanted, this.inspected)) return;
    this.inspected = wanted;
    fill(this.panel, ...this.panelParts());
    this.panel.classList.remove("asking");
    for (const part of this.panel.querySelectorAll(".editor-writes")) part.toggleAttribute("disabled", !this.writable);
  }

  /** What the panel shows. It is drawn again when this changes. */
  private panelFacts(draft: Draft): unknown {
    return this.tool === "prop" ? "palette" : [this.tool === "terrain", inspectedData(draft, this.chosen)];
  }

  private panelParts(): HTMLElement[] {
    if (this.tool === "prop") return this.palette.panel(this.data.sheets, this.open.draft.scenery.sheets);
    if (this.tool !== "terrain") return inspect(this.chosen, this.actions);
    return [...this.pens.panel(), ...(shapeOf(this.chosen) ? inspect(this.chosen, this.actions) : [])];
  }

  private readonly actions: EditorActions = {
    data: () => this.data,
    draft: () => this.open.draft,
    rename: (from, to) => {
      const { draft } = this.open;
      const [node, after] = [nodesOf(draft).get(from), renamed(this.open.id, draft, { from, to })];
      this.chosen = { node: to };
      // The panel stays, unless the node's own settings name it.
      if (same(node, nodesOf(after).get(to))) this.inspected = this.panelFacts(after);
      this.open.rename({ from, to });
    },
    remove: () => this.removeChosen(),
    edit: (change, choose) =>
      this.edit((draft) => {
        change(draft);
        if (choose) this.chosen = choose;
        else this.inspected = structuredClone(this.panelFacts(draft));
      }),
    play: (node) => this.play(node),
  };

  /** Plays from a node. The tab is opened during the press, or the browser would take it for a pop-up. */
  private async play(node: string): Promise<void> {
    const game = window.open();
    try {
      await this.open.sync();
      const { url } = await api<{ url: string }>("jump", { map: this.open.id, node });
      (game ?? window).location.assign(urlFor(url));
    } catch (error) {
      game?.close();
      throw error;
    }
  }
}
