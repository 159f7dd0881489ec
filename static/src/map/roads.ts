import type { MapView } from "../core/messages";
import { reducedMotion } from "../core/motion";
import { svg } from "../core/svg";
import { blob, grow, type Line, lengthOf, pathData, shift } from "./geometry";
import type { RoadCurves } from "./road-curves";
import type { Layout } from "./scenery/types";

/** A stub of road, then ever smaller patches: how far along the curve each lies, and its radius. */
const STUB = 7;
const PATCHES = [
  [9, 8],
  [11, 6],
  [13, 4],
] as const;

/** The roads that the player knows. Each colour is a layer shared by them all, so that junctions merge. */
export class Roads {
  readonly element: SVGSVGElement;
  private readonly layers: Record<"verge" | "edge" | "top" | "ruts", SVGGElement>;
  private readonly drawn = new Map<string, SVGElement[]>();
  private known = new Set<string>();

  constructor(
    private readonly layout: Layout,
    private readonly curves: RoadCurves,
  ) {
    const { size, colours } = layout.scenery;
    const [top, edge, verge] = colours.road;
    const layer = (color: string, width: number) => svg("g", { color, "stroke-width": width });
    this.layers = {
      verge: layer(verge, 28),
      edge: layer(edge, 22),
      top: layer(top, 19),
      ruts: layer(edge, 3.2),
    };
    // See-through, so that it suits grass and paving alike.
    this.layers.verge.setAttribute("opacity", "0.4");
    const attributes = { class: "map-roads", width: size[0], height: size[1], "aria-hidden": "true" };
    this.element = svg("svg", attributes, ...Object.values(this.layers));
  }

  show(map: MapView, animated: boolean): void {
    const { nodes, leads } = map;
    const wanted = new Map<string, () => SVGElement[]>();
    for (const [node, spot] of Object.entries(this.layout.spots)) {
      if (node in nodes && !nodes[node]?.closed) wanted.set(`at ${node}`, () => this.patch(blob(spot, 31, 0.62, 0.1)));
    }
    for (const { from, to, line } of this.curves.all) {
      if (!(from in nodes && to in nodes)) continue;
      const outwards = this.known.has(from) ? line : line.toReversed();
      if (isClosed(map, from, to)) wanted.set(`closed ${from} ${to}`, () => this.closedRoad(line));
      else wanted.set(`road ${from} ${to}`, () => this.road(outwards));
    }
    for (const [from, to] of leads) {
      const line = this.curves.line(from, to);
      if (line) wanted.set(`lead ${from} ${to}`, () => this.lead(line));
    }
    for (const [key, parts] of this.drawn) {
      if (wanted.has(key)) continue;
      for (const part of parts) part.remove();
      this.drawn.delete(key);
    }
    for (const [key, draw] of wanted) {
      if (this.drawn.has(key)) continue;
      const parts = draw();
      this.drawn.set(key, parts);
      if (animated && !reducedMotion()) for (const part of parts) unroll(part, key.startsWith("road"));
    }
    this.known = new Set(Object.keys(nodes));
  }

  private road(line: Line): SVGElement[] {
    const { verge, edge, top, ruts } = this.layers;
    const stroke = (layer: SVGGElement, curve: Line, more = {}) =>
      layer.appendChild(svg("path", { d: pathData(curve), fill: "none", stroke: "currentColor", ...more }));
    const length = { "data-length": lengthOf(line) * 1.1 };
    if (this.layout.scenery.boardwalks) {
      // A short dash of a wide stroke lies across the road: a pair of posts, or the gap between two planks.
      const across = (width: number, dashes: string) => ({
        "stroke-width": width,
        "stroke-dasharray": dashes,
        "stroke-linecap": "butt",
      });
      return [
        stroke(verge, shift(line, 3, 9), length),
        stroke(edge, shift(line, 0, 2), across(37, "0 20 6 20")),
        stroke(edge, shift(line, 0, 2), { ...length, "stroke-width": 27 }),
        stroke(top, line, length),
        stroke(ruts, line, { ...across(20, "1.5 7 1 9 1.5 8"), opacity: 0.55 }),
      ];
    }
    return [
      stroke(verge, grow(line, 0, 1.4, false), length),
      stroke(edge, shift(grow(line, 0, 0.9, false), 0, -1), length),
      stroke(top, shift(grow(line, 0, 0.6, false), 0.5, 1), length),
      stroke(ruts, grow(line, 0, 2.5, false), { "stroke-dasharray": "2 13 0 9 3 16", opacity: 0.55 }),
    ];
  }

  private closedRoad(line: Line): SVGElement[] {
    const dots = { fill: "none", stroke: "currentColor", "stroke-width": 7, "stroke-dasharray": "3 15" };
    return [this.layers.edge.appendChild(svg("path", { d: pathData(line), ...dots }))];
  }

  private lead(line: Line): SVGElement[] {
    const patches = PATCHES.flatMap(([step, radius]) => {
      const at = line[step];
      return at ? this.patch(blob(at, radius, 0.7, 0.1)) : [];
    });
    return [...this.road(line.slice(0, STUB)), ...patches];
  }

  private patch(outline: Line): SVGElement[] {
    const { verge, edge, top } = this.layers;
    const fill = (layer: SVGGElement, shape: Line) =>
      layer.appendChild(svg("path", { d: pathData(shape), fill: "currentColor" }));
    return [fill(verge, grow(outline, 3.5)), fill(edge, shift(outline, 0, -1.5)), fill(top, shift(outline, 0.5, 1))];
  }
}

/** Whether a one-way road was not taken, and no longer can be. */
function isClosed({ nodes, here }: MapView, from: string, to: string): boolean {
  const [start, end] = [nodes[from], nodes[to]];
  if (!start || !end) return false;
  const isPassedBy = start.visited !== end.visited && (start.visited ? from : to) !== here;
  return Boolean(start.closed || end.closed || (isPassedBy && (start.role || end.role)));
}

/** A road runs out from the known end. All else fades in as it arrives. */
function unroll(part: SVGElement, isRoad: boolean): void {
  const { length } = part.dataset;
  if (isRoad && length) {
    part.animate({ strokeDasharray: [`0 ${length}`, `${length} ${length}`] }, { duration: 300, easing: "ease-out" });
  } else {
    part.animate([{ opacity: 0, offset: 0 }], { duration: 160, delay: 180, fill: "backwards" });
  }
}
