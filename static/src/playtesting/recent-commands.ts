/** This tab's last commands, which are sent with a note. They survive a reload, which a stuck player tries first. */
import type { Command } from "../core/messages";

const KEY = `sss-trail ${location.pathname}`;
const MAX_COMMANDS = 20;

export function recentCommands(): Command[] {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "[]");
  } catch {
    return []; // storage can be blocked
  }
}

export function recordCommand(command: Command): void {
  try {
    sessionStorage.setItem(KEY, JSON.stringify([...recentCommands(), command].slice(-MAX_COMMANDS)));
  } catch {
    // A note then goes without them.
  }
}
