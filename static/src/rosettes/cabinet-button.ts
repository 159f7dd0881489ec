/** Adds the button that opens the rosettes, on a stage whose art has a cabinet. */

import { offers, text } from "../core/content";
import { button, el } from "../core/dom";

export function addCabinetButton(): void {
  const layer = document.querySelector(".cabinet-layer");
  if (!layer || layer.querySelector("button") || !offers("rosettes")) return;
  const open = async () => (await import("./cabinet")).openCabinet();
  layer.append(button("", open, el("span", "chip", text("rosettes"))));
}
