/** Fetches maps and has their terrain painted, keeping the last few. */
import { el } from "../core/dom";
import { assetUrl, loadJson } from "../core/pack";
import { zoomFor } from "./camera";
import type { Figures } from "./figures";
import type { Commission } from "./paint/terrain";
import { extentOf, type Layout, type Scenery, withDefaults } from "./scenery";
import { loadFigures, sheetPath } from "./sheets";

declare const PAINTER_URL: string;

const KEPT = 3;
/** Phones refuse canvases much larger than this. */
const MOST_PIXELS = 11_000_000;

export interface Chart {
  layout: Layout;
  figures: Figures;
  terrain: HTMLCanvasElement;
}

export class Atlas {
  /** The least recently used comes first. */
  private readonly charts = new Map<string, { edition: string; density: number; chart: Promise<Chart> }>();

  /** Gives the same chart each time, until its files are edited or the screen outgrows it. */
  async open(id: string): Promise<Chart> {
    const path = `scenery/${id}.json`;
    const layout = withDefaults(await loadJson(path));
    const sheets = ["markers", ...layout.scenery.sheets];
    const edition = [path, ...sheets.map(sheetPath)].map(assetUrl).join();
    const density = densityFor(layout.scenery);
    let entry = this.charts.get(id);
    if (entry?.edition !== edition || entry.density * 1.25 < density) {
      entry = { edition, density, chart: draw(layout, sheets, density) };
      entry.chart.catch(() => this.charts.delete(id));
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

async function draw(layout: Layout, sheets: string[], density: number): Promise<Chart> {
  const figures = await loadFigures(sheets);
  const terrain = el("canvas", "map-terrain");
  const { left, top, right, bottom } = extentOf(layout.scenery);
  Object.assign(terrain.style, {
    left: `${left}px`,
    top: `${top}px`,
    width: `${right - left}px`,
    height: `${bottom - top}px`,
    background: layout.scenery.colours.ground[0],
  });
  try {
    const picture = await paint({ layout, figures, density });
    Object.assign(terrain, { width: picture.width, height: picture.height });
    terrain.getContext("bitmaprenderer")?.transferFromImageBitmap(picture);
  } catch (error) {
    // Roads and nodes on bare ground can still be played.
    reportError(error);
  }
  return { layout, figures, terrain };
}

/** Each painting has a worker of its own, whose memory goes when it does. */
function paint(commission: Commission): Promise<ImageBitmap> {
  const painter = new Worker(PAINTER_URL, { type: "module" });
  return new Promise<ImageBitmap>((resolve, reject) => {
    painter.onmessage = ({ data }) => resolve(data);
    painter.onerror = ({ message }) => reject(new Error(`The map could not be painted: ${message}`));
    painter.postMessage(commission);
  }).finally(() => painter.terminate());
}
