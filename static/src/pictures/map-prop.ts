/** Makes a map prop of a plain picture. */

import type { Figure } from "../map/scenery/prop-data";
import { loadPicture } from "./picture";

/** A prop's longer side, in a map's units. */
const SIDE = 120;
/** Enough pixels for a prop of scale 3 on a sharp screen. */
const MAX_PIXELS = 720;

/** A prop that stands on the middle of its lower edge. */
export async function pictureAsFigure(path: string): Promise<Figure | undefined> {
  const picture = await loadPicture(path);
  if (!picture) return;
  const { bounds } = picture;
  const { x, y, width, height } = bounds;
  const longer = Math.max(width, height);
  const scale = SIDE / longer;
  const transform = `scale(${scale}) translate(${-x - width / 2} ${-y - height})`;
  return {
    shapes: [],
    flat: false,
    box: { left: (-width * scale) / 2, top: -height * scale, right: (width * scale) / 2, bottom: 0 },
    picture: {
      bitmap: picture.cut(bounds, (width / longer) * MAX_PIXELS, (height / longer) * MAX_PIXELS),
      markup: `<g transform="${transform}">${picture.element(scale).outerHTML}</g>`,
    },
  };
}
