import { el, icon } from "../core/dom";
import { text } from "../core/pack";

export function purse(coins: number): HTMLElement {
  const element = el("span", "purse", icon("coin"), el("b", "", String(coins)));
  return Object.assign(element, { role: "img", ariaLabel: text("coins", { coins }) });
}
