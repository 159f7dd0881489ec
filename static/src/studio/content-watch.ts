/** Polls the server for edits to the content, and lets tabs refresh after them. */

import { contentHash, refreshPack } from "../core/content";
import { el, fill, find } from "../core/dom";
import { wait } from "../core/motion";
import { Memo } from "../core/screen";
import { ApiError, api } from "./api";
import type { ContentStatus } from "./messages";
import type { TabContext } from "./tab";

const EVERY_MS = 250;

/** Sends a `change` whenever edited content has loaded. */
export const content = new EventTarget();

export async function watchContent(): Promise<never> {
  for (; ; await wait(EVERY_MS)) {
    if (!document.hidden) await poll().catch(onPollError);
  }
}

async function poll(): Promise<void> {
  const status = await api<ContentStatus>("pulse");
  warn(status.problems.map(({ file, line, column, message }) => `${file}:${line}:${column}: ${message}`));
  if (status.content === contentHash()) return;
  await refreshPack(status.content);
  content.dispatchEvent(new Event("change"));
}

function onPollError(error: Error): void {
  if (error instanceof ApiError && error.status === 401) location.reload();
  else warn([error.message]);
}

function warn(lines: string[]): void {
  const trouble = find("#trouble");
  trouble.hidden = !lines.length;
  if (trouble.textContent !== lines.join("")) fill(trouble, ...lines.map((line) => el("p", "", line)));
}

/** Does something every so often, until the tab is left, and not while the page is hidden. */
export function every(ms: number, signal: AbortSignal, work: () => unknown): void {
  const timer = setInterval(() => (signal.aborted ? clearInterval(timer) : document.hidden || work()), ms);
}

/** Shows what a route answers, now and after each edit, and keeps asking while the server is still at work on it. */
export function followRoute<T>(
  tab: TabContext,
  path: string,
  isPending: (answer: T) => boolean,
  show: (answer: T) => void,
): void {
  const shown = new Memo();
  let latest = 0;
  async function ask(): Promise<void> {
    const mine = ++latest;
    const answer = await api<T>(path);
    if (mine !== latest || tab.signal.aborted) return;
    if (shown.changed(answer, contentHash())) show(answer);
    await wait(EVERY_MS);
    if (mine === latest && isPending(answer)) ask();
  }
  tab.onContent(ask);
  ask();
}
