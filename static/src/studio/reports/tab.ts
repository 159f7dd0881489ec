/** The filters and totals, over one report at a time. The address is `#reports/<report>/<label>/<version>`. */
import "./reports.css";
import { button, el, fill, icon } from "../../core/dom";
import { Memo } from "../../core/screen";
import { api } from "../api";
import { card, link, picker, row, segments } from "../controls";
import type { ContentVersion, Overview } from "../messages";
import { type OpenTab, setAddress } from "../tab";
import { fights } from "./fights";
import { maps } from "./maps";
import { roster } from "./roster";
import { scenes } from "./scenes";
import { story } from "./story";
import { count, csv, type ReportContext, shortTime, twoLines } from "./widgets";

const REPORTS = new Map(Object.entries({ story, maps, fights, scenes, roster }));
const EVERY_MS = 3000;
const MAX_EDITS = 20; // of the versions that were never published, the newest are offered

export const open: OpenTab = (tab) => {
  // A label follows an equals sign, which alone means games under none.
  let [name = "story", label = "", version = ""] = tab.path;
  let leaving = new AbortController();
  const [labels, timeline, totals] = [el("div", "labels"), el("div", "timeline scrolls"), el("div", "totals")];
  const [exports, body] = [row(), el("div", "sheets")];
  const choices = new Memo();

  const path: ReportContext["path"] = (route, more) =>
    `reports${route}?${new URLSearchParams({ ...(label && { label: label.slice(1) }), version, ...more })}`;
  const choose = (change: () => unknown) => {
    change();
    setAddress("reports", name, label, version);
    show();
  };

  tab.signal.addEventListener("abort", () => leaving.abort());

  function show(): void {
    if (tab.signal.aborted) return;
    leaving.abort();
    leaving = new AbortController();
    const { signal } = leaving;
    const refreshers: (() => unknown)[] = [];
    const context: ReportContext = {
      root: body,
      signal,
      path,
      watch: (...terms) => {
        const refresh = watch(signal, ...terms);
        refreshers.push(refresh);
        return refresh;
      },
    };
    for (const stop of timeline.querySelectorAll("button")) stop.ariaPressed = String(stop.value === version);
    fill(exports, csv(context, "notes", "Notes"), csv(context, "versions", "Versions"));
    // The totals are cheap to ask for, and change whenever a report may have.
    const showWithReport = (overview: Overview) => {
      showOverview(overview);
      if (refreshers.length) for (const refresh of refreshers) refresh();
      else (REPORTS.get(name) ?? story)(context);
    };
    watch(
      signal,
      () => path(""),
      showWithReport,
      () => true,
    );
  }

  function showOverview(overview: Overview): void {
    fill(totals, ...figures(overview, label.slice(1), version));
    if (!choices.changed(overview.labels, overview.versions)) return;
    const named = overview.labels.map((each) => [`=${each}`, each] as const);
    const chooser = picker([["", "Every label"], ["=", "No label"], ...named], label, (to) =>
      choose(() => (label = to)),
    );
    fill(labels, Object.assign(chooser, { ariaLabel: "Label" }));
    const edits = overview.versions.filter(({ publication }) => !publication).slice(-MAX_EDITS);
    const offered = overview.versions.filter((each) => each.publication || edits.includes(each));
    const stops = [undefined, ...offered.toReversed()].map((each) => {
      const value = each?.version ?? "";
      const stop = button("plain", () => choose(() => (version = value)), ...describe(each));
      return Object.assign(stop, { value, title: each?.message ?? "", ariaPressed: String(value === version) });
    });
    fill(timeline, ...stops);
  }

  const titles = [...REPORTS.keys()].map((id) => [id, id.replace(/^./, (first) => first.toUpperCase())] as const);
  const switcher = segments(titles, name, (to) => choose(() => (name = to)));
  tab.root.append(
    card("", el("div", "filters", labels, timeline), totals),
    el("div", "reports", switcher, exports),
    body,
  );
  tab.onContent(show);
  show();
};

function watch<T>(
  signal: AbortSignal,
  path: () => string,
  show: (answer: T) => unknown,
  again?: (answer: T) => boolean,
) {
  const shown = new Memo();
  let latest = 0;
  let wanted = false;
  async function ask(): Promise<void> {
    const mine = ++latest;
    try {
      if (wanted && document.hidden) return;
      const answer = await api<T>(path());
      if (mine !== latest || signal.aborted) return;
      if (shown.changed(answer)) show(answer);
      wanted = again?.(answer) ?? false;
    } finally {
      // Even after a failure, so that the roster outlives a restart of the server.
      if (wanted) setTimeout(() => mine === latest && !signal.aborted && ask(), EVERY_MS);
    }
  }
  ask();
  return ask;
}

function describe(each?: ContentVersion): (Node | string)[] {
  if (!each) return ["Every version"];
  const { publication, message, version, since } = each;
  const title = publication ? `${publication}. ${message || "Published"}` : version;
  return [publication ? icon("seal", "Publication") : icon("book", "Unpublished"), twoLines(title, shortTime(since))];
}

function figures(overview: Overview, ...filters: string[]): HTMLElement[] {
  const { players, copies, playing, finished, active_minutes, notes, notes_to_do } = overview;
  const figure = (iconId: string, value: number, words: string) =>
    el("p", "named", icon(iconId), twoLines(el("b", "", count(value)), words));
  return [
    figure("boot", players, players === 1 ? "player" : "players"),
    figure("eye", playing, "playing now"),
    figure("star", finished, "finished"),
    figure("play", active_minutes, "active minutes"),
    figure("copy", copies, "copies left out"),
    link(notes ? `Notes: ${count(notes_to_do)} of ${count(notes)} to do` : "No notes", "quill", "notes", ...filters),
  ];
}
