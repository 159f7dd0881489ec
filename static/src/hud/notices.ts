/** Messages that lie over everything, open dialogs included. */

import type { Link } from "../core/connection";
import { text } from "../core/content";
import { el, find, icon } from "../core/dom";
import { animate } from "../core/motion";
import type { Findings, Problem } from "../studio/messages";
import { problemList } from "./problems";

const TOAST_MS = 3200;
const board = find("#notices");
// Fetched now, because it is wanted just when nothing can be.
const plug = icon("plug");
const posted = new Map<string, HTMLElement>();

function post(slot: string, notice?: HTMLElement): void {
  posted.get(slot)?.remove();
  if (!notice) return;
  posted.set(slot, board.appendChild(notice));
  // Showing it again lifts it above any dialog that has opened since.
  board.togglePopover(false);
  board.togglePopover(true);
}

export const notices = {
  toast(message: string): void {
    const toast = el("p", "toast", message);
    post("toast", toast);
    animate(toast, { opacity: [1, 0] }, { delay: TOAST_MS, duration: 300 }).then(() => toast.remove());
  },

  showLink(link: Link): void {
    if (document.body.dataset.link === link) return;
    document.body.dataset.link = link;
    post("link", link === "online" ? undefined : el("p", "toast", plug, text(link)));
  },

  showProblems(problems: Problem[]): void {
    const report = el("div", "problems", el("b", "", text("problems")), problemList(problems));
    post("problems", problems.length ? report : undefined);
  },

  /** Warnings alone stay folded, so that a designer can play on. */
  showFindings({ faults, warnings }: Findings): void {
    const summary = el("summary", "", text("findings", { faults: faults.length, warnings: warnings.length }));
    const report = el("details", "findings", summary, problemList([...faults, ...warnings]));
    report.open = faults.length > 0;
    post("findings", faults.length + warnings.length ? report : undefined);
  },
};
