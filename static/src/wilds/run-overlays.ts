/** Tells the dialogs of the Wilds from the rest, without fetching their code. */

import type { OverlayView } from "../core/messages";

const TYPES = ["gate", "draft", "campfire", "pedlar", "run-won", "homecoming"] as const;

export type RunOverlay = Extract<OverlayView, { type: (typeof TYPES)[number] }>;

export const isRunOverlay = (overlay?: OverlayView | null): overlay is RunOverlay =>
  TYPES.some((type) => type === overlay?.type);
