/** Fetches maps and has their terrain painted, keeping the last few. */
import { artPath, assetUrl, loadJson } from "../core/content";
import type { Picture } from "../pictures/picture";
import { zoomFor } from "./camera";
import type { Figures } from "./scenery/prop-data";
import { loadFigures, sheetPath } from "./scenery/prop-sheets";
import { fetchPainter, Terrain } from "./scenery/terrain-canvas";
import { extentOf, type Layout, type Scenery, withDefaults } from "./scenery/types";

const KEPT = 3;
/** Phones refuse canvases much larger than this. */
const MOST_PIXELS = 11_000_000;

export interface Chart {
  layout: Layout;
  figures: Figures;
  terrain: HTMLCanvasElement;
}

interface Entry {
  terrain: Terrain;
  /** The addresses of its sheets, and of its other files. */
  sheets: string;
  edition: string;
  density: number;
  figures: Promise<Figures>;
  chart: Promise<Chart>;
}

export class Atlas {
  /** The least recently used comes first. */
  private readonly charts = new Map<string, Entry>();

  /**
   * Gives the same chart each time, until its files are edited or the screen outgrows it. Only a map's first
   * painting is waited for: a later chart comes at once, and its terrain catches up.
   */
  async open(id: string): Promise<Chart> {
    const path = `scenery/${id}.json`;
    if (!this.charts.size) fetchPainter().catch(() => {});
    const written = await loadJson<Layout<Partial<Scenery>>>(path);
    const painted = written.scenery.backdrop && artPath(`maps/${written.scenery.backdrop}`);
    const edition = [path, painted || path].map(assetUrl).join();
    const backdrop = painted ? await (await import("../pictures")).loadPicture(painted) : undefined;
    const layout = withDefaults(written, backdrop?.frame);
    const names = ["markers", ...layout.scenery.sheets];
    const sheets = names.map(sheetPath).map(assetUrl).join();
    const density = densityFor(layout.scenery);
    let entry = this.charts.get(id);
    if (entry?.edition !== edition || entry.sheets !== sheets || entry.density * 1.25 < density) {
      const terrain = entry?.terrain ?? new Terrain();
      const figures = entry?.sheets === sheets ? entry.figures : loadFigures(names);
      const chart: Promise<Chart> = figures.then(async (figures) => {
        const overtaken = this.charts.get(id)?.terrain === terrain && this.charts.get(id)?.chart !== chart;
        if (!overtaken)
          terrain.paint({ layout, figures, density, backdrop: backdrop && fit(backdrop, layout.scenery, density) });
        await terrain.ready;
        return { layout, figures, terrain: terrain.element };
      });
      const fresh: Entry = { terrain, sheets, edition, density, figures, chart };
      // It is tried again when next opened.
      chart.catch(() => Object.assign(fresh, { sheets: "" }));
      entry = fresh;
    }
    this.charts.delete(id);
    this.charts.set(id, entry);
    for (const stale of [...this.charts.keys()].slice(0, -KEPT)) this.charts.delete(stale);
    return entry.chart;
  }
}

function densityFor(scenery: Scenery): number {
  const { left, top, right, bottom } = extentOf(scenery);
  const most = Math.sqrt(MOST_PIXELS / ((right - left) * (bottom - top)));
  return Math.min(most, zoomFor(scenery) * Math.min(2, devicePixelRatio));
}

const fit = (backdrop: Picture, { size: [width, height] }: Scenery, density: number) =>
  backdrop.cut(backdrop.frame, Math.ceil(width * density), Math.ceil(height * density));
