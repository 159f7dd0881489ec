/** Tells a reload or a restored tab from an arrival, which alone is greeted by the title screen. */

import { onPress } from "../core/input";

const KEY = "sss-playing";
const MID_PLAY_MS = 30 * 60_000;

export function isMidPlay(): boolean {
  try {
    return [sessionStorage, localStorage].some((store) => Date.now() - Number(store.getItem(KEY)) < MID_PLAY_MS);
  } catch {
    // Storage can be blocked.
    return performance.getEntriesByType("navigation").some((entry) => entry.toJSON().type !== "navigate");
  }
}

/**
 * Notes the time of play for this tab. While the tab is hidden the note is also kept for the whole device, since a
 * phone may discard it without warning. Closing it takes that note back.
 */
export function watchPlay(): void {
  let closing = false;
  const note = ({ type } = { type: "" }) => {
    if (type.startsWith("page")) closing = type === "pagehide";
    try {
      sessionStorage.setItem(KEY, String(Date.now()));
      if (document.hidden && !closing) localStorage.setItem(KEY, String(Date.now()));
      else localStorage.removeItem(KEY);
    } catch {
      // `isMidPlay` does without.
    }
  };
  for (const type of ["visibilitychange", "pagehide", "pageshow"]) addEventListener(type, note);
  onPress(note);
  note();
}
