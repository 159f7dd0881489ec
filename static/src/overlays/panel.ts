/** A modal parchment panel. */

import { text } from "../core/content";
import { button, type Child, el, fill, icon } from "../core/dom";
import { ignorePointersBriefly, shortcutOf } from "../core/input";

export class Panel {
  readonly dialog = document.body.appendChild(el("dialog"));
  private shortcut = "escape";

  /** `onDismiss` answers Escape, Back and the Close button. */
  constructor(private readonly onDismiss: () => void = () => this.close()) {
    // Browsers let a second Escape force a dialog shut, so the key is taken before they see it.
    this.dialog.onkeydown = (event) => {
      if (event.key !== "Escape" && shortcutOf(event) !== this.shortcut) return;
      event.preventDefault();
      if (!event.repeat) onDismiss();
    };
    this.dialog.oncancel = (event) => {
      event.preventDefault();
      onDismiss();
    };
  }

  /** Lets the key that opens the panel dismiss it too. */
  closedBy(shortcut: string): this {
    this.shortcut = shortcut;
    return this;
  }

  get isOpen(): boolean {
    return this.dialog.open;
  }

  /**
   * Opens or redraws. Focus stays on the control with the same `data-key`, or else goes somewhere harmless,
   * because a reader who is pressing Space through a scene will press it once more.
   */
  show(kind: string, title: string, ...children: Child[]): void {
    const sameKind = this.isOpen && this.dialog.dataset.kind === kind;
    const key = sameKind && (document.activeElement as HTMLElement | null)?.dataset.key;
    const scrolled = sameKind ? this.dialog.querySelector(".scrolls")?.scrollTop : 0;
    const sheet = Object.assign(el("div", "sheet", ...children), { tabIndex: -1 });
    if (!sameKind) this.close();
    this.dialog.dataset.kind = kind;
    this.dialog.ariaLabel = title;
    fill(this.dialog, el("h2", "banner", el("span", "inked", title)), sheet);
    if (!sameKind) {
      this.dialog.showModal();
      // Without a connection, Back stays the browser's.
      import("../controls/back-button").catch(() => {});
      ignorePointersBriefly();
    }
    this.dialog.querySelector(".scrolls")?.scrollTo(0, scrolled ?? 0);
    const wanted = [key && `[data-key="${CSS.escape(key)}"]:enabled`, ".main", ".close", ".sheet"];
    wanted
      .map((selector) => selector && this.dialog.querySelector<HTMLElement>(selector))
      .find((control) => control instanceof HTMLElement)
      ?.focus({ preventScroll: true });
  }

  close(): void {
    if (!this.isOpen) return;
    this.dialog.close();
    fill(this.dialog);
    ignorePointersBriefly();
  }

  closeButton(): HTMLButtonElement {
    return Object.assign(button("chunky sword close", this.onDismiss, icon("close")), { ariaLabel: text("close") });
  }
}

export function keyed<T extends HTMLElement>(key: string, element: T): T {
  element.dataset.key = key;
  return element;
}

export const action = (className: string, label: string, onPress: () => void, ...more: Child[]) =>
  button(`chunky wide ${className}`, onPress, el("span", "inked", label), ...more);

export function tabs<T extends string>(labels: Record<T, string>, chosen: T, choose: (tab: T) => void): HTMLElement {
  const buttons = (Object.keys(labels) as T[]).map((tab) => {
    const element = keyed(
      `tab-${tab}`,
      button("plain tab", () => choose(tab), labels[tab]),
    );
    return Object.assign(element, { ariaPressed: String(tab === chosen) });
  });
  return el("div", "tabs", ...buttons);
}
