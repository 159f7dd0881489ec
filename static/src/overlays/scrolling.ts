/** The part of a dialog that scrolls. */
import { type Child, el } from "../core/dom";

/** It can take the focus, so that it scrolls by keyboard too. */
export const scrolling = (className: string, ...children: Child[]) =>
  Object.assign(el("div", `${className} scrolls`, ...children), { tabIndex: 0 });
