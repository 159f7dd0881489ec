/** The names that this tab has muted. They outlast a reload, and hold at the next table. */
import type { SeatView } from "../messages";

const KEY = "sss-muted";

function load(): string[] {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "[]");
  } catch {
    return [];
  }
}

const muted = new Set(load());

export const isMuted = (name: string) => muted.has(name);

export function setMuted(name: string, mute: boolean): void {
  if (mute) muted.add(name);
  else muted.delete(name);
  try {
    sessionStorage.setItem(KEY, JSON.stringify([...muted]));
  } catch {
    // Storage can be blocked. The choice then lasts until a reload.
  }
}

export const isPerson = (seat?: SeatView): seat is SeatView => Boolean(seat && !seat.open && !seat.regular);

/** Keeps somebody muted who has taken another name. */
export function followRenames(before: readonly SeatView[], after: readonly SeatView[]): void {
  for (const [index, seat] of after.entries()) {
    const was = before[index];
    if (isPerson(was) && isPerson(seat) && isMuted(was.name) && !isMuted(seat.name)) setMuted(seat.name, true);
  }
}
