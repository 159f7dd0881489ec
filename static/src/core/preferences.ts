/** Settings that belong to this device rather than to the save. */
import { setVolumes } from "../sound";

const KEY = "sss-preferences";

export const preferences = { music: 0.7, effects: 0.9, speed: 1 };

export function loadPreferences(): void {
  try {
    Object.assign(preferences, JSON.parse(localStorage.getItem(KEY) ?? "{}"));
  } catch {
    // Storage can be blocked; the defaults will do.
  }
  setVolumes(preferences);
}

export function setPreference(name: keyof typeof preferences, value: number): void {
  preferences[name] = value;
  setVolumes(preferences);
  try {
    localStorage.setItem(KEY, JSON.stringify(preferences));
  } catch {
    // The choice then lasts until the page is closed.
  }
}
