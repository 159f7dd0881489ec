/** The report of how long players spend on each scene. */

import { el, fill } from "../../core/dom";
import { hint } from "../controls";
import type { SceneRecord } from "../messages";
import { address } from "../tab";
import { count, nothingYet, type ReportContext, report, stretch, table, track } from "./widgets";

const TITLES = ["Scene", "Median", "Against the longest", "Mean", "Times played", "Stopped in it"];

function duration(seconds: number | null): string {
  if (seconds === null) return "–";
  const whole = Math.round(seconds);
  return whole < 60 ? `${whole} s` : `${Math.floor(whole / 60)} min ${whole % 60} s`;
}

export function scenes(context: ReportContext): void {
  context.watch<SceneRecord[]>(
    () => context.path("/scenes"),
    (scenes) => {
      const longest = scenes[0]?.median_seconds || 1;
      const rows = scenes.map(({ scene, median_seconds, mean_seconds, times_played, stops }) => [
        Object.assign(el("a", "", scene), { href: address("scenes", scene) }),
        duration(median_seconds),
        track(stretch("spent", 0, (median_seconds ?? 0) / longest)),
        duration(mean_seconds),
        count(times_played),
        count(stops),
      ]);
      const body = rows.length
        ? [table("Scenes", TITLES, rows), hint("A scene's fights are left out, and no pause counts for over a minute.")]
        : [nothingYet("speech", "No scene has been read to its end yet.")];
      fill(context.root, report(context, "Time on each scene", "scenes", ...body));
    },
  );
}
