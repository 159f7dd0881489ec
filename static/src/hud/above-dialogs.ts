/** Keeps things in sight and within reach while a modal dialog is open. */

/** Whether the browser has popovers. Safari has had them since 17, and Firefox since 125. */
export const hasPopovers = "togglePopover" in HTMLElement.prototype;

/** Shows a popover afresh, which lifts it above any dialog that has opened since. Other elements are left alone. */
export function raise(element: HTMLElement & { togglePopover?(shown: boolean): unknown }): void {
  if (!element.hasAttribute("popover")) return;
  element.togglePopover?.(false);
  element.togglePopover?.(true);
}

/** Moves a control into any of these dialogs while it is open, since a modal makes the rest of the page inert. */
export function keepWithinReach(control: HTMLElement, dialogs: string): void {
  const home = control.parentElement;
  const follow = () => {
    const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
    const host = dialog?.matches(dialogs) ? dialog : home;
    if (control.parentElement !== host) {
      host?.append(control);
      raise(control);
    }
    // Redrawing a panel empties it.
    if (dialog) watcher.observe(dialog, { childList: true });
  };
  const watcher = new MutationObserver(follow);
  watcher.observe(document.body, { subtree: true, attributeFilter: ["open"] });
  raise(control);
  follow();
}
