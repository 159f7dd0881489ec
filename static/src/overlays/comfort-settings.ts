/** The menu's page for text size, text speed, battle speed and reduced motion. */
import { text } from "../core/content";
import { button, el, icon } from "../core/dom";
import { reducedMotion, systemReducesMotion } from "../core/motion";
import { type Preferences, preferences, setPreference } from "../core/preferences";
import { playSound } from "../sound";
import { keyed, type Panel } from "./panel";
import { slider } from "./slider";

const TEXT_SIZES = { normal: 1, large: 1.25, largest: 1.5 };

function choices(art: string, label: string, ...buttons: HTMLElement[]): HTMLElement {
  const row = el("div", "slider", icon(art), el("span", "", label), el("div", "options", ...buttons));
  return Object.assign(row, { role: "group", ariaLabel: label });
}

export function showComfortSettings(panel: Panel): void {
  function option<Name extends keyof Preferences>(name: Name, value: Preferences[Name], label: string, on: boolean) {
    const choose = () => {
      setPreference(name, value);
      playSound("tap");
      showComfortSettings(panel);
    };
    return Object.assign(keyed(`${name}-${value}`, button("plain tab", choose, label)), { ariaPressed: String(on) });
  }
  const sizes = (["normal", "large", "largest"] as const).map((size) =>
    option("textSize", TEXT_SIZES[size], text(`comfort.size.${size}`), preferences.textSize === TEXT_SIZES[size]),
  );
  const full = option("still", false, text("comfort.motion.full"), !reducedMotion());
  full.disabled = systemReducesMotion();
  const reduced = option("still", true, text("comfort.motion.reduced"), reducedMotion());
  const body = el(
    "div",
    "comfort scrolls",
    choices("book", text("comfort.size"), ...sizes),
    el("p", "sample", text("comfort.sample")),
    slider("speed"),
    slider("battleSpeed"),
    choices("sparkle", text("comfort.motion"), full, reduced),
    full.disabled && el("small", "aside", text("comfort.motion.system")),
  );
  panel.show("comfort", text("comfort"), panel.closeButton(), body);
}
