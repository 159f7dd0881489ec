import { band, blob, clockwise, grow, type Line, smooth } from "../geometry";
import { Routes } from "../routes";
import type { Layout, River } from "../scenery/types";

export interface Land {
  top: Line;
  /** Where its cliffs end. */
  foot: Line;
  raised: boolean;
}

/** The finished outlines of a map's terrain, which the painting and the scatter must agree on. */
export interface Survey extends Layout {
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

export const cutOut = (outline: Line) => grow(smooth(clockwise(outline)), 0, 2);

export function survey(layout: Layout): Survey {
  const { scenery, spots } = layout;
  const lands = scenery.lands.map(({ outline, cliff = 30, raised = false }): Land => {
    const top = cutOut(outline.map(([x, y, height = cliff]) => [x, y, height]));
    return { top, foot: top.map(([x, y, height = 0]) => [x, y + height]), raised };
  });
  const lakes = scenery.lakes.map(cutOut);
  const rivers = scenery.rivers.map((river) => ({ ...river, line: smooth(river.line, false) }));
  const clearings = scenery.clearings.map(({ at, radius }) => blob(at, radius, 0.62, 0.1));
  const routes = new Routes(layout).all.map(({ line }) => line);
  const dig = (width: number) => [
    ...clearings,
    ...routes.map((line) => band(line, width, 2.5)),
    ...Object.values(spots).map((spot) => blob(spot, width * 0.8, 0.75, 0.1)),
  ];
  return {
    ...layout,
    lands,
    floors: scenery.cave ? dig(scenery.cave.tunnel) : lands.map(({ top }) => top),
    beaches: scenery.beaches.map(cutOut),
    lakes,
    rivers,
    waters: [...lakes, ...rivers.map(({ line, width }) => band(line, width, 2))],
    squares: scenery.squares.map(cutOut),
    trails: scenery.trails.map((trail) => smooth(trail, false)),
    clearings,
    routes,
  };
}
