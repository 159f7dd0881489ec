/** The private key: making one, using one and revoking it. */

import { text } from "../core/content";
import { el, icon } from "../core/dom";
import type { SaveComparison } from "../core/messages";
import { action } from "../overlays/panel";
import { linkCard } from "../sharing/link-sheet";
import { confirmSwap, paragraph, reloadAllTabs, request, row, showPage, showQuestion } from "./dialog-parts";

export async function makeKey(): Promise<void> {
  const made = await request<{ code: string }>("key");
  if (!made) return;
  showPage(
    "key",
    "yours.key",
    el("p", "warning", icon("lock"), text("yours.key.warning")),
    el("code", "", made.code),
    linkCard(`/private#key-${made.code}`, text("yours.key")),
    paragraph("yours.key.about"),
  );
}

export function askToRenew(): void {
  showQuestion("yours.key", "yours.key.renew", makeKey, paragraph("yours.key.renew.about"));
}

export function askForKey(): void {
  const typing = { autocomplete: "off", autocapitalize: "characters", spellcheck: false, required: true };
  const field = Object.assign(el("input", "main"), typing, { maxLength: 300, ariaLabel: text("yours.key") });
  const submit = Object.assign(
    action("gold", text("continue"), () => {}),
    { type: "submit" },
  );
  const form = el("form", "", field, row(submit));
  form.onsubmit = (event) => {
    event.preventDefault();
    offerKey(field.value);
  };
  showPage("typing", "yours.key", paragraph("yours.key.enter.about"), form);
}

export async function offerKey(code: string): Promise<void> {
  const games = await request<SaveComparison>("unlock", { code });
  const onYes = async () => (await request("unlock", { code, sure: true })) && reloadAllTabs();
  if (games) await confirmSwap(games, "yours.key.offered", "yours.key.swap", onYes);
}

export function askToRevoke(then: () => void): void {
  const onYes = async () => (await request("revoke")) && then();
  showQuestion("yours.revoke.sure", "yours.revoke", onYes, paragraph("yours.revoke.about"));
}
