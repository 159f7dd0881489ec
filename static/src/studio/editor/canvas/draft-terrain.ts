import { artPath, assetUrl } from "../../../core/content";
import type { Figures } from "../../../map/scenery/prop-data";
import { loadFigures, sheetPath } from "../../../map/scenery/prop-sheets";
import { TerrainCanvas } from "../../../map/scenery/terrain-canvas";
import { extentOf, type Layout, withDefaults } from "../../../map/scenery/types";
import { loadPicture } from "../../../pictures";
import type { Picture } from "../../../pictures/picture";
import { type Draft, layoutOf, same } from "../draft";

/** Fewer than the game's, since every gesture asks for a new painting. */
const MAX_PIXELS = 5_000_000;

/** The game's own painting of a draft's terrain, and the art that it takes. */
export class DraftTerrain {
  readonly terrain = new TerrainCanvas();
  figures: Figures = {};
  private backdrop?: Picture;
  private art: string[] = [];
  private painted?: unknown;
  private turns = 0;

  layout(draft: Draft): Layout {
    return withDefaults(layoutOf(draft), this.backdrop?.frame);
  }

  /** Resolves once the art is here. The painting follows, if this draft's differs from the last. */
  async paint(draft: Draft): Promise<void> {
    const turn = ++this.turns;
    const sheets = ["markers", ...(draft.scenery.sheets ?? [])];
    const picture = draft.scenery.backdrop && artPath(`maps/${draft.scenery.backdrop}`);
    const art = [...sheets.map(sheetPath), ...(picture ? [picture] : [])].map(assetUrl);
    if (!same(art, this.art)) {
      const [figures, backdrop] = await Promise.all([loadFigures(sheets), picture ? loadPicture(picture) : undefined]);
      if (turn !== this.turns) return;
      Object.assign(this, { art, figures, backdrop });
    }
    const layout = this.layout(draft);
    const { scenery } = layout;
    // What lies over the roads is left out of a painting, and so every prop can be dragged.
    scenery.props = scenery.props.map((prop) => ({ ...prop, over: true }));
    if (same([layout, art], this.painted)) return;
    this.painted = [layout, art];
    const { left, top, right, bottom } = extentOf(scenery);
    const density = Math.min(devicePixelRatio, Math.sqrt(MAX_PIXELS / ((right - left) * (bottom - top))));
    const [width, height] = scenery.size;
    const backdrop = this.backdrop?.cut(this.backdrop.frame, Math.ceil(width * density), Math.ceil(height * density));
    this.terrain.paint({ layout, figures: this.figures, density, backdrop });
  }
}
