import { type TextKey, text } from "../core/content";
import { el, icon } from "../core/dom";
import { preferences, setPreference } from "../core/preferences";
import { playSound, setVolumes } from "../sound";
import { keyed } from "./panel";

const SLIDERS = {
  music: { art: "note", label: "menu.music", min: 0, max: 1, step: 0.1 },
  effects: { art: "bell", label: "menu.effects", min: 0, max: 1, step: 0.1 },
  speed: { art: "quill", label: "menu.speed", min: 0.5, max: 3, step: 0.25 },
  battleSpeed: { art: "sword", label: "comfort.battle-speed", min: 0.5, max: 2, step: 0.25 },
} satisfies Record<string, { label: TextKey; [key: string]: unknown }>;

/** A labelled slider that sets a preference. */
export function slider(name: keyof typeof SLIDERS): HTMLElement {
  const { art, label, ...range } = SLIDERS[name];
  const input = keyed(name, Object.assign(el("input"), { type: "range", ...range }));
  input.valueAsNumber = preferences[name];
  input.oninput = () => {
    setPreference(name, input.valueAsNumber);
    setVolumes(preferences);
  };
  input.onchange = () => playSound("coin");
  return el("label", "slider", icon(art), el("span", "", text(label)), input);
}
