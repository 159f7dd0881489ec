/** The report of where players lose and stop, drawn on the maps. */

import "../../map/map.css";
import { el, fill, icon } from "../../core/dom";
import { api } from "../api";
import { picker } from "../controls";
import { MapCanvas } from "../editor/canvas/canvas";
import { mapPath, type SavedMap } from "../editor/open-map";
import type { MapReport, PlaceRecord } from "../messages";
import { count, legend, nothingYet, type ReportContext, report, table } from "./widgets";

const MEASURES = { losses: "heart-cracked", stops: "pause" } as const;
const SHORT = new Intl.NumberFormat("en", { notation: "compact" });

export function maps(context: ReportContext): void {
  let chosen: string | undefined;
  context.watch<MapReport>(
    () => context.path("/maps"),
    ({ places, maps, world }) => {
      const [frame, list] = [el("div"), el("div")];
      const on = (id: string) => places.filter(({ map }) => map === id);
      const choose = (id: string) => {
        const rows = on(id).map(({ name, losses, stops }) => [name, count(losses), count(stops)]);
        const empty = nothingYet("map", "Nobody has lost a fight or stopped on this map.");
        fill(list, rows.length ? table("Places", ["Place", "Lost", "Stopped"], rows) : empty);
        fill(frame, painting(id, on(id), context.signal));
      };
      const options = Object.entries(maps).map(([id, name]) => {
        const stopped = on(id).reduce((sum, { stops }) => sum + stops, 0);
        return [id, `${name} (${count(stopped)} stopped)`] as const;
      });
      const first = chosen ?? places.find(({ map }) => map in maps)?.map ?? world;
      const pick = (id: string) => {
        chosen = id;
        choose(id);
      };
      const chooser = Object.assign(picker(options, first, pick), { ariaLabel: "Map" });
      const side = el("div", "beside", chooser, legend({ losses: "Fights lost", stops: "Players who stopped" }), list);
      fill(context.root, report(context, "Losses and stops", "maps", el("div", "atlas", frame, side)));
      choose(first);
    },
  );
}

/** The map as the editor paints it, with a tally on each node that has one. */
function painting(id: string, places: PlaceRecord[], signal: AbortSignal): HTMLElement {
  const frame = el("div", "painting");
  api<SavedMap>(mapPath(id)).then(async ({ draft }) => {
    const canvas = new MapCanvas(() => {});
    await canvas.ground.paint(draft);
    if (signal.aborted) return;
    canvas.show(draft, undefined);
    canvas.element.inert = true;
    const { scenery, spots } = canvas.ground.layout(draft);
    const [width, height] = scenery.size;
    frame.style.setProperty("--shape", String(width / height));
    new ResizeObserver(() => frame.style.setProperty("--zoom", String(frame.clientWidth / width))).observe(frame);
    const tallies = places.toReversed().map((place) => {
      const spot = spots[place.node];
      return spot && tally(place, places, `left: ${(spot[0] / width) * 100}%; top: ${(spot[1] / height) * 100}%`);
    });
    fill(frame, canvas.element, ...tallies);
  });
  return frame;
}

function tally(place: PlaceRecord, all: PlaceRecord[], where: string): HTMLElement {
  const badges = (["losses", "stops"] as const).map((measure) => {
    const badge = el("b", measure, icon(MEASURES[measure], measure), SHORT.format(place[measure]));
    badge.style.setProperty("--share", String(place[measure] / Math.max(...all.map((each) => each[measure]))));
    return place[measure] > 0 && badge;
  });
  const element = Object.assign(el("span", "casualties", ...badges), { title: place.name });
  element.style.cssText = where;
  return element;
}
