/** Draws the outlines of coasts and rivers over the map, with handles on the one that is chosen. */
import { svg } from "../../../core/svg";
import { type Point, pathData, smooth } from "../../../map/geometry";
import type { Scenery } from "../../../map/scenery/types";
import { gapsOf, pointsOf, SHAPE_LISTS, type ShapeItem, shapesOf } from "./shapes";

export function drawOutlines(scenery: Scenery, chosen?: ShapeItem): SVGElement[] {
  const outlines = shapesOf(scenery).flatMap((shape) => {
    const { closed } = SHAPE_LISTS[shape.list];
    const d = pathData(smooth(pointsOf(scenery, shape), closed)) + (closed ? "Z" : "");
    const isChosen = shape.list === chosen?.list && shape.index === chosen.index;
    return [
      svg("path", { class: `editor-outline ${isChosen ? "chosen" : ""}`, d }),
      svg("path", { class: "editor-outline-grip", d, "data-thing": JSON.stringify(shape) }),
    ];
  });
  return chosen ? [...outlines, ...handles(scenery, chosen)] : outlines;
}

function handles(scenery: Scenery, chosen: ShapeItem): SVGElement[] {
  const { list, index } = chosen;
  const points = pointsOf(scenery, chosen);
  const handle = (look: string, [cx, cy]: Point, item: ShapeItem) =>
    svg("circle", { class: `editor-handle ${look}`, cx, cy, "data-thing": JSON.stringify(item) });
  return [
    ...gapsOf(points, SHAPE_LISTS[list].closed).map((at, point) =>
      handle("gap", at, { list, index, point, gap: true }),
    ),
    ...points.map((at, point) => handle(point === chosen.point ? "chosen" : "", at, { list, index, point })),
  ];
}
