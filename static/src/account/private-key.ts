/** The private key: making one, using one and revoking it. */

import { text } from "../core/content";
import { el, icon } from "../core/dom";
import type { SaveComparison } from "../core/messages";
import { action } from "../overlays/panel";
import { linkCard } from "../sharing/link-sheet";
import { ask, compare, page, question, row, startAgain, words } from "./dialog-parts";

export async function makeKey(): Promise<void> {
  const made = await ask<{ code: string }>("key");
  if (!made) return;
  page(
    "key",
    "yours.key",
    el("p", "warning", icon("lock"), text("yours.key.warning")),
    el("code", "", made.code),
    linkCard(`/private#key-${made.code}`, text("yours.key")),
    words("yours.key.about"),
  );
}

export function askToRenew(): void {
  question("yours.key", "yours.key.renew", makeKey, words("yours.key.renew.about"));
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
  page("typing", "yours.key", words("yours.key.enter.about"), form);
}

export async function offerKey(code: string): Promise<void> {
  const games = await ask<SaveComparison>("unlock", { code });
  const onYes = async () => (await ask("unlock", { code, sure: true })) && startAgain();
  if (games) await compare(games, "yours.key.offered", "yours.key.swap", onYes);
}

export function askToRevoke(then: () => void): void {
  const onYes = async () => (await ask("revoke")) && then();
  question("yours.revoke.sure", "yours.revoke", onYes, words("yours.revoke.about"));
}
