/** Keeps up with the content on disk. */
import { el, fill, find } from "../core/dom";
import { wait } from "../core/motion";
import { contentHash, refreshPack } from "../core/pack";
import { ApiError, api } from "./api";

const EVERY_MS = 250;

export interface Problem {
  file: string;
  line: number;
  column: number;
  message: string;
  source?: string;
}

/** Sends a `change` whenever edited content has loaded. */
export const content = new EventTarget();

export async function watchContent(): Promise<never> {
  for (; ; await wait(EVERY_MS)) {
    if (!document.hidden) await beat().catch(missBeat);
  }
}

async function beat(): Promise<void> {
  const pulse = await api<{ content: string; problems: Problem[] }>("pulse");
  warn(pulse.problems.map(({ file, line, column, message }) => `${file}:${line}:${column}: ${message}`));
  if (pulse.content === contentHash()) return;
  await refreshPack(pulse.content);
  content.dispatchEvent(new Event("change"));
}

function missBeat(error: Error): void {
  if (error instanceof ApiError && error.status === 401) location.reload();
  else warn([error.message]);
}

function warn(lines: string[]): void {
  const trouble = find("#trouble");
  trouble.hidden = !lines.length;
  if (trouble.textContent !== lines.join("")) fill(trouble, ...lines.map((line) => el("p", "", line)));
}
