/** What every screen uses: a way to send commands, and a way to skip redrawing. */

import type { Command } from "./messages";

/** Sends a command. False means that the game was busy or offline, and nothing was sent. */
export type Send = (command: Command) => boolean;

/** Remembers a value by its contents, so that `show` can skip what has not changed. */
export class Memo {
  private last?: string;

  changed(...values: unknown[]): boolean {
    const before = this.last;
    this.last = JSON.stringify(values);
    return this.last !== before;
  }

  forget(): void {
    this.last = undefined;
  }
}
