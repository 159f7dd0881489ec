import "./check.css";
import { el, fill, icon } from "../../core/dom";
import { follow } from "../content-watch";
import { card, heading, hint } from "../controls";
import type { Findings, Problem } from "../messages";
import { quote } from "../places";
import type { Open } from "../tab";

export const open: Open = (desk) => {
  desk.root.tabIndex = 0; // so that keys can scroll it
  // It keeps asking, since an edit that does not load changes the findings but not the content.
  follow<Findings>(
    desk,
    "check",
    () => true,
    ({ faults, warnings, checking }) =>
      fill(
        desk.root,
        grade("Problems", faults, checking, "Nothing is broken, and the game can always be finished."),
        grade(
          "Warnings",
          warnings,
          checking,
          faults.length ? "None so far; problems can hide some." : "Nothing looks like a slip.",
        ),
      ),
  );
};

function grade(title: string, found: Problem[], checking: boolean, praise: string): HTMLElement {
  const status = checking ? hint("Checking…") : el("span", "chip", String(found.length));
  const list = el(
    "ul",
    "",
    ...found.map((problem) => quote(problem, [problem.message, problem.hint].filter(Boolean).join("; "))),
  );
  return card("", heading(title, status), found.length ? list : !checking && el("p", "row", icon("tick"), praise));
}
