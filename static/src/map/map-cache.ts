/** Fetches maps and has their terrain painted, keeping the last few. */
import { artPath, assetUrl, loadJson } from "../core/content";
import { lateArrivals } from "../core/missing-art";
import { wait } from "../core/motion";
import type { Picture } from "../pictures/picture";
import { zoomFor } from "./camera";
import type { Figures } from "./scenery/prop-data";
import { loadFigures, sheetPath } from "./scenery/prop-sheets";
import { fetchPainter, TerrainCanvas } from "./scenery/terrain-canvas";
import { extentOf, type Layout, type Scenery, withDefaults } from "./scenery/types";

const MAX_MAPS = 3;
/** Phones refuse canvases much larger than this. */
const MAX_PIXELS = 11_000_000;

export interface LoadedMap {
  layout: Layout;
  figures: Figures;
  terrain: HTMLElement;
}

interface CacheEntry {
  terrain: TerrainCanvas;
  /** The addresses of its sheets, and of its other files. */
  sheets: string;
  version: string;
  density: number;
  figures: Promise<Figures>;
  loaded: Promise<LoadedMap>;
}

export class MapCache {
  /** The least recently used comes first. */
  private readonly entries = new Map<string, CacheEntry>();
  private sketchPainted?: Promise<void>;

  /** Opens a map ahead of need, once no map is waiting on its sketch. */
  async prepare(id: string): Promise<void> {
    await this.sketchPainted;
    await this.open(id);
  }

  /**
   * Gives the same result each time, until its files are edited or the screen outgrows it. Only a map's first
   * painting is waited for: a later one comes at once, and its terrain catches up. With `sketched`, even
   * the first is not, unless the map is a backdrop, which has no outlines to sketch.
   */
  async open(id: string, { sketched = false } = {}): Promise<LoadedMap> {
    const path = `scenery/${id}.json`;
    if (!this.entries.size) fetchPainter().catch(() => {});
    const written = await loadJson<Layout<Partial<Scenery>>>(path);
    const painted = written.scenery.backdrop && artPath(`maps/${written.scenery.backdrop}`);
    const version = [path, painted || path].map(assetUrl).join();
    const backdrop = painted ? await (await import("../pictures")).loadPicture(painted) : undefined;
    const layout = withDefaults(written, backdrop?.frame);
    const names = ["markers", ...layout.scenery.sheets];
    const sheets = names.map(sheetPath).map(assetUrl).join() + lateArrivals;
    const density = densityFor(layout.scenery);
    let entry = this.entries.get(id);
    if (entry?.version !== version || entry.sheets !== sheets || entry.density * 1.25 < density) {
      const terrain = entry?.terrain ?? new TerrainCanvas();
      if (sketched && !entry && !backdrop) this.sketchPainted = terrain.sketch(layout);
      const figures = entry?.sheets === sheets ? entry.figures : loadFigures(names);
      const loaded: Promise<LoadedMap> = figures.then(async (figures) => {
        // Reading the sheets is slow, and so is what follows. The socket's handshake must not wait for both.
        await wait(0);
        const overtaken = this.entries.get(id)?.terrain === terrain && this.entries.get(id)?.loaded !== loaded;
        if (!overtaken)
          terrain.paint({ layout, figures, density, backdrop: backdrop && fit(backdrop, layout.scenery, density) });
        await terrain.ready;
        return { layout, figures, terrain: terrain.element };
      });
      const fresh: CacheEntry = { terrain, sheets, version, density, figures, loaded };
      // It is tried again when next opened.
      loaded.catch(() => Object.assign(fresh, { sheets: "" }));
      entry = fresh;
    }
    this.entries.delete(id);
    this.entries.set(id, entry);
    for (const stale of [...this.entries.keys()].slice(0, -MAX_MAPS)) this.entries.delete(stale);
    return entry.loaded;
  }
}

function densityFor(scenery: Scenery): number {
  const { left, top, right, bottom } = extentOf(scenery);
  const most = Math.sqrt(MAX_PIXELS / ((right - left) * (bottom - top)));
  return Math.min(most, zoomFor(scenery) * Math.min(2, devicePixelRatio));
}

const fit = (backdrop: Picture, { size: [width, height] }: Scenery, density: number) =>
  backdrop.cut(backdrop.frame, Math.ceil(width * density), Math.ceil(height * density));
