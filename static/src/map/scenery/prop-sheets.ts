/** Reads prop sheets into figures, and draws figures as elements. */
import { artPath, loadText } from "../../core/content";
import { unlessMissing } from "../../core/missing-art";
import { isDrawing, svg } from "../../core/svg";
import { type Figure, type Figures, type Shape, tinted } from "./prop-data";
import type { Tint } from "./types";

type Pen = Omit<Shape, "d" | "matrix"> & { matrix: DOMMatrix; within: Element[] };

export const sheetPath = (sheet: string) => artPath(`props/${sheet}`);

/** The props of several sheets. A whole picture is one prop, with its file's name. See catalog/art/prop_sheets.py. */
export async function loadFigures(sheets: string[]): Promise<Figures> {
  const drawings = await Promise.all(sheets.map(sheetPath).map(readSheet));
  const wholes = sheets.filter((sheet, at) => !isDrawing(sheetPath(sheet)) || drawings[at]?.matches("[data-whole]"));
  const drawn = drawings.filter((drawing) => drawing !== undefined);
  // The names inside an exported drawing come first, so that its "glow" does not replace the markers' own.
  const figures = [...drawn.map(readPictures), readVectors(drawn), ...wholes.map(readWhole)];
  return Object.assign({}, ...(await Promise.all(figures)));
}

async function readSheet(path: string): Promise<Element | undefined> {
  const source = isDrawing(path) && (await unlessMissing(path, loadText));
  return source ? new DOMParser().parseFromString(source, "image/svg+xml").documentElement : undefined;
}

const readPictures = async (sheet: Element) =>
  sheet.querySelector("[data-picture]") && (await import("../../pictures")).namedPictures(sheet);

async function readWhole(sheet: string): Promise<Figures> {
  const figure = await (await import("../../pictures")).pictureAsFigure(sheetPath(sheet));
  return figure ? { [sheet]: figure } : {};
}

/** Drawn sheets may use one another's props. */
function readVectors(sheets: Element[]): Figures {
  const props = new Map<string, Element>();
  for (const sheet of sheets) {
    const selector = sheet.matches("[data-exported]") ? "[data-vector]" : "[id]";
    for (const prop of sheet.querySelectorAll(selector)) props.set(prop.id, prop);
  }
  const drafts = [...props].map(([id, prop]) => {
    const pen = { fill: "#000", stroke: "none", width: 1, opacity: 1, matrix: new DOMMatrix(), within: [] };
    const shapes = flatten(prop, pen, props);
    const outlines = shapes.map(({ d, matrix }) => svg("path", { d, transform: `matrix(${matrix})` }));
    return { id, shapes, flat: prop.hasAttribute("data-flat"), group: svg("g", {}, ...outlines) };
  });
  // Only what is in the page can be measured.
  const ruler = svg("svg", { class: "map-ruler" }, ...drafts.map(({ group }) => group));
  document.body.append(ruler);
  const figures = drafts.map(({ id, shapes, flat, group }): [string, Figure] => {
    const { x, y, width, height } = group.getBBox();
    const ink = Math.max(0, ...shapes.map((shape) => shape.width)) / 2 + 1;
    return [
      id,
      {
        shapes,
        flat,
        box: { left: x - ink, top: y - ink, right: x + width + ink, bottom: y + height + ink },
      },
    ];
  });
  ruler.remove();
  return Object.fromEntries(figures);
}

function flatten(element: Element, outer: Pen, props: Map<string, Element>): Shape[] {
  if (!(element instanceof SVGGraphicsElement) || outer.within.includes(element)) return [];
  const read = (name: string) => element.style.getPropertyValue(name) || element.getAttribute(name);
  const transform = element.transform.baseVal.consolidate()?.matrix;
  const pen: Pen = {
    fill: read("fill") ?? outer.fill,
    stroke: read("stroke") ?? outer.stroke,
    width: Number.parseFloat(read("stroke-width") ?? `${outer.width}`),
    opacity: Number(read("opacity") ?? 1) * outer.opacity,
    matrix: transform ? outer.matrix.multiply(transform) : outer.matrix,
    within: [...outer.within, element],
  };
  const d = element.getAttribute("d");
  if (d) {
    const { matrix: m, fill, stroke, width, opacity } = pen;
    return [{ d, matrix: [m.a, m.b, m.c, m.d, m.e, m.f], fill, stroke, width, opacity }];
  }
  const used = props.get(element.getAttribute("href")?.slice(1) ?? "");
  return (used ? [used] : [...element.children]).flatMap((child) => flatten(child, pen, props));
}

const paths = (shapes: Shape[], tint?: Tint) =>
  shapes.map(({ d, matrix, fill, stroke, width, opacity }) =>
    svg("path", {
      d,
      transform: `matrix(${matrix})`,
      fill: tinted(fill, tint),
      stroke: tinted(stroke, tint),
      "stroke-width": width,
      opacity,
    }),
  );

/** A figure as an element, with its foot on its parent's corner. An unknown one draws nothing. */
export function drawFigure(figure: Figure | undefined, scale = 1, tint?: Tint): SVGSVGElement {
  const drawing = svg("svg", { class: "map-figure", "aria-hidden": "true" });
  if (!figure) return drawing;
  const { left, top, right, bottom } = figure.box;
  drawing.setAttribute("viewBox", `${left} ${top} ${right - left} ${bottom - top}`);
  Object.assign(drawing.style, {
    left: `${left * scale}px`,
    top: `${top * scale}px`,
    width: `${(right - left) * scale}px`,
    height: `${(bottom - top) * scale}px`,
  });
  if (figure.picture) drawing.innerHTML = figure.picture.markup;
  drawing.append(...paths(figure.shapes, tint));
  return drawing;
}
