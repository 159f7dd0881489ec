/** Settings that belong to this device rather than to the save. */
import { el } from "./dom";
import { setReducedMotion } from "./motion";

const KEY = "sss-preferences";
const USUAL_FONT_PX = 16;

export const preferences = { music: 0.7, effects: 0.9, speed: 1, battleSpeed: 1, textSize: 1, still: false };
export type Preferences = typeof preferences;

/** The font size chosen in the browser's settings, which CSS cannot calculate with once the root has its own. */
function browserFontPx(): number {
  const probe = document.body.appendChild(el("span"));
  probe.style.fontSize = "medium";
  const size = Number.parseFloat(getComputedStyle(probe).fontSize);
  probe.remove();
  return size;
}

function applyTextSize(): void {
  const scale = (preferences.textSize * browserFontPx()) / USUAL_FONT_PX;
  document.documentElement.style.setProperty("--text-scale", String(scale));
}

export function loadPreferences(): void {
  try {
    Object.assign(preferences, JSON.parse(localStorage.getItem(KEY) ?? "{}"));
  } catch {
    // Storage can be blocked; the defaults will do.
  }
  setReducedMotion(preferences.still);
  applyTextSize();
}

export function setPreference<Name extends keyof Preferences>(name: Name, value: Preferences[Name]): void {
  preferences[name] = value;
  if (name === "still") setReducedMotion(preferences.still);
  if (name === "textSize") applyTextSize();
  try {
    localStorage.setItem(KEY, JSON.stringify(preferences));
  } catch {
    // The choice then lasts until the page is closed.
  }
}
