/** Messages that lie over everything, open dialogs included. */

import type { ConnectionState } from "../core/connection";
import { text } from "../core/content";
import { el, find, icon } from "../core/dom";
import { animate } from "../core/motion";
import type { Findings, Problem } from "../studio/messages";
import { hasPopovers, keepWithinReach, raise } from "./above-dialogs";
import { problemList } from "./problems";

const TOAST_MS = 3200;
const container = find("#notices");
// Fetched now, because it is wanted just when nothing can be.
const offlineIcon = icon("plug");
const shown = new Map<string, HTMLElement>();
// Without popovers, only what is inside a modal dialog can lie over it.
if (!hasPopovers) keepWithinReach(container, "dialog");

function setNotice(slot: string, notice?: HTMLElement): void {
  shown.get(slot)?.remove();
  if (!notice) return;
  shown.set(slot, container.appendChild(notice));
  raise(container);
}

export const notices = {
  toast(message: string): void {
    const toast = el("p", "toast", message);
    setNotice("toast", toast);
    animate(toast, { opacity: [1, 0] }, { delay: TOAST_MS, duration: 300 }).then(() => toast.remove());
  },

  showConnection(state: ConnectionState): void {
    if (document.body.dataset.link === state) return;
    document.body.dataset.link = state;
    setNotice("link", state === "online" ? undefined : el("p", "toast", offlineIcon, text(state)));
  },

  showProblems(problems: Problem[]): void {
    const report = el("div", "problems", el("b", "", text("problems")), problemList(problems));
    setNotice("problems", problems.length ? report : undefined);
  },

  /** Shows what `sss check` found. Warnings alone stay folded, so that a designer can play on. */
  showFindings({ faults, warnings }: Findings): void {
    const summary = el("summary", "", text("findings", { faults: faults.length, warnings: warnings.length }));
    const report = el("details", "findings", summary, problemList([...faults, ...warnings]));
    report.open = faults.length > 0;
    setNotice("findings", faults.length + warnings.length ? report : undefined);
  },
};
