/** What the table asks of each of its two phases: lining up, and giving orders. */

import type { FlankMove, FlankView } from "./messages";

export interface Phase {
  /** Takes a newer view of the same turn, and keeps what the player has half chosen. */
  show(view: FlankView): void;
  press(cell: number): void;
  point?(cell: number | undefined): void;
  /** Selects the player's first, second... pawn, and returns its cell. */
  select(index: number): number | undefined;
  /** The move to send, or nothing if the server already has it. */
  move(): FlankMove | undefined;
}
