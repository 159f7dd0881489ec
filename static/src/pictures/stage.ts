/** Makes a stage's backdrop of a plain picture. */

import { svg } from "../core/svg";
import { loadPicture, type Picture } from "./picture";

/** How far down the picture feet stand. A square is like any other stage; a wide one has less floor. */
const FEET = { square: 0.65, wide: 0.75 };

/** A picture that covers the screen, and the colour of its floor. */
export async function pictureAsStage(path: string): Promise<{ painting?: SVGSVGElement; floor: string }> {
  const picture = await loadPicture(path);
  if (!picture) return { floor: "#8d7a92" };
  const { x, y, width, height } = picture.frame;
  const style = `--aspect:${width / height};--feet:${width / height > 1.2 ? FEET.wide : FEET.square}`;
  const attributes = { class: "painting", viewBox: `${x} ${y} ${width} ${height}`, style, "aria-hidden": "true" };
  return { painting: svg("svg", attributes, picture.element(1600 / width)), floor: floorOf(picture) };
}

function floorOf(picture: Picture): string {
  const { frame } = picture;
  const { data } = picture.sample({ ...frame, y: frame.y + frame.height * 0.7, height: frame.height * 0.3 }, 8, 8);
  const mean = (channel: number) => data.reduce((sum, value, at) => sum + (at % 4 === channel ? value : 0), 0) / 64;
  return `rgb(${[0, 1, 2].map(mean).map(Math.round)})`;
}
