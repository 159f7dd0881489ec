/**
 * Makes Back dismiss the open panel, by adding one entry to the history. Importing this starts it.
 * The entry stays when a panel is closed some other way, since going back by script would cancel a reload or a link.
 */

import { topDialog } from "./top-dialog";

const PANEL = "dialog[open][data-kind]:not(.whole-page)";

/** The page may change its address and state on the added entry, and Back must not bring the old ones back. */
let latest: { address: string; state: object };

function addEntry(): void {
  latest = { address: location.href, state: { ...history.state, overPanel: false } };
  if (!history.state?.overPanel && document.querySelector(PANEL)) {
    history.pushState({ ...latest.state, overPanel: true }, "");
  }
}

function onHistoryMove({ state }: PopStateEvent): void {
  const wentForward = state?.overPanel || location.hash;
  if (wentForward) return;
  history.replaceState(latest.state, "", latest.address);
  const dialog = topDialog();
  if (dialog?.matches(PANEL)) dialog.dispatchEvent(new Event("cancel", { cancelable: true }));
  else history.back();
}

/** Android gives its Back to the dialog instead, and the second in a row shuts even one that awaits an answer. */
function onCancel({ target: dialog, cancelable }: Event): void {
  if (!(dialog instanceof HTMLDialogElement) || !dialog.dataset.kind) return;
  if (dialog.matches(".whole-page")) history.back();
  if (!cancelable) setTimeout(() => dialog.hasChildNodes() && !dialog.open && dialog.showModal());
}

addEntry();
new MutationObserver(addEntry).observe(document.body, { subtree: true, attributeFilter: ["open"] });
addEventListener("popstate", onHistoryMove);
addEventListener("cancel", onCancel, true);
