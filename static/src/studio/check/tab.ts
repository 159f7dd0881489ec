/** The Check tab: the problems and warnings of `sss check`. */

import "./check.css";
import { el, fill, icon } from "../../core/dom";
import { followRoute } from "../content-watch";
import { card, heading, hint } from "../controls";
import type { Findings, Problem } from "../messages";
import { sourceQuote } from "../source-quote";
import type { OpenTab } from "../tab";

export const open: OpenTab = (tab) => {
  tab.root.tabIndex = 0; // so that keys can scroll it
  // It keeps asking, since an edit that does not load changes the findings but not the content.
  followRoute<Findings>(
    tab,
    "check",
    () => true,
    ({ faults, warnings, checking }) =>
      fill(
        tab.root,
        findingsCard("Problems", faults, checking, "Nothing is broken, and the game can always be finished."),
        findingsCard(
          "Warnings",
          warnings,
          checking,
          faults.length ? "None so far; problems can hide some." : "Nothing looks like a slip.",
        ),
      ),
  );
};

function findingsCard(title: string, found: Problem[], checking: boolean, emptyText: string): HTMLElement {
  const status = checking ? hint("Checking…") : el("span", "chip", String(found.length));
  const list = el("ul", "", ...found.map((problem) => sourceQuote(problem, problem.message)));
  return card("", heading(title, status), found.length ? list : !checking && el("p", "row", icon("tick"), emptyText));
}
