/** Forms of one line of text. */
import { text } from "../../core/content";
import { el, icon } from "../../core/dom";
import { playSound } from "../../sound";
import type { Send } from "../connection";

/** `submit` is given what was typed, unless that is blank or the last line is still on its way. */
export function lineForm(
  label: string,
  art: string,
  action: string,
  submit: (words: string) => Promise<unknown>,
): [HTMLFormElement, HTMLInputElement] {
  const input = Object.assign(el("input"), { ariaLabel: label, placeholder: label, autocomplete: "off", dir: "auto" });
  const form = el(
    "form",
    "line-form",
    input,
    Object.assign(el("button", "plain menu", icon(art)), { ariaLabel: action }),
  );
  let sending = false;
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (sending || !input.value.trim()) return;
    sending = true;
    await submit(input.value);
    sending = false;
  };
  return [form, input];
}

/** Names a player who has no name yet. It saves as the field is left, so that no name is typed in vain. */
export function nameForm(send: Send, name: string): HTMLElement {
  let saved = name;
  const [form, input] = lineForm(text("letter.name"), "tick", text("tavern.rename"), async (name) => {
    if (name !== saved && !(await send({ type: "rename", name }))) return;
    saved = name;
    playSound("scribble");
    input.blur();
  });
  input.value = name;
  input.onchange = () => form.requestSubmit();
  return form;
}
