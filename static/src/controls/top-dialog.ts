/** The dialog in front of any others. The rest are inert, so it is the one with the focus, if any has it. */
export function topDialog(): HTMLDialogElement | undefined {
  const open = [...document.querySelectorAll<HTMLDialogElement>("dialog[open]")];
  return open.find((dialog) => dialog.contains(document.activeElement)) ?? open.at(-1);
}
