import { el } from "../../core/dom";
import type { BalanceEntry, Campaign } from "../messages";
import { address } from "../tab";
import { isOutside, MEASURES, type Measure } from "./chart";

export const idOf = (campaign: Campaign, entry: BalanceEntry) => `fight-${campaign.entries.indexOf(entry)}`;

/** Draws the figures as a table. With `edit`, each says what it was before. */
export function table(campaign: Campaign, entries: BalanceEntry[], edit = false): HTMLElement {
  const titles = ["Enemy", "Map", "Kind", "Level", ...MEASURES.map(({ name }) => name), "Band"];
  const rows = entries.map((entry) => {
    const { meeting, now } = entry;
    const href = address("jump", "fight", meeting.enemy, meeting.map ?? "");
    const name = Object.assign(el("a", "", campaign.foes[meeting.enemy]?.name), { href });
    const verdict = !now ? "…" : now.exempt ? "exempt" : now.flags.join(", ") || "ok";
    const facts = [campaign.maps[meeting.map ?? ""] ?? "nowhere", meeting.kind, String(meeting.hero.level)];
    const row = el(
      "tr",
      "",
      el("th", "", name),
      ...facts.map((fact) => el("td", "", fact)),
      ...MEASURES.map((measure) => cell(entry, measure, edit)),
      el("td", now?.flags.length ? "outside" : "", verdict),
    );
    return edit ? row : Object.assign(row, { id: idOf(campaign, entry), tabIndex: -1 });
  });
  const head = el("thead", "", el("tr", "", ...titles.map((title) => el("th", "", title))));
  return el("div", "sideways scrolls", el("table", "", head, el("tbody", "", ...rows)));
}

function cell({ now, before }: BalanceEntry, measure: Measure, edit: boolean): HTMLElement {
  if (!now) return el("td", "", "…");
  const was = edit && before && el("span", "hint", `${measure.format(measure.of(before))} to `);
  return el("td", isOutside(now, measure) ? "outside" : "", was, measure.format(measure.of(now)));
}
