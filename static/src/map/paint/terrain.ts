import type { Figures } from "../scenery/prop-data";
import { extentOf, isLive, type Layout, type Prop } from "../scenery/types";
import { Brush, Stamps } from "./brush";
import { paintField, paintLights, paintPaving, paintWater } from "./features";
import { paintCave, paintLand, paintTurf } from "./land";
import { type Survey, survey } from "./outlines";
import { sow } from "./scatter";
import { paintSea, paintSky } from "./sea";

export interface Commission {
  layout: Layout;
  figures: Figures;
  /** Pixels to each of the map's units. */
  density: number;
  /** The designer's own painting, in place of sea, sky, land and rock. */
  backdrop?: ImageBitmap;
}

/** Everything on a map that never moves or changes, from the back to the front. */
export function paintTerrain({ layout, figures, density, backdrop }: Commission): ImageBitmap {
  const { scenery } = layout;
  const plan = survey(layout);
  const sown = sow(plan, figures);
  const brush = new Brush(extentOf(scenery), density);
  const stamps = new Stamps(brush, figures, scenery.tints);

  if (backdrop) brush.picture(backdrop, brush.box);
  else paintGround(brush, stamps, plan, sown.trees);
  paintWater(brush, plan);
  paintPaving(brush, plan);
  for (const field of scenery.fields) paintField(brush, stamps, field);
  paintLights(brush, plan);

  const props = [...scenery.props.filter((prop) => !isLive(prop)), ...sown.props];
  const stands = (id: string) => Number(!figures[id]?.flat);
  props.sort((a, b) => stands(a.prop) - stands(b.prop) || a.at[1] - b.at[1]);
  for (const prop of props) stamps.press(prop);
  return brush.context.canvas.transferToImageBitmap();
}

function paintGround(brush: Brush, stamps: Stamps, plan: Survey, trees: Prop[]): void {
  const { scenery } = plan;
  if (scenery.cave) paintCave(brush, plan, scenery.cave.wall);
  else if (plan.lands.length) paintSea(brush, plan);
  else brush.flood(scenery.colours.ground[0]);
  paintSky(brush, stamps, scenery);
  if (scenery.cave && scenery.horizon !== undefined) paintTurf(brush, scenery.horizon);
  for (const land of plan.lands) paintLand(brush, land, trees, scenery);
}
