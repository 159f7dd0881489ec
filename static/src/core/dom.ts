/** Small helpers for making and finding elements. */

import { artPath, assetUrl } from "./content";

export type Child = Node | string | false | null | undefined;

/** Makes an element. Strings become text nodes, so nothing that a player typed can become markup. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = "",
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  fill(element, ...children);
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

/** Finds an element that the page's templates hold, or throws. */
export function find<T extends HTMLElement = HTMLElement>(selector: string, root: ParentNode = document): T {
  const element = root.querySelector<T>(selector);
  if (!element) throw new Error(`The page has no ${selector}`);
  return element;
}

export function picture(url: string, className: string, alt = ""): HTMLImageElement {
  return Object.assign(el("img", className), { src: url, alt, draggable: false });
}

export const icon = (id: string, alt = "") => picture(assetUrl(artPath(`ui/${id}`)), "icon", alt);

export const gearIcon = (art: string, slot?: string | null) =>
  picture(assetUrl(artPath(`gear/${art}`)), slot === "sword" ? "gear aslant" : "gear");

export function button(className: string, onPress: () => void, ...children: Child[]): HTMLButtonElement {
  return Object.assign(el("button", className, ...children), { type: "button", onclick: onPress });
}

/** Names the key that presses a button. Only those who have keys see it. */
export const keyHint = (key?: string) => key && Object.assign(el("kbd", "", key), { ariaHidden: "true" });

/** Announces a message to screen readers. */
export function announce(message: string): void {
  const log = find("#announcer");
  log.append(el("p", "", message));
  if (log.childElementCount > 6) log.firstElementChild?.remove();
}
