import { el } from "../core/dom";
import type { Problem } from "./messages";

/** A place in a file, with its line of source. A long line is cut to the part round the column. */
export function sourceQuote({ file, line, column, source = "", skipped = 0 }: Problem, message?: string): HTMLElement {
  const [letters, at] = [[...source], column - 1 - skipped];
  const before = letters.slice(0, at).join("").trimStart();
  const [, marked = "", after = ""] = /^("(?:[^"\\]|\\.)*"|\S?)(.*)/s.exec(letters.slice(at).join("")) ?? [];
  const shown = [before.replace(/^.+(.{60})$/su, "…$1"), el("mark", "", marked), after.replace(/^(.{60}).+/su, "$1…")];
  const place = el("span", "hint", `${file}:${line}:${column}`);
  return el(
    "li",
    "quote",
    el("p", "", message && `${message} `, place),
    source && line + column > 2 && el("code", "", ...shown),
  );
}
