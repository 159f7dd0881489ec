/** Fits a plain picture into a puppet's grip. */

import { svg } from "../core/svg";
import { loadPicture } from "./picture";

/** The room in a grip, and how far down the picture its origin is. See docs/designers/art.md. */
type Hold = [width: number, height: number, origin: number];

const IN_THE_HAND: Hold = [110, 120, 0.5];
const HOLDS: Record<string, Hold> = {
  sword: [120, 180, 0.86],
  sorcery: [80, 80, 0.5],
  hat: [190, 150, 0.85],
  charm: [48, 56, 0],
  pack: [170, 170, 0.5],
};

/** `drawing` is the file's own markup, if it is SVG. */
export async function pictureAsGear(path: string, grip: string, drawing?: SVGSVGElement): Promise<SVGGElement> {
  const picture = await loadPicture(path);
  if (!picture) return svg("g");
  const [across, down, origin] = HOLDS[grip] ?? IN_THE_HAND;
  const { x, y, width, height } = picture.bounds;
  const scale = Math.min(across / width, down / height);
  const transform = `scale(${scale}) translate(${-x - width / 2} ${-y - height * origin})`;
  return svg("g", { transform }, picture.shapesOrImage(scale, drawing));
}
