/** Copies a field to the clipboard. Plain HTTP has no `navigator.clipboard`, and a browser may refuse it elsewhere. */
export async function copy(field: HTMLInputElement): Promise<boolean> {
  field.focus();
  field.setSelectionRange(0, field.value.length);
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}
