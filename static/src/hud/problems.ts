/** What is wrong with the content, for a designer under `sss dev`. */

import { el } from "../core/dom";
import type { Problem } from "../studio/messages";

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

export function problemList(problems: Problem[]): HTMLElement {
  const entries = problems.map(({ file, line, column, message, hint, source, skipped = 0 }) =>
    el(
      "li",
      "",
      el("code", "", `${file}:${line}:${column}`),
      hint ? ` ${message}; ${hint}` : ` ${message}`,
      source && quote(source, column - skipped),
    ),
  );
  return Object.assign(el("ul", "", ...entries), { tabIndex: 0 });
}
