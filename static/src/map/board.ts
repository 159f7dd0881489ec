import { ribbonText } from "../core/content";
import { el } from "../core/dom";
import type { MapView, NodeView } from "../core/messages";
import { Camera } from "./camera";
import type { Point } from "./geometry";
import type { LoadedMap } from "./map-cache";
import { describe } from "./nodes/describe";
import { Marker } from "./nodes/marker";
import { pin, popIn } from "./nodes/pin";
import { drawRibbon } from "./nodes/ribbon";
import { RoadCurves } from "./road-curves";
import { Roads } from "./roads";
import { AnimatedProps } from "./scenery/animated-props";
import { ribbonSpot } from "./scenery/types";

const MAJOR_KINDS: NodeView["kind"][] = ["location", "settlement"];

/** One map, laid out: its terrain, roads, life, ribbons and markers, and the camera that moves them. */
export class MapBoard {
  readonly element: HTMLElement;
  readonly camera: Camera;
  readonly curves: RoadCurves;
  readonly markers = new Map<string, Marker>();
  private readonly ribbons = new Map<string, { name: string; element: HTMLElement }>();
  private readonly ribbonLayer = el("div", "map-ribbons");
  private readonly markerLayer = el("div", "map-markers");
  private readonly roads: Roads;
  private readonly animatedProps: AnimatedProps;

  constructor(
    readonly loaded: LoadedMap,
    hero: HTMLElement,
    private readonly onPress: (node: string) => void,
  ) {
    this.curves = new RoadCurves(loaded.layout);
    this.roads = new Roads(loaded.layout, this.curves);
    this.animatedProps = new AnimatedProps(loaded);
    const layers = [
      loaded.terrain,
      this.roads.element,
      this.animatedProps.element,
      this.ribbonLayer,
      this.markerLayer,
      hero,
    ];
    this.element = el("div", "map-board", el("div", "map-sheet", ...layers));
    this.camera = new Camera(this.element, loaded.layout.scenery);
  }

  spot(node: string): Point {
    return this.loaded.layout.spots[node] ?? [0, 0];
  }

  /** The revealed nodes that a road joins to this one. */
  neighbours(node: string): [string, Point][] {
    const revealed = this.curves.neighbours(node).filter((other) => this.markers.has(other));
    return revealed.map((other) => [other, this.spot(other)]);
  }

  /** Draws the map's state. Returns whether a node was newly revealed, which none is the first time. */
  show(map: MapView): boolean {
    const { layout, figures } = this.loaded;
    const animated = this.markers.size > 0;
    let revealed = false;
    for (const [id, spot] of Object.entries(layout.spots)) {
      const node = map.nodes[id];
      this.label(id, node, animated);
      let marker = this.markers.get(id);
      if (!node) {
        marker?.element.remove();
        this.markers.delete(id);
        continue;
      }
      if (!marker) {
        marker = new Marker(id, spot, figures, () => this.onPress(id));
        this.markers.set(id, marker);
        this.markerLayer.append(marker.element);
        if (animated) popIn(marker.element);
        revealed = animated;
      }
      const here = id === map.here;
      const label = describe(id, node, map, this.curves.neighbours(id), layout);
      marker.show(node, label, here, here && Boolean(map.can_enter));
      marker.setFlagged(id === map.goal_node);
    }
    this.roads.show(map, animated);
    this.animatedProps.show(map);
    return revealed;
  }

  /** Keeps the old board's camera and focus, when an edit has redrawn the map. */
  takeOver(old: MapBoard, focused = ""): void {
    this.markers.get(focused)?.button.focus({ preventScroll: true });
    this.camera.takeOver(old.camera);
  }

  /**
   * Draws a node's ribbon. A landmark may be named before it is found, and a beaten encounter loses its name.
   * A stop in the Wilds has a tag instead.
   */
  private label(id: string, node: NodeView | undefined, animated: boolean): void {
    const { scenery } = this.loaded.layout;
    const foretold = ribbonText(scenery.ribbons[id]?.name ?? "");
    const name = (node?.role || (node?.kind === "encounter" && node.done) ? "" : (node?.name ?? foretold)) ?? "";
    const hung = this.ribbons.get(id);
    if (name === (hung?.name ?? "")) return;
    hung?.element.remove();
    this.ribbons.delete(id);
    if (!name) return;
    const grand = foretold || (node && MAJOR_KINDS.includes(node.kind));
    const element = pin(grand ? "" : "minor", ribbonSpot(scenery, id, this.spot(id)), drawRibbon(name));
    this.ribbons.set(id, { name, element });
    this.ribbonLayer.append(element);
    if (animated) popIn(element);
  }
}
