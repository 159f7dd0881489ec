import { type TextKey, text } from "../core/content";
import { button, keyHint } from "../core/dom";

/** A square button that shows only a picture. */
export function toolButton(label: TextKey, picture: HTMLElement, onPress: () => void, key?: string): HTMLButtonElement {
  const element = button("plain menu", onPress, picture, keyHint(key));
  element.dataset.key = label;
  return Object.assign(element, { ariaLabel: text(label), title: text(label) });
}
