/** The studio's entry point: asks for the key if need be, and opens the tab that the address names. */

import "./studio.css";
import { el, fill, find } from "../core/dom";
import { urlFor } from "../core/urls";
import { ApiError, api } from "./api";
import { content, watchContent } from "./content-watch";
import { toast } from "./controls";
import type { OpenTab } from "./tab";

let leaving = new AbortController();

async function openTab(): Promise<void> {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const [wanted, ...path] = location.hash.slice(1).split("/").map(decodeURIComponent);
  const links = [...document.querySelectorAll<HTMLElement>("[data-tab]")];
  const current = links.find((link) => link.dataset.tab === wanted) ?? find("[data-tab]");
  for (const link of links) link.ariaCurrent = link === current ? "page" : null;
  current.scrollIntoView({ block: "nearest", inline: "nearest" });

  const root = el("div", `desk scrolls ${current.dataset.tab}-tab`);
  fill(find("main"), root);
  const { open }: { open: OpenTab } = await import(`./${current.dataset.tab}/tab.ts`);
  await open({ root, path, signal, onContent: (listener) => content.addEventListener("change", listener, { signal }) });
}

function askForKey(form: HTMLElement): void {
  form.onsubmit = () =>
    api("key", { key: find<HTMLInputElement>("input", form).value }).then(
      () => location.reload(),
      (error: Error) => fill(find(".refusal", form), error.message),
    );
}

/** Trades the one-time link of `sss dev` for a cookie and opens the game, or else shows the key's form. */
function redeemLink(form: HTMLElement): void {
  const token = location.hash.slice(1);
  history.replaceState(null, "", urlFor("/studio"));
  api("enter", { token }).then(
    () => location.replace(urlFor("/")),
    (error: Error) => {
      find("main").hidden = false;
      fill(find(".refusal", form), error.message);
      find("input", form).focus();
    },
  );
}

addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof ApiError)) return;
  event.preventDefault();
  toast(event.reason.message, "bad");
});

const gate = document.getElementById("unlock");
if (gate) {
  askForKey(gate);
  if (location.pathname === urlFor("/studio/enter")) redeemLink(gate);
} else {
  addEventListener("hashchange", openTab);
  openTab();
  watchContent();
}
