/** Turns a scenery file's rough points into the smooth outlines that are painted. */

import { blob, clockwise, grow, type Line, smooth, stripAlong } from "../geometry";
import { RoadCurves } from "../road-curves";
import type { Layout, River } from "../scenery/types";

export interface Land {
  top: Line;
  /** Where its cliffs end. */
  foot: Line;
  raised: boolean;
}

/** The finished outlines of a map's terrain, which the painting and the scatter must agree on. */
export interface Outlines extends Layout {
  lands: Land[];
  /** All that can be stood on: the tops of the lands, or the floors of a cave. */
  floors: Line[];
  beaches: Line[];
  lakes: Line[];
  rivers: River[];
  /** The lakes and the rivers together. */
  waters: Line[];
  squares: Line[];
  trails: Line[];
  clearings: Line[];
  routes: Line[];
}

export const roughOutline = (outline: Line) => grow(smooth(clockwise(outline)), 0, 2);

export function computeOutlines(layout: Layout): Outlines {
  const { scenery, spots } = layout;
  const lands = scenery.lands.map(({ outline, cliff = 30, raised = false }): Land => {
    const top = roughOutline(outline.map(([x, y, height = cliff]) => [x, y, height]));
    return { top, foot: top.map(([x, y, height = 0]) => [x, y + height]), raised };
  });
  const lakes = scenery.lakes.map(roughOutline);
  const rivers = scenery.rivers.map((river) => ({ ...river, line: smooth(river.line, false) }));
  const clearings = scenery.clearings.map(({ at, radius }) => blob(at, radius, 0.62, 0.1));
  const routes = new RoadCurves(layout).all.map(({ line }) => line);
  const dig = (width: number) => [
    ...clearings,
    ...routes.map((line) => stripAlong(line, width, 2.5)),
    ...Object.values(spots).map((spot) => blob(spot, width * 0.8, 0.75, 0.1)),
  ];
  return {
    ...layout,
    lands,
    floors: scenery.cave ? dig(scenery.cave.tunnel) : lands.map(({ top }) => top),
    beaches: scenery.beaches.map(roughOutline),
    lakes,
    rivers,
    waters: [...lakes, ...rivers.map(({ line, width }) => stripAlong(line, width, 2))],
    squares: scenery.squares.map(roughOutline),
    trails: scenery.trails.map((trail) => smooth(trail, false)),
    clearings,
    routes,
  };
}
