/** Makes map props of plain pictures, and of the named groups in an exported drawing. */

import { svg } from "../core/svg";
import type { Figure, Figures } from "../map/scenery/prop-data";
import { loadPicture, type Picture, pictureOf, type Rect } from "./picture";

/** A prop's longer side, in a map's units. */
const SIDE = 120;
/** Enough pixels for a prop of scale 3 on a sharp screen. */
const MAX_PIXELS = 720;
/** The share of a group's size that is searched beyond its shapes, for strokes and shadows. */
const MARGIN = 0.3;

export async function pictureAsFigure(path: string): Promise<Figure | undefined> {
  const picture = await loadPicture(path);
  return picture && figureOf(picture, false);
}

/** A prop for each `data-picture` that the server has put in a sheet. */
export async function namedPictures(sheet: Element): Promise<Figures> {
  const drawing = sheet.cloneNode(true) as SVGSVGElement;
  const definitions = svg("defs", {}, ...drawing.childNodes);
  const figures: Figures = {};
  for (const group of definitions.querySelectorAll<SVGGElement>("[data-picture]")) {
    drawing.replaceChildren(definitions, svg("g", {}, group));
    const frame = frameAround(drawing);
    const picture = frame.width > 0 && (await pictureOf(drawing, frame));
    if (picture) figures[group.dataset.picture ?? ""] = figureOf(picture, group.hasAttribute("data-flat"));
  }
  return figures;
}

function frameAround(drawing: SVGSVGElement): Rect {
  // Only what is in the page can be measured.
  const ruler = document.body.appendChild(svg("svg", { class: "map-ruler" }, drawing));
  const { x, y, width, height } = (drawing.lastChild as SVGGElement).getBBox();
  ruler.remove();
  const margin = Math.max(width, height) * MARGIN;
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

/** One that is drawn round the origin keeps its size, and stands there. Any other stands on its lower edge. */
function figureOf(picture: Picture, flat: boolean): Figure {
  const { bounds, extent } = picture;
  const { x, y, width, height } = bounds;
  const atOrigin = x < -width / 10 && x + width > 0 && y < -height / 10 && y + height > -height;
  const scale = atOrigin ? 1 : SIDE / Math.max(width, height);
  const [footX, footY] = atOrigin ? [0, 0] : [x + width / 2, y + height];
  const [left, top] = [(extent.x - footX) * scale, (extent.y - footY) * scale];
  const density = MAX_PIXELS / Math.max(extent.width, extent.height);
  return {
    shapes: [],
    flat,
    box: { left, top, right: left + extent.width * scale, bottom: top + extent.height * scale },
    picture: {
      bitmap: picture.cut(extent, extent.width * density, extent.height * density),
      markup: `<g transform="scale(${scale}) translate(${-footX} ${-footY})">${picture.element(scale).outerHTML}</g>`,
    },
  };
}
