/** Makes a puppet of a single picture, and finds its face. See docs/designers/art.md. */
import { allFiles } from "../core/content";
import { svg } from "../core/svg";
import { loadPicture, type Picture, type Rect } from "../pictures/picture";
import { WholeBody } from "./whole-body";

/** The room for a picture, in a puppet's units. */
const ROOM = { width: 340, height: 330 };
const [FEET_X, FEET_Y] = [200, 400];

/** A figure under a dust sheet, drawn in place of a damaged or missing picture. */
const DUST_SHEET = {
  d: "M200 150C268 148 284 226 290 290S318 372 322 392Q296 408 270 390Q238 410 204 392Q170 410 138 391Q104 408 80 390C100 350 108 300 114 262C122 196 146 152 200 150ZM150 236V258M186 234V256M246 300Q254 350 270 390M150 320Q148 360 138 391",
  fill: "#fbf0d9",
  stroke: "#3a2433",
  "stroke-width": 7,
  "stroke-linejoin": "round",
  "stroke-linecap": "round",
};

interface Mood {
  name: string;
  picture: Picture;
}

interface PlacedArt {
  art: SVGElement;
  outline: Rect;
  /** The y of the top of the head. */
  top: number;
  face: Rect;
}

/** Rigs a picture. `drawing` is the file's own markup, if it is SVG, whose data attributes are kept. */
export async function rigPicture(path: string, drawing?: SVGSVGElement): Promise<[SVGSVGElement, WholeBody]> {
  const [picture, moods] = await Promise.all([
    loadPicture(path),
    drawing?.querySelector("[data-face]") ? [] : loadMoods(path),
  ]);
  const dir = Number(drawing?.style.getPropertyValue("--dir") || -1);
  // Its own variables go outermost, where a character's colours can replace them.
  const style = `${drawing?.style.cssText ?? ""}--dir:${dir}`;
  drawing?.removeAttribute("style");
  const { art, outline, top, face } = picture ? placePicture(picture, dir, drawing) : underDustSheet();
  const { x, y, width, height } = outline;
  const part = (name: string, pivot: number, ...children: SVGElement[]) =>
    svg("g", { "data-part": name, style: `transform-origin:${FEET_X}px ${pivot}px` }, ...children);
  const shade = svg("ellipse", { cx: FEET_X, cy: FEET_Y, rx: width * 0.46, ry: 14, fill: "#3a2433", opacity: 0.2 });
  const hand = `translate(${x + width / 2 + dir * width * 0.45} ${y + height * 0.62}) scale(${dir * 0.85} .85)`;
  const faces = picture && moods.length ? withMoods(art, picture, moods, drawing) : [art];
  const figure = part("figure", FEET_Y, ...faces, svg("g", { "data-grip": "prop", transform: hand }));
  const rigged = svg(
    "svg",
    { viewBox: "0 0 400 420", style, "aria-hidden": "true" },
    part("shadow", FEET_Y, shade),
    part("root", FEET_Y, part("tumble", y + height / 2, figure)),
  );
  const portrait = `${face.x} ${face.y} ${face.width} ${face.height}`;
  Object.assign(rigged.dataset, { top, portrait }, drawing?.dataset);
  return [rigged, new WholeBody(width, height, dir)];
}

/** The pictures that are named after this one and a mood, such as `tallow-cross.png`. */
async function loadMoods(path: string): Promise<Mood[]> {
  const stem = (file: string) => file.replace(/\.\w+$/, "");
  const prefix = `${stem(path)}-`;
  const files = allFiles().filter((file) => stem(file).startsWith(prefix));
  const pictures = await Promise.all(files.map(loadPicture));
  return files.flatMap((file, index) => {
    const picture = pictures[index];
    return picture ? [{ name: stem(file).slice(prefix.length), picture }] : [];
  });
}

function withMoods(art: SVGElement, usual: Picture, moods: Mood[], drawing?: SVGSVGElement): SVGElement[] {
  const faces = moods.map(({ name, picture }) => {
    // Pictures on one canvas stay in register, so a raised arm does not shrink the body.
    const alike = picture.frame.width === usual.frame.width && picture.frame.height === usual.frame.height;
    const { scale, transform } = alike ? placement(usual, drawing) : placement(picture);
    return svg(
      "g",
      { "data-face": name, display: name === "idle" ? "inline" : "none", transform },
      picture.element(scale),
    );
  });
  return moods.some(({ name }) => name === "idle") ? faces : [svg("g", { "data-face": "idle" }, art), ...faces];
}

function placement({ frame, bounds }: Picture, drawing?: SVGSVGElement) {
  // A drawing made to a puppet's measure is already where its artist wants it.
  const placed = drawing && frame.width === 400 && frame.height === 420;
  const scale = placed ? 1 : Math.min(ROOM.width / bounds.width, ROOM.height / bounds.height);
  const dx = placed ? 0 : FEET_X - (bounds.x + bounds.width / 2) * scale;
  const dy = placed ? 0 : FEET_Y - (bounds.y + bounds.height) * scale;
  return { scale, dx, dy, transform: `translate(${dx} ${dy}) scale(${scale})` };
}

function placePicture(picture: Picture, dir: number, drawing?: SVGSVGElement): PlacedArt {
  const { bounds } = picture;
  const { scale, dx, dy, transform } = placement(picture, drawing);
  const onStage = ({ x, y, width, height }: Rect): Rect => ({
    x: x * scale + dx,
    y: y * scale + dy,
    width: width * scale,
    height: height * scale,
  });
  const art = svg("g", { transform }, picture.shapesOrImage(scale, drawing));
  return { art, outline: onStage(bounds), top: onStage(bounds).y, face: onStage(faceOf(picture, dir)) };
}

/** Guesses where the face is: below any spike or spear, on the bulk, and towards the front of anything squat. */
function faceOf({ rows, bounds, cell }: Picture, dir: number): Rect {
  const bulk = Math.sqrt(rows.reduce((cells, row) => cells + row.xs.length, 0)) * cell || bounds.width;
  // The squatter a body, the less its shape says about its head, so more of it is shown.
  const squat = Math.min(1, Math.max(0, (bulk / bounds.height - 0.55) * 5));
  const side = bulk * (0.95 + squat * 0.2);
  const reach = bounds.width > bounds.height * 1.4 ? side * 1.1 : bounds.width;
  const nose = dir > 0 ? bounds.x + bounds.width : bounds.x;
  const front = rows.map(({ y, xs }) => ({ y, xs: xs.filter((x) => Math.abs(x - nose) <= reach) }));
  const widest = Math.max(...front.map((row) => row.xs.length));
  const crown = front.find((row) => row.xs.length >= widest * 0.55)?.y ?? bounds.y;
  const y = Math.min(crown - side * 0.1, bounds.y + bounds.height - side * 0.9);
  const head = front.filter((row) => row.y >= crown && row.y < y + side * 0.8).flatMap((row) => row.xs);
  const middle = head.sort((a, b) => a - b)[head.length >> 1] ?? bounds.x + bounds.width / 2;
  return { x: middle + side * (dir * squat * 0.1 - 0.5), y, width: side, height: side };
}

function underDustSheet(): PlacedArt {
  const outline = { x: 80, y: 150, width: 240, height: 250 };
  return { art: svg("path", DUST_SHEET), outline, top: outline.y, face: { x: 100, y: 135, width: 190, height: 190 } };
}
