import { text } from "../core/content";
import { el, icon } from "../core/dom";

export function coinCount(coins: number): HTMLElement {
  const element = el("span", "purse", icon("coin"), el("b", "", String(coins)));
  return Object.assign(element, { role: "img", ariaLabel: text("coins", { coins }) });
}
