/** The coasts, rivers and lakes of a scenery file, as lists of points that can be drawn and reshaped. */
import { between, boundsOf, distance, type Line, lengthOf, nth, type Point } from "../../../map/geometry";
import type { Scenery } from "../../../map/scenery/types";

/** For each list in a scenery file: what one is called, and the key of its points if it has other settings too. */
export const SHAPE_LISTS = {
  lands: { name: "Coast", points: "outline", closed: true },
  rivers: { name: "River", points: "line", closed: false },
  lakes: { name: "Lake", points: undefined, closed: true },
  beaches: { name: "Beach", points: undefined, closed: true },
} as const;

export type ShapeList = keyof typeof SHAPE_LISTS;

/** A shape, one of its points, or with `gap` the place for a new point after that one. */
export interface ShapeItem {
  list: ShapeList;
  index: number;
  point?: number;
  gap?: boolean;
}

type Written = Partial<Scenery>;

/** What can be drawn: the list that each goes in, and the settings that it starts with. */
export const PENS = {
  coast: { list: "lands", settings: { cliff: 30 } },
  plateau: { list: "lands", settings: { cliff: 40, raised: true } },
  river: { list: "rivers", settings: { width: 44 } },
  lake: { list: "lakes", settings: {} },
  beach: { list: "beaches", settings: {} },
} as const;

export type Pen = keyof typeof PENS;

/** Map units between the points that are kept of a stroke. The painter smooths them. */
const SPACING = { least: 24, most: 110 };
const SMALLEST_SHAPE = 40;
const POINTS_WANTED = { outline: 12, line: 6 };

const entriesOf = (scenery: Written, list: ShapeList): unknown[] => scenery[list] ?? [];
const fewestPoints = (list: ShapeList) => (SHAPE_LISTS[list].closed ? 3 : 2);
const rounded = ([x, y]: Point): Point => [Math.round(x), Math.round(y)];

export const shapesOf = (scenery: Written): ShapeItem[] =>
  (Object.keys(SHAPE_LISTS) as ShapeList[]).flatMap((list) =>
    entriesOf(scenery, list).map((_, index) => ({ list, index })),
  );

/** A shape's settings as they are written, if it is more than a list of points. */
export const settingsOf = (scenery: Written, { list, index }: ShapeItem) =>
  SHAPE_LISTS[list].points && (entriesOf(scenery, list)[index] as Record<string, unknown> | undefined);

/** A shape's own list of points, which is empty if the shape has gone. */
export function pointsOf(scenery: Written, shape: ShapeItem): Point[] {
  const key = SHAPE_LISTS[shape.list].points;
  return ((key ? settingsOf(scenery, shape)?.[key] : entriesOf(scenery, shape.list)[shape.index]) ?? []) as Point[];
}

/** The middle of each side. */
export function gapsOf(points: Line, closed: boolean): Line {
  const starts = closed ? points : points.slice(0, -1);
  return starts.map((start, index) => between(start, nth(points, index + 1, closed), 0.5));
}

/** Adds the shape that a stroke of the pen outlines, unless the stroke is too small to be meant. */
export function addShape(scenery: Written, pen: Pen, stroke: Line, size: Point): ShapeItem | undefined {
  const { list, settings } = PENS[pen];
  const { points: key, closed } = SHAPE_LISTS[list];
  const points = thinned(stroke, closed);
  const { left, top, right, bottom } = boundsOf(stroke);
  const across = (closed ? Math.min : Math.max)(right - left, bottom - top);
  if (points.length < fewestPoints(list) || across < SMALLEST_SHAPE) return undefined;

  const lands = scenery.lands ?? [];
  const entries = [...entriesOf(scenery, list)];
  const entry = key ? { [key]: points, ...settings } : points;
  // A coast would not show on a land that fills the map, so it takes its place. Plateaus stand on earlier lands.
  const inland = pen === "coast" ? lands.findIndex(({ outline, raised }) => !raised && fills(outline, size)) : -1;
  const plateau = pen === "coast" ? lands.findIndex(({ raised }) => raised) : -1;
  const index = [inland, plateau].find((found) => found >= 0) ?? entries.length;
  entries.splice(index, inland < 0 ? 0 : 1, entry);
  Object.assign(scenery, { [list]: entries });
  return { list, index };
}

/** Whether a land runs past the left, right and bottom of the map. Its top may be a horizon. */
function fills(outline: Line, [width, height]: Point): boolean {
  const { left, right, bottom } = boundsOf(outline);
  return left < 0 && right > width && bottom > height;
}

/** Keeps a few evenly spaced points of a stroke, so that the file stays short and each point is easy to take hold of. */
function thinned(stroke: Line, closed: boolean): Line {
  const wanted = closed ? POINTS_WANTED.outline : POINTS_WANTED.line;
  const spacing = Math.max(SPACING.least, Math.min(SPACING.most, lengthOf(stroke) / wanted));
  const kept = [nth(stroke, 0)];
  for (const at of stroke) if (distance(at, nth(kept, kept.length)) >= spacing) kept.push(at);
  const end = nth(stroke, closed ? 0 : stroke.length);
  if (kept.length > 1 && distance(end, nth(kept, kept.length)) < spacing / 2) kept.pop();
  return (closed ? kept : [...kept, end]).map(rounded);
}

/** Moves a point, or the whole shape. A cliff's height stays with its point. */
export function moveShape(scenery: Written, shape: ShapeItem, [dx, dy]: Point): void {
  const points = pointsOf(scenery, shape);
  for (const [index, [x, y, ...height]] of points.entries()) {
    if ((shape.point ?? index) === index) points[index] = [Math.round(x + dx), Math.round(y + dy), ...height];
  }
}

/** Puts a point in a gap, and gives that point. */
export function fillGap(scenery: Written, { list, index, point = 0 }: ShapeItem): ShapeItem {
  const points = pointsOf(scenery, { list, index });
  points.splice(point + 1, 0, rounded(nth(gapsOf(points, SHAPE_LISTS[list].closed), point)));
  return { list, index, point: point + 1 };
}

/** Whether deleting this takes only a point, and leaves enough for a shape. */
export const isSparePoint = (scenery: Written, shape: ShapeItem) =>
  shape.point !== undefined && pointsOf(scenery, shape).length > fewestPoints(shape.list);

export function removeShape(scenery: Written, shape: ShapeItem): void {
  if (isSparePoint(scenery, shape)) pointsOf(scenery, shape).splice(shape.point ?? 0, 1);
  else entriesOf(scenery, shape.list).splice(shape.index, 1);
}
