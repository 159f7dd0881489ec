/** The report of who is playing, with their replays and browser errors. */

import { el, fill, icon } from "../../core/dom";
import { urlFor } from "../../core/urls";
import { api } from "../api";
import { action, card, heading, hint, row } from "../controls";
import type { BrowserError, Roster, Tester, TesterDetails } from "../messages";
import { count, nothingYet, type ReportContext, report, shortTime, table, twoLines } from "./widgets";

const TITLES = ["Tester", "Place", "Device", "Active minutes", "Last played", "Errors", "Replays"];
const ORIGINS = { own: "own game", start: "", shared: "shared copy", loaded: "loaded from a file" };
const ENDINGS: Record<string, string> = { won: "Beat", lost: "Lost to", ran: "Ran from", escaped: "Let slip" };

const nameOf = ({ nickname, number }: Tester) => nickname || `Player ${number}`;

export function roster(context: ReportContext): void {
  const [list, chosen, trouble] = [el("div", "live"), el("div"), el("div", "live")];
  const place = hint();
  let page = 1;
  const turn = (by: number) => {
    page += by;
    refresh();
  };
  const [newer, older] = [action("Newer", () => turn(-1)), action("Older", () => turn(1))];
  const pager = row(newer, place, older);
  fill(
    context.root,
    report(context, "Who is playing", "testers", list, pager),
    chosen,
    report(context, "Errors in their browsers", "errors", trouble),
  );

  const inspect = async (tester: Tester) => {
    fill(chosen, testerCard(tester, await api<TesterDetails>(`reports/testers/${tester.number}`)));
    Object.assign(chosen, { tabIndex: -1 }).focus();
  };
  const refresh = context.watch<Roster>(
    () => context.path("/testers", { page: String(page) }),
    (answer) => {
      page = answer.page;
      const rows = answer.testers.map((tester) => cells(tester, () => inspect(tester)));
      const empty = nothingYet(
        "eye",
        "Nobody is here yet. Players appear at their first move, with no need to reload.",
      );
      replaceKeepingPlace(list, rows.length ? table("Testers", TITLES, rows) : empty);
      replaceKeepingPlace(
        trouble,
        answer.errors.length ? errors(answer.errors) : hint("No browser has reported an error."),
      );
      fill(place, `Page ${count(page)} of ${count(answer.pages)}`);
      [newer.disabled, older.disabled, pager.hidden] = [page === 1, page === answer.pages, answer.pages === 1];
    },
    () => true,
  );
}

/** Replaces a table but keeps its scroll and focus, since the roster changes while it is read. */
function replaceKeepingPlace(holder: HTMLElement, fresh: HTMLElement): void {
  const left = holder.firstElementChild?.scrollLeft ?? 0;
  const focused = holder.querySelector(":focus")?.id;
  fill(holder, fresh);
  fresh.scrollLeft = left;
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

function cells(tester: Tester, inspect: () => void) {
  const some = (what: "errors" | "replays", iconId: string) =>
    tester[what]
      ? Object.assign(action(count(tester[what]), inspect, iconId), {
          id: `${what}-${tester.number}`,
          ariaLabel: `${tester[what]} ${what} of ${nameOf(tester)}`,
        })
      : "0";
  return [
    twoLines(el("bdi", "", nameOf(tester)), tester.label || ORIGINS[tester.origin]),
    twoLines(tester.place, tester.doing),
    tester.device || "–",
    tester.active_minutes.toFixed(1),
    twoLines(shortTime(tester.last_played), tester.playing && el("span", "playing", "playing")),
    some("errors", "plug"),
    some("replays", "play"),
  ];
}

const errors = (list: BrowserError[], name = "Errors") =>
  table(
    name,
    ["Error", "Times", "Games", "Last seen"],
    list.map(({ message, times, games, last_seen }) => [
      el("code", "", message),
      count(times),
      count(games),
      shortTime(last_seen),
    ]),
  );

function testerCard(tester: Tester, found: TesterDetails): HTMLElement {
  const replays = found.replays.map(({ id, foe, ending, created }) => {
    const words = twoLines(`${ENDINGS[ending] ?? "Fought"} ${foe}`, shortTime(created));
    return Object.assign(el("a", "plain", icon("play"), words), { href: urlFor(`/replay/${id}`), target: "_blank" });
  });
  const errorTable = found.errors.length > 0 && errors(found.errors, "Their errors");
  return card("", heading(nameOf(tester)), replays.length > 0 && row(...replays), errorTable);
}
