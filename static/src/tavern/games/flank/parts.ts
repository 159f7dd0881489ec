/** The names and drawings that every part of Flank's table uses. */

import type { Host } from "../../host";
import type { FlankMove, FlankOrder, FlankPawn } from "./messages";

export type FlankHost = Host<FlankMove>;
export type Kind = FlankPawn["kind"];

export const KINDS: readonly Kind[] = ["archer", "knight", "scout"];
const MOVE_WORDS = { archer: "run", knight: "step", scout: "dash" };

export const colourOf = (host: FlankHost, seat: number) => host.seats[seat]?.colour ?? "";

export const pawnName = (host: FlankHost, { seat, kind }: FlankPawn) =>
  host.word(`${seat === host.seat ? "own" : "their"}-${kind}`);

export const actionName = (host: FlankHost, kind: Kind, action: FlankOrder["action"]) =>
  host.word(action === "shoot" ? "shoot" : MOVE_WORDS[kind]);

/** A facing as this player sees it, in eighths of a turn clockwise from up. Seat 1 sees the board turned round. */
export const shownFacing = (host: FlankHost, facing: number) => (facing + 4 * host.seat) % 8;

/** Names a square as in chess, from this player's side: A1 is at their bottom left. */
export function cellName(host: FlankHost, size: number, cell: number): string {
  const shown = host.seat ? size * size - 1 - cell : cell;
  return `${"ABCDEFGH"[shown % size]}${size - Math.floor(shown / size)}`;
}
