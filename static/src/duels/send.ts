import type { DuelCommand, DuelStatus } from "../core/messages";

/** Sends a duel command. Resolves to the answer, or to nothing once the player has been told why not. */
export type SendDuelCommand = (command: DuelCommand) => Promise<DuelStatus | undefined>;
