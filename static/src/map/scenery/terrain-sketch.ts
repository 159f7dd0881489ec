/** A map's land and water in flat colours. It stands in for the painting, which takes far longer. */
import { svg } from "../../core/svg";
import { type Line, pathData, shift } from "../geometry";
import { computeOutlines, type Outlines } from "../paint/outlines";
import { SKY } from "../paint/sea";
import { extentOf, type Layout } from "./types";

/** Fills outlines, fattened on all sides by `swell`. */
const shapes = (outlines: Line[], fill: string, swell = 0) =>
  outlines.map((outline) => svg("path", { d: `${pathData(outline)}Z`, fill, stroke: fill, "stroke-width": swell * 2 }));

export function sketchTerrain(layout: Layout): SVGSVGElement {
  const outlines = computeOutlines(layout);
  const { cave, colours, horizon } = layout.scenery;
  const { left, top, right, bottom } = extentOf(layout.scenery);
  const [width, height] = [right - left, bottom - top];
  const flood = (fill: string, until: number) => svg("rect", { x: left, y: top, width, height: until - top, fill });
  const beyond = cave ? colours.bedrock[0] : outlines.lands.length ? colours.water[1] : colours.ground[0];
  const sketch = svg(
    "svg",
    { class: "map-sketch", "aria-hidden": "true", viewBox: `${left} ${top} ${width} ${height}`, width, height },
    flood(beyond, bottom),
    ...(cave ? sketchCave(outlines, cave.wall) : sketchShores(outlines)),
    flood(SKY, horizon ?? top),
    ...outlines.lands.flatMap((land) => [
      ...shapes([land.foot], colours.cliff[0]),
      ...shapes([land.top], colours.ground[0], 2),
    ]),
    ...shapes(outlines.waters, colours.water[0]),
    ...shapes(outlines.squares, colours.paving[0]),
  );
  Object.assign(sketch.style, { left: `${left}px`, top: `${top}px` });
  return sketch;
}

function sketchShores({ scenery, lands, beaches }: Outlines): SVGElement[] {
  const { water, road } = scenery.colours;
  const shores = [...lands.flatMap(({ top, foot, raised }) => (raised ? [] : [top, foot])), ...beaches];
  return [...shapes(shores, water[0], 40), ...shapes(shores, water[2], 7), ...shapes(beaches, road[0])];
}

function sketchCave({ scenery, floors }: Outlines, wall: number): SVGElement[] {
  const { cliff, ground } = scenery.colours;
  const walls = floors.flatMap((floor) => [shift(floor, 0, -wall), shift(floor, 0, -wall / 2)]);
  return [...shapes(walls, cliff[1]), ...shapes(floors, ground[0])];
}
