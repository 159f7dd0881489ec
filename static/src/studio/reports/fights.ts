/** The report of each fight's real win rate, beside the computed ones. */

import { el, fill } from "../../core/dom";
import { hint } from "../controls";
import type { FightRecord, FightReport } from "../messages";
import { thumbnail } from "../stage-preview";
import { address } from "../tab";
import {
  count,
  legend,
  nothingYet,
  percent,
  type ReportContext,
  report,
  stretch,
  table,
  track,
  twoLines,
} from "./widgets";

const TITLES = ["Enemy", "Won", "Fights", "From 0 to 100%", "Reader", "Masher", "Ran", "Rounds", "Level"];

export function fights(context: ReportContext): void {
  context.watch<FightReport>(
    () => context.path("/fights"),
    ({ fights, looks, waiting }) => {
      const rows = fights.map((fight) => [foe(fight, thumbnail(looks[fight.enemy])), ...figures(fight)]);
      const body = rows.length
        ? [
            legend({ real: "Players", interval: "95% interval", reader: "Reader", masher: "Masher" }),
            table("Fights", TITLES, rows),
            hint(
              waiting > 0 && `Working out ${waiting} more… `,
              "The reader and the masher fight today's enemy, as the reference hero. Running away is not counted as a fight.",
            ),
          ]
        : [nothingYet("sword", "No fight has ended yet. Each will stand here beside the Balance tab's figures.")];
      fill(context.root, report(context, "Who wins", "fights", ...body));
    },
    ({ fights, waiting }) => fights.length > 0 && waiting > 0,
  );
}

function foe({ enemy, name, map, map_id }: FightRecord, face: HTMLElement): HTMLElement {
  const jump = Object.assign(el("a", "", name), { href: address("jump", "fight", enemy, map_id) });
  return el("span", "named", face, twoLines(jump, map));
}

function figures(fight: FightRecord) {
  const { win_rate, low, high, reader, masher } = fight;
  const known = low !== null && high !== null;
  const marks = Object.entries({ masher, reader, real: win_rate });
  return [
    twoLines(percent(win_rate), known && `${percent(low)} to ${percent(high)}`),
    count(fight.fought),
    track(known && stretch("interval", low, high), ...marks.map(([kind, at]) => at !== null && stretch(kind, at))),
    percent(reader),
    percent(masher),
    count(fight.ran),
    fight.rounds?.toFixed(1) ?? "–",
    twoLines(fight.level.toFixed(1), fight.reference_level !== null && `meant for ${fight.reference_level}`),
  ];
}
