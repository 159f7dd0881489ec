/** The controls that tabs share. Each takes its value and reports changes; controls.css dresses them. */
import { button, type Child, el, fill, find, icon } from "../core/dom";
import { address } from "./tab";

/** A value, or a value and its label. */
export type Option<T extends string = string> = T | readonly [T, string];

const labelled = <T extends string>(option: Option<T>) =>
  typeof option === "string" ? ([option, option] as const) : option;

export const card = (title: string, ...children: Child[]) =>
  el("section", "card", title && el("h2", "", title), ...children);

export const row = (...children: Child[]) => el("div", "row", ...children);

export const hint = (...children: Child[]) => el("p", "hint", ...children);

/** Names a control, or a group of them. */
export function field(name: string, control: HTMLElement): HTMLElement {
  const single = control.matches("input, select, textarea");
  if (!single) Object.assign(control, { role: "group", ariaLabel: name });
  for (const input of control.querySelectorAll("input, select")) input.ariaLabel ??= name;
  return el(single ? "label" : "div", "field", el("span", "", name), control);
}

export const action = (label: string, onPress: () => void, iconId?: string) =>
  button("plain", onPress, iconId && icon(iconId), label);

/** A button that ignores the second click of a double click, and any press while its work is under way. */
function singleButton(className: string, work: () => unknown, ...children: Child[]): HTMLButtonElement {
  const control = button(className, () => {}, ...children);
  control.onclick = async ({ detail }) => {
    if (detail > 1 || control.ariaBusy) return;
    control.ariaBusy = "true";
    try {
      await work();
    } finally {
      control.ariaBusy = null;
    }
  };
  return control;
}

/** An `action` that must not be done twice by a double click. */
export const singleAction = (label: string, work: () => unknown, iconId: string) =>
  singleButton("plain", work, icon(iconId), label);

export const mainAction = (label: string, work: () => unknown, colour = "green") =>
  singleButton(`chunky wide ${colour}`, work, el("span", "inked", label));

export function textBox(value: string, onChange: (value: string) => void, placeholder = ""): HTMLInputElement {
  const input = Object.assign(el("input", "box"), { value, placeholder, spellcheck: false });
  input.onchange = () => onChange(input.value);
  return input;
}

/** Keeps within its limits, and goes back to the last good number when given none. */
export function numberBox(
  value: number,
  onChange: (value: number) => void,
  { min = -Infinity, max = Infinity, step = 1 } = {},
): HTMLElement {
  const input = Object.assign(el("input", "box"), { type: "number", step: "any", defaultValue: String(value) });
  const last = () => Number(input.defaultValue);
  const settle = (wanted: number) => {
    const before = last();
    const rounded = Number(wanted.toFixed(Number.isInteger(step) ? 0 : 4));
    if (!Number.isNaN(wanted)) input.defaultValue = String(Math.min(max, Math.max(min, rounded)));
    input.value = input.defaultValue;
    if (last() !== before) onChange(last());
  };
  input.onchange = () => settle(input.valueAsNumber);
  const nudge = (sign: string, ariaLabel: string, by: number) =>
    Object.assign(
      action(sign, () => settle(last() + by)),
      { ariaLabel },
    );
  return el("div", "stepper", nudge("−", "Less", -step), input, nudge("+", "More", step));
}

/** Changes the number in a `numberBox`, but not what is being typed over it. */
export function showNumber(box: HTMLElement, value: number): void {
  const input = find<HTMLInputElement>("input", box);
  const isTyping = input.value !== input.defaultValue;
  input.defaultValue = String(value);
  if (!isTyping) input.value = input.defaultValue;
}

export function picker<T extends string>(
  options: readonly Option<T>[],
  value: string,
  onChange: (value: T) => void,
): HTMLSelectElement {
  const choices = options.map(labelled).map(([id, label]) => new Option(label, id, false, id === value));
  const select = el("select", "box", ...choices);
  select.onchange = () => onChange(select.value as T);
  return select;
}

/** One of a few, all in sight. */
export function segments<T extends string>(
  options: readonly Option<T>[],
  value: string,
  onChange: (value: T) => void,
): HTMLElement {
  const buttons = options.map(labelled).map(([id, label]) => {
    const segment = action(label, () => {
      for (const other of buttons) other.ariaPressed = String(other === segment);
      onChange(id);
    });
    segment.ariaPressed = String(id === value);
    return segment;
  });
  return row(...buttons);
}

export function toggle(label: string, on: boolean, onChange: (on: boolean) => void): HTMLButtonElement {
  const flip = () => {
    control.ariaChecked = String(control.ariaChecked !== "true");
    onChange(control.ariaChecked === "true");
  };
  const control = button("toggle", flip, el("i", "", icon("tick")), label);
  return Object.assign(control, { role: "checkbox", ariaChecked: String(on) });
}

/** Any number of the options, in the order chosen. Pressing one takes it away. */
export function multiPicker(
  options: readonly Option[],
  values: readonly string[],
  onChange: (values: string[]) => void,
  { repeats = false } = {},
): HTMLElement {
  const labels = new Map(options.map(labelled));
  const list = row();
  const change = (chosen: string[]) => {
    const name = find("select", list).ariaLabel;
    draw(chosen);
    Object.assign(find("select", list), { ariaLabel: name }).focus();
    onChange(chosen);
  };
  const draw = (chosen: readonly string[]) => {
    const left = [...labels].filter(([id]) => repeats || !chosen.includes(id));
    const tags = chosen.map((id, index) => {
      const remove = () => change(chosen.toSpliced(index, 1));
      const tag = singleButton("plain tag", remove, labels.get(id) ?? id, icon("close", "(remove)"));
      tag.dataset.id = id;
      return tag;
    });
    fill(
      list,
      ...tags,
      picker([["", "Add…"], ...left], "", (id) => change([...chosen, id])),
    );
  };
  draw(values);
  return list;
}

export function toast(message: string, tone: "good" | "bad" = "good"): void {
  const note = el("p", "toast", icon(tone === "good" ? "tick" : "heart-cracked"), message);
  fill(find("#toasts"), note);
  setTimeout(() => note.remove(), tone === "good" ? 2500 : 7000);
}

/** Goes to another place in the studio. */
export const link = (label: string, iconId: string, ...path: string[]) =>
  Object.assign(el("a", "plain", icon(iconId), label), { href: address(...path) });

/** A card's title, with its links at the far end. */
export const heading = (title: string, ...extras: Child[]) => el("header", "row", el("h2", "", title), ...extras);
