/** Moves a control into any of these dialogs while it is open, since a modal makes the rest of the page inert. */
export function keepWithinReach(control: HTMLElement, dialogs: string): void {
  const home = control.parentElement;
  const follow = () => {
    const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
    const host = dialog?.matches(dialogs) ? dialog : home;
    if (control.parentElement !== host) host?.append(control);
    if (control.popover) control.togglePopover(true);
    // Redrawing a panel empties it.
    if (dialog) watcher.observe(dialog, { childList: true });
  };
  const watcher = new MutationObserver(follow);
  watcher.observe(document.body, { subtree: true, attributeFilter: ["open"] });
  follow();
}
