import { type TextKey, text } from "../core/content";
import { button, el, icon } from "../core/dom";
import { keyed } from "./panel";

/** A button for the menu's last row, which leads to a dialog or page of its own. */
export const menuLink = (art: string, label: TextKey, onPress: () => void) =>
  keyed(label, button("plain", onPress, icon(art), el("span", "", text(label))));
