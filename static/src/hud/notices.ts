/** Messages that lie over everything, open dialogs included. */

import { text } from "../core/content";
import { el, find, icon } from "../core/dom";
import { animate } from "../core/motion";
import { isEmbedded } from "../core/urls";
import type { ConnectionState } from "../network/connection";
import type { Findings, Problem } from "../studio/messages";
import { hasPopovers, keepWithinReach, raise } from "./above-dialogs";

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

/** For a browser that allows a frame no cookie at all, as Safari did before 26.2. */
function ownTabOffer(): HTMLElement {
  const link = el("a", "chunky wide gold", el("span", "inked", text("no-cookie.open")));
  return el(
    "p",
    "toast with-link",
    text("no-cookie.embedded"),
    Object.assign(link, { href: location.href, target: "_blank" }),
  );
}

const content = { problems: [] as Problem[], findings: { faults: [], warnings: [], checking: false } as Findings };
let problemBar: Promise<typeof import("./problem-bar")> | undefined;

/** Only a designer is ever sent a problem, so the bar is not fetched until there is one. */
async function updateProblemBar(news: Partial<typeof content>): Promise<void> {
  const { problems, findings } = Object.assign(content, news);
  if (problems.length + findings.faults.length + findings.warnings.length) problemBar ??= import("./problem-bar");
  (await problemBar)?.showProblemBar(content.problems, content.findings);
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
    if (state === "no-cookie" && isEmbedded()) setNotice("link", ownTabOffer());
    else setNotice("link", state === "online" ? undefined : el("p", "toast", offlineIcon, text(state)));
  },

  showProblems: (problems: Problem[]) => updateProblemBar({ problems }),
  showFindings: (findings: Findings) => updateProblemBar({ findings }),
};
