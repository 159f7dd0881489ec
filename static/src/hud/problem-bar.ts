/** What is wrong with the content, for a designer under `sss dev`. The game moves down to make room for it. */

import { text } from "../core/content";
import { button, el, fill, find, icon } from "../core/dom";
import { Memo } from "../core/screen";
import { loadStylesheet } from "../core/stylesheet";
import { urlFor } from "../core/urls";
import type { Findings, Problem } from "../studio/messages";
import { keepWithinReach } from "./above-dialogs";

declare const PROBLEM_BAR_CSS_URL: string;

/** Letters shown on each side of the fault, since a whole file may be one line. */
const CONTEXT_LETTERS = { before: 40, after: 60 };

function quote(source: string, column: number): HTMLElement {
  const letters = [...source];
  const before = letters.slice(Math.max(0, column - 1 - CONTEXT_LETTERS.before), column - 1).join("");
  const rest = letters.slice(column - 1, column + CONTEXT_LETTERS.after).join("");
  const [culprit = " "] = /^("[^"]*"|.)/u.exec(rest) ?? [];
  const [cutBefore, cutAfter] = [column - 1 > CONTEXT_LETTERS.before, letters.length > column + CONTEXT_LETTERS.after];
  const lead = `${cutBefore ? "…" : ""}${before.trimStart()}`;
  return el("pre", "", lead, el("mark", "", culprit), `${rest.slice(culprit.length)}${cutAfter ? "…" : ""}`);
}

function problemList(problems: Problem[]): HTMLElement {
  const entries = problems.map(({ file, line, column, message, source, skipped = 0 }) =>
    el("li", "", el("code", "", `${file}:${line}:${column}`), ` ${message}`, source && quote(source, column - skipped)),
  );
  return Object.assign(el("ul", "", ...entries), { tabIndex: 0 });
}

const bar = Object.assign(el("aside", "problem-bar"), { hidden: true, role: "status" });
const shown = new Memo();
bar.setAttribute("popover", "manual");
await loadStylesheet(PROBLEM_BAR_CSS_URL);
find("main").append(bar);
keepWithinReach(bar, "dialog");

/** Shows why the content does not load, or else what `sss check` found. Once closed, it stays so until they change. */
export function showProblemBar(problems: Problem[], { faults, warnings }: Findings): void {
  if (!shown.changed(problems, faults, warnings)) return;
  const [kind, title, listed] = problems.length
    ? ["problems", text("problems"), problems]
    : ["findings", text("findings", { faults: faults.length, warnings: warnings.length }), [...faults, ...warnings]];
  const check = Object.assign(el("a", "", title), { href: urlFor("/studio#check"), target: "studio" });
  const close = button("plain", () => setOpen(false), icon("close", text("close")));
  fill(bar, listed.length > 0 && el("div", kind, check, problemList(listed), close));
  bar.classList.toggle("mild", !problems.length && !faults.length);
  setOpen(listed.length > 0);
}

function setOpen(open: boolean): void {
  bar.hidden = !open;
  document.documentElement.classList.toggle("has-problems", open);
  // The map's camera then frames the hero again.
  dispatchEvent(new Event("resize"));
}
