/** Paints a map's terrain, layer by layer, into one bitmap. */

import type { Figures } from "../scenery/prop-data";
import { extentOf, isAnimated, type Layout, type Prop } from "../scenery/types";
import { Brush, Stamps } from "./brush";
import { paintField, paintLights, paintPaving, paintWater } from "./features";
import { paintCave, paintLand, paintTurf } from "./land";
import { computeOutlines, type Outlines } from "./outlines";
import { scatterProps } from "./scatter";
import { paintSea, paintSky } from "./sea";

export interface PaintJob {
  layout: Layout;
  figures: Figures;
  /** Pixels to each of the map's units. */
  density: number;
  /** The designer's own painting, in place of sea, sky, land and rock. */
  backdrop?: ImageBitmap;
}

/** Everything on a map that never moves or changes, from the back to the front. */
export function paintTerrain({ layout, figures, density, backdrop }: PaintJob): ImageBitmap {
  const { scenery } = layout;
  const outlines = computeOutlines(layout);
  const scattered = scatterProps(outlines, figures);
  const brush = new Brush(extentOf(scenery), density);
  const stamps = new Stamps(brush, figures, scenery.tints);

  if (backdrop) brush.picture(backdrop, brush.box);
  else paintGround(brush, stamps, outlines, scattered.trees);
  paintWater(brush, outlines);
  paintPaving(brush, outlines);
  for (const field of scenery.fields) paintField(brush, stamps, field);
  paintLights(brush, outlines);

  const props = [...scenery.props.filter((prop) => !isAnimated(prop)), ...scattered.props];
  const stands = (id: string) => Number(!figures[id]?.flat);
  props.sort((a, b) => stands(a.prop) - stands(b.prop) || a.at[1] - b.at[1]);
  for (const prop of props) stamps.press(prop);
  return brush.context.canvas.transferToImageBitmap();
}

function paintGround(brush: Brush, stamps: Stamps, outlines: Outlines, trees: Prop[]): void {
  const { scenery } = outlines;
  if (scenery.cave) paintCave(brush, outlines, scenery.cave.wall);
  else if (outlines.lands.length) paintSea(brush, outlines);
  else brush.flood(scenery.colours.ground[0]);
  paintSky(brush, stamps, scenery);
  if (scenery.cave && scenery.horizon !== undefined) paintTurf(brush, scenery.horizon);
  for (const land of outlines.lands) paintLand(brush, land, trees, scenery);
}
