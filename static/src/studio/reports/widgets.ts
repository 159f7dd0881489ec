/** The tables, bars and formats that the reports share. */
import { type Child, el, icon } from "../../core/dom";
import { urlFor } from "../../core/urls";
import { card, heading, hint } from "../controls";

/** What a report is given: its element, and requests under the chosen filters. */
export interface ReportContext {
  root: HTMLElement;
  signal: AbortSignal;
  /** A route under `reports`, with the filters. */
  path(route: string, more?: Record<string, string>): string;
  /** Asks a route, and shows its answer. It asks again when the totals change, and for as long as `again` says. */
  watch<T>(path: () => string, show: (answer: T) => unknown, again?: (answer: T) => boolean): () => Promise<void>;
}

export const count = (value: number) => value.toLocaleString("en");
export const percent = (share: number | null) => (share === null ? "–" : `${Math.round(share * 100)}%`);
export const shortTime = (moment: string) =>
  new Date(moment).toLocaleString("en-GB", { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });

export function csv(context: Pick<ReportContext, "path">, name: string, label = "CSV"): HTMLElement {
  const href = urlFor(`/studio/api/${context.path(`/${name}.csv`)}`);
  return Object.assign(el("a", "plain", icon("download"), label), { href, download: "", ariaLabel: `CSV of ${name}` });
}

export const report = (context: ReportContext, title: string, name: string, ...children: Child[]) =>
  card("", heading(title, csv(context, name)), ...children);

export const nothingYet = (iconId: string, words: string) => el("div", "nothing-yet", icon(iconId), hint(words));

/** Draws a table. The first cell of each row is its heading. */
export function table(name: string, titles: string[], rows: Child[][]): HTMLElement {
  const line = (cells: Child[]) => el("tr", "", ...cells.map((cell, index) => el(index ? "td" : "th", "", cell)));
  const head = el("thead", "", el("tr", "", ...titles.map((title) => el("th", "", title))));
  const frame = el("div", "sideways scrolls", el("table", "", head, el("tbody", "", ...rows.map(line))));
  return Object.assign(frame, { tabIndex: 0, role: "group", ariaLabel: name });
}

/** A stretch of a track, between two shares of its length. */
export function stretch(className: string, from: number, to = from): HTMLElement {
  const element = el("i", className);
  element.style.cssText = `left: ${from * 100}%; --width: ${(to - from) * 100}%`;
  return element;
}

export const track = (...stretches: Child[]) => el("span", "track", ...stretches);

export const legend = (names: Record<string, string>) =>
  el("p", "keys", ...Object.entries(names).map(([kind, name]) => el("span", "", el("i", kind), name)));

export const twoLines = (main: Child, small: Child) => el("span", "two-lines", main, small && el("small", "", small));
