/** Makes buttons of the parts of a stage's art that lead somewhere: a cabinet of rosettes, or a sign to the tavern. */

import { offers, type TextKey, text } from "../core/content";
import { button, el } from "../core/dom";
import { urlFor } from "../core/urls";

function addButton(selector: string, label: TextKey, onPress: () => void): void {
  const layer = document.querySelector(`${selector}:not(:has(button))`);
  layer?.append(button("", onPress, el("span", "chip", text(label))));
}

export function addSceneryButtons(): void {
  const openCabinet = async () => (await import("../rosettes/cabinet")).openCabinet();
  if (offers("rosettes")) addButton(".cabinet-layer", "rosettes", openCabinet);
  if (offers("tavern")) addButton(".tavern-layer", "greeting.tavern.about", () => location.assign(urlFor("/tavern")));
}
