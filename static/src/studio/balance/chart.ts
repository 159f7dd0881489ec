/** One figure over the campaign: a column for each fight, shaded where its band lies. */
import { el } from "../../core/dom";
import { svg } from "../../core/svg";
import type { BalanceEntry, BalanceRow, Campaign } from "../messages";

export interface Measure {
  name: string;
  colour: string;
  of(row: BalanceRow): number;
  format(figure: number): string;
  /** Its key in a band, and the start of the flag that says it is outside. */
  band?: "glancer" | "learner" | "reader" | "rounds";
}

const percent = (share: number) => `${Math.round(share * 100)}%`;

export const MEASURES: Measure[] = [
  { name: "Glancer wins", colour: "#9b5fd0", band: "glancer", of: (row) => row.glancer.win, format: percent },
  { name: "Learner wins", colour: "#2f8a5a", band: "learner", of: (row) => row.learner.win, format: percent },
  { name: "Reader wins", colour: "#3f8fd2", band: "reader", of: (row) => row.reader.win, format: percent },
  { name: "Rounds", colour: "#d9822f", band: "rounds", of: (row) => row.learner.rounds, format: (n) => n.toFixed(1) },
  { name: "Trade-offs", colour: "", of: (row) => row.trade_offs, format: percent },
  { name: "One button wins", colour: "", of: (row) => row.button.win, format: percent },
];

export const isOutside = (row: BalanceRow, { band }: Measure) => row.flags.some((flag) => flag.split(" ")[0] === band);

export function chart({ entries, bands, slack }: Campaign, measure: Measure): HTMLElement {
  const counts = measure.band === "rounds";
  const bandOf = ({ meeting }: BalanceEntry) => (measure.band && bands[meeting.kind]?.[measure.band]) ?? [0, 0];
  const figures = entries.flatMap(({ now, before }) => [now, before].flatMap((row) => (row ? measure.of(row) : [])));
  const top = counts ? Math.ceil(Math.max(20, ...figures) / 10) * 10 : 1;
  const x = (index: number) => `${((index + 0.5) / entries.length) * 100}%`;
  const y = (figure: number) => (1 - Math.min(Math.max(figure / top, 0), 1)) * 100;
  const at = (row: BalanceRow) => `${y(measure.of(row))}%`;
  const [shades, lines, dots] = [svg("g"), svg("g"), svg("g")];

  for (const [index, entry] of entries.entries()) {
    const { now, before } = entry;
    const [low, high] = bandOf(entry);
    for (const give of now?.exempt ? [] : counts ? [0, 0] : [slack, 0]) {
      const column = { x: `${(index / entries.length) * 100}%`, width: `${100 / entries.length}%` };
      const height = `${y(low - give) - y(high + give)}%`;
      shades.append(svg("rect", { class: "band", ...column, y: `${y(high + give)}%`, height }));
    }
    if (!now) continue;
    const next = entries[index + 1]?.now;
    if (next) lines.append(svg("line", { x1: x(index), y1: at(now), x2: x(index + 1), y2: at(next) }));
    if (before) {
      lines.append(svg("line", { class: "moved", x1: x(index), y1: at(before), x2: x(index), y2: at(now) }));
      dots.append(svg("circle", { class: "before", cx: x(index), cy: at(before), r: 5 }));
    }
    const kind = isOutside(now, measure) ? "outside" : now.exempt ? "exempt" : "";
    dots.append(svg("circle", { class: kind, cx: x(index), cy: at(now), r: kind === "outside" ? 7 : 5 }));
  }

  const marks = [top, top / 2, 0].map((figure) => el("span", "", counts ? String(figure) : percent(figure)));
  const plot = svg("svg", { "aria-hidden": "true", color: measure.colour }, shades, lines, dots);
  return el("div", "chart", el("h3", "", el("span", "", measure.name)), el("div", "axis", ...marks), plot);
}
