import { el } from "../../../core/dom";
import type { MapView, NodeView } from "../../../core/messages";
import { Memo } from "../../../core/screen";
import { svg } from "../../../core/svg";
import { type Line, type Point, pathData } from "../../../map/geometry";
import { Marker } from "../../../map/nodes/marker";
import { pin } from "../../../map/nodes/pin";
import { drawRibbon } from "../../../map/nodes/ribbon";
import { RoadCurves } from "../../../map/road-curves";
import { Roads } from "../../../map/roads";
import type { Figures } from "../../../map/scenery/prop-data";
import { drawFigure } from "../../../map/scenery/prop-sheets";
import { isAnimated, type Layout, ribbonSpot, type Scenery } from "../../../map/scenery/types";
import { type Draft, type MapItem, nodeOf, nodesOf, same, shapeOf } from "../draft";
import { drawOutlines } from "../terrain/outlines";
import type { ShapeItem } from "../terrain/shapes";
import { DraftTerrain } from "./draft-terrain";

/** Base z-indexes. Within each layer, what is lower on the map is in front. */
const LAYER = { flat: 10_000, still: 30_000, live: 60_000, ribbon: 80_000, node: 100_000 };

export const thingAt = (target: EventTarget | null): MapItem | undefined =>
  JSON.parse((target instanceof Element && target.closest("[data-thing]")?.getAttribute("data-thing")) || "null") ??
  undefined;

/** Draws a draft as the game would, but with nothing hidden and every piece loose. */
export class MapCanvas {
  readonly element: HTMLElement;
  readonly ground = new DraftTerrain();
  private readonly roads = el("div", "editor-roads");
  private readonly pendingLine = svg("path", { class: "editor-tether" });
  private readonly outlines = svg("svg", { class: "editor-outlines" });
  private readonly sheet = el("div", "map-sheet", this.ground.terrain.element, this.roads);
  /** The elements, keyed by appearance. One that only moves must stay the same element, or a drag loses it. */
  private pieces = new Map<string, HTMLElement>();
  private figures: Figures = {};
  private readonly drawnRoads = new Memo();

  constructor(private readonly onPress: (thing: MapItem) => void) {
    this.sheet.append(this.outlines, svg("svg", { class: "editor-lines" }, this.pendingLine));
    this.element = el("div", "map-board", this.sheet);
  }

  show(draft: Draft, chosen: MapItem | undefined): void {
    const layout = this.ground.layout(draft);
    const { scenery } = layout;
    const { figures } = this.ground;
    const spare = this.pieces;
    const stale = figures !== this.figures;
    [this.pieces, this.figures] = [new Map(), figures];

    const put = (thing: MapItem, look: unknown, [x, y]: Point, layer: number, draw: () => HTMLElement) => {
      const key = JSON.stringify([thing, look]);
      const piece = (!stale && spare.get(key)) || this.sheet.appendChild(draw());
      Object.assign(piece.style, { left: `${x}px`, top: `${y}px`, zIndex: layer + Math.round(y) });
      piece.dataset.thing = JSON.stringify(thing);
      piece.classList.toggle("chosen", same(thing, chosen) || ("node" in thing && thing.node === nodeOf(chosen)));
      this.pieces.set(key, piece);
    };

    for (const [index, prop] of scenery.props.entries()) {
      const [figure, tint] = [figures[prop.prop], scenery.tints[prop.tint ?? ""]];
      const layer = isAnimated(prop) ? LAYER.live : figure?.flat ? LAYER.flat : LAYER.still;
      put({ prop: index }, [prop.prop, prop.scale, prop.flip, tint], prop.at, layer, () =>
        pin(`editor-prop ${prop.flip ? "flipped" : ""}`, prop.at, drawFigure(figure, prop.scale, tint)),
      );
    }
    const nodes: Record<string, NodeView> = {};
    for (const [id, { at, kind = "path", name, lock, if: condition }] of nodesOf(draft)) {
      const node: NodeView = { kind, locked: Boolean(lock), reachable: true };
      const caption = id === draft.map.entry ? `${id} (entry)` : condition ? `${id} (if)` : id;
      nodes[id] = node;
      put({ node: id }, [node, caption], at, LAYER.node, () => this.marker(id, node, caption));
      const title = name ?? scenery.ribbons[id]?.name;
      const spot = ribbonSpot(scenery, id, at);
      if (title) put({ ribbon: id }, title, spot, LAYER.ribbon, () => pin("minor", spot, drawRibbon(title)));
    }
    for (const [key, piece] of spare) if (this.pieces.get(key) !== piece) piece.remove();
    this.showRoads(layout, nodes, chosen);
    this.showOutlines(scenery, shapeOf(chosen));
  }

  /** Draws a road that is being dragged out of a node, or a stroke of the pen. */
  showPendingLine(line?: Line): void {
    this.pendingLine.setAttribute("d", line ? pathData(line) : "");
  }

  /** Changes the elements that are there, since a finger would lose its hold on one that was replaced. */
  private showOutlines(scenery: Scenery, chosen?: ShapeItem): void {
    const [old, fresh] = [[...this.outlines.children], drawOutlines(scenery, chosen)];
    for (const [index, part] of fresh.entries()) {
      const kept = old[index];
      if (kept?.tagName === part.tagName) for (const { name, value } of part.attributes) kept.setAttribute(name, value);
      else if (kept) kept.replaceWith(part);
      else this.outlines.append(part);
    }
    for (const spare of old.slice(fresh.length)) spare.remove();
  }

  private marker(id: string, node: NodeView, caption: string): HTMLElement {
    const marker = new Marker(id, [0, 0], this.figures, () => {});
    marker.show(node, `${caption}, ${node.kind}`, false, false);
    marker.button.classList.remove("beckoning");
    // The surface takes pointers. A click with no detail comes from a key.
    marker.button.onclick = ({ detail }) => detail || this.onPress({ node: id });
    marker.element.append(el("span", "editor-caption", caption));
    return marker.element;
  }

  private showRoads(layout: Layout, nodes: MapView["nodes"], chosen: MapItem | undefined): void {
    // A press on a road would be lost if it were drawn again meanwhile.
    const road = chosen && "road" in chosen && chosen.road;
    if (!this.drawnRoads.changed(layout, nodes, road)) return;
    const routes = new RoadCurves(layout);
    const roads = new Roads(layout, routes);
    roads.show({ id: "", name: "", tune: "", here: "", goal: "", nodes, leads: [] }, false);
    const handles = routes.all.map(({ from, to, line }) => {
      const thing: MapItem = { road: [from, to] };
      const look = same(thing, chosen) ? "editor-road chosen" : "editor-road";
      return svg("path", { class: look, d: pathData(line), "data-thing": JSON.stringify(thing) });
    });
    roads.element.append(...handles);
    this.roads.replaceChildren(roads.element);
  }
}
