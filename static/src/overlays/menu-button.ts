/** The button and the keys that open the menu. The menu itself is among the later screens. */

import { text } from "../core/content";
import { button, fill, find, icon } from "../core/dom";
import { onKey } from "../core/input";

export function addMenuButton(open: () => void): void {
  fill(find("#corner"), Object.assign(button("plain menu", open, icon("menu")), { ariaLabel: text("menu") }));
  onKey((key, event) => {
    if (key !== "m" && key !== "escape") return;
    event.preventDefault();
    open();
  });
}
