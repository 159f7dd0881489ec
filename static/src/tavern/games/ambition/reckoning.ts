/** Who kept faith: each player's record, and the promises that were broken. */
import { el } from "../../../core/dom";
import { tellVerdict } from "./explaining";
import type { AmbitionRacer, AmbitionView } from "./messages";
import { type AmbitionHost, face, namesOf } from "./parts";

const COLUMNS = { kept: "kept", broken: "broken", helps: "help", hurts: "hurt" } as const;

export function reckoning(host: AmbitionHost, { racers, betrayals = [] }: AmbitionView): Node {
  const heads = Object.entries(COLUMNS).map(([column, picture]) =>
    el("th", "", host.picture(picture), el("small", "", host.word(`reckoning.${column}`))),
  );
  const rows = [...racers.entries()]
    .sort(([, a], [, b]) => (a.place ?? Infinity) - (b.place ?? Infinity) || b.space - a.space)
    .map(([seat, racer]) => row(host, seat, racer));
  const deeds = betrayals.map((verdict) =>
    el("li", "", host.word("reckoning.turn", { turn: verdict.turn, deed: tellVerdict(host, verdict) })),
  );
  return el(
    "div",
    "reckoning",
    el(
      "table",
      "",
      el("thead", "", el("tr", "", el("th", "", host.word("reckoning")), ...heads)),
      el("tbody", "", ...rows),
    ),
    deeds.length ? el("ul", "betrayals", ...deeds) : el("p", "clean", host.word("reckoning.clean")),
  );
}

function row(host: AmbitionHost, seat: number, { record, space, home_on, place }: AmbitionRacer): HTMLElement {
  const { kept = 0, broken = 0 } = record;
  const title = broken ? (kept > 3 * broken ? "mixed" : "false") : kept ? "true" : "silent";
  const finish = home_on
    ? host.word(place === 1 ? "reckoning.first" : "reckoning.home", { turn: home_on })
    : host.word("reckoning.stuck", { space });
  const name = el("bdi", "", namesOf(host, seat));
  const words = el("span", "", name, " ", el("em", title, host.word(`title.${title}`)), el("small", "", finish));
  const head = Object.assign(el("th", "", el("div", "player", face(host, seat), words)), { scope: "row" });
  const counts = (Object.keys(COLUMNS) as (keyof typeof COLUMNS)[]).map((column) =>
    el("td", record[column] ? column : "nil", String(record[column] ?? 0)),
  );
  return el("tr", seat === host.seat ? "mine" : "", head, ...counts);
}
