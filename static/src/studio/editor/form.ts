/** Forms made from the content's JSON Schemas, so that a new key needs no code here. */
import { button, el, fill, icon } from "../../core/dom";
import { field, multiPicker, numberBox, picker, row, segments, textBox, toast, toggle } from "../controls";
import { isRecord } from "./draft";

export interface Schema {
  type?: string;
  description?: string;
  default?: unknown;
  enum?: string[];
  minimum?: number;
  maximum?: number;
  maxItems?: number;
  items?: Schema;
  anyOf?: Schema[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | false;
  required?: string[];
  "x-ref"?: string;
}

export type Settings = Record<string, unknown>;
type Change = (value: unknown) => void;

export interface FormOptions {
  /** The ids of a kind. */
  ids(kind: string): string[];
  /** Keys to show even while they are not set. */
  usual?: string[];
  /** Whether a key belongs in this form. */
  offers?(key: string): boolean;
  /** Choices that the schema cannot know. */
  choices?: Record<string, () => string[]>;
}

const titled = (key: string) => key.charAt(0).toUpperCase() + key.slice(1).replaceAll("_", " ");

/** Shows the settings that are set or needed, and keeps the rest behind a picker. */
export function form(
  schema: Schema,
  settings: Settings,
  hints: FormOptions,
  onChange: (now: Settings) => void,
): HTMLElement {
  const { properties = {}, required = [] } = schema;
  const keys = Object.keys(properties).filter((key) => key !== "$schema" && (hints.offers?.(key) ?? true));
  const fixed = new Set([...required, ...(hints.usual ?? [])]);
  const shown = new Set(keys.filter((key) => key in settings || fixed.has(key)));
  const element = el("div", "editor-form");
  let now = settings;

  const set = (key: string, value: unknown) => {
    now = { ...now, [key]: value };
    if (value === undefined) delete now[key];
    onChange(now);
  };
  const setting = (key: string) => {
    const own = properties[key] ?? {};
    const choices = hints.choices?.[key]?.();
    const shape = choices ? { enum: choices } : own;
    const input = control(titled(key), shape, now[key], required.includes(key), hints, (value) => set(key, value));
    const drop = () => {
      shown.delete(key);
      set(key, undefined);
      draw();
    };
    const cross = !fixed.has(key) && button("editor-drop", drop, icon("close", `Remove ${key}`));
    const line = el("div", "editor-setting", input, cross);
    return Object.assign(line, { title: own.description ?? "" });
  };
  const draw = () => {
    const add = (key: string) => {
      shown.add(key);
      draw();
      element.children[shown.size - 1]?.querySelector<HTMLElement>("input, select, button")?.focus();
    };
    const rest = keys.filter((key) => !shown.has(key)).map((key) => [key, titled(key)] as const);
    const more = Object.assign(picker([["", "Add a setting…"], ...rest], "", add), { ariaLabel: "Add a setting" });
    more.classList.add("editor-more");
    fill(element, ...[...shown].map(setting), rest.length > 0 && more);
  };
  draw();
  return element;
}

function control(name: string, schema: Schema, value: unknown, needed: boolean, hints: FormOptions, change: Change) {
  if (schema.type === "boolean" && "default" in schema) {
    return toggle(name, Boolean(value ?? schema.default), (on) => change(on === schema.default ? undefined : on));
  }
  // Named here, or a group round it would lend its own name.
  return field(name, Object.assign(widget(schema, value, needed, hints, change), { ariaLabel: name }));
}

function widget(schema: Schema, value: unknown, needed: boolean, hints: FormOptions, change: Change): HTMLElement {
  const full = schema.anyOf?.at(-1) ?? schema;
  const { type, items } = full;
  const choicesOf = ({ enum: words, "x-ref": kind }: Schema = {}) => words ?? (kind ? hints.ids(kind) : undefined);
  const [choices, itemChoices] = [choicesOf(full), choicesOf(items)];
  const orNothing = (text: string) => change(text || undefined);

  if (choices) {
    const written = typeof value === "string" ? value : "";
    const options = [...new Set([...choices, written])].filter(Boolean);
    return picker(needed && written ? options : [["", "None"], ...options], written, orNothing);
  }
  if (type === "boolean") {
    const options = [["", "As usual"] as const, ["true", "Yes"] as const, ["false", "No"] as const];
    return segments(options, String(value ?? ""), (word) => change(word ? word === "true" : undefined));
  }
  if (type === "integer" || type === "number") return number(full, value, change);
  if (type === "string") return textBox(String(value ?? ""), orNothing);
  if (type === "array" && items?.type === "number" && full.maxItems === 2) return pair(value, change);
  const isTable = value instanceof Object && !Array.isArray(value);
  if (type === "array" && items?.type === "string" && !isTable) {
    const words = [value ?? []].flat().map(String);
    // A lone word that was written without brackets stays so.
    const keep = (all: string[]) =>
      change(typeof value === "string" && all.length < 2 ? all[0] : all.length ? all : undefined);
    if (itemChoices) return multiPicker(itemChoices, words, keep, { repeats: true });
    const box = textBox(words.join(", "), (text) => keep(text.split(/\s*,\s*/).filter(Boolean)), "one, or several");
    return completing(box, [...hints.ids("flag"), ...hints.ids("counter")]);
  }
  if (full.properties && !full.additionalProperties) {
    // A number that is needed shows a value from the start, and so must have it.
    const numbers = Object.entries(full.properties).filter(
      ([key, { type }]) => full.required?.includes(key) && type === "integer",
    );
    const start = Object.fromEntries(numbers.map(([key, { minimum }]) => [key, minimum]));
    const group = form(
      full,
      isRecord(value) ? value : start,
      { ids: hints.ids, offers: (key) => key !== "note" },
      (now) => change(Object.keys(now).length ? now : undefined),
    );
    group.classList.add("editor-group");
    return group;
  }
  return completing(jsonBox(value, change), hints.ids("flag"));
}

function number({ type, minimum: min = 0, maximum: max = 0, default: usual }: Schema, value: unknown, change: Change) {
  const step = type === "integer" || max > 10 ? 1 : 0.1;
  return numberBox(Number(value ?? usual ?? Math.max(0, min)), change, { min, max, step });
}

function pair(value: unknown, change: Change): HTMLElement {
  const boxes = ["Across", "Down"].map((ariaLabel, axis) => {
    const box = textBox(Array.isArray(value) ? value[axis] : "", () => {
      if (boxes.every((one) => one.value)) change(boxes.map((one) => one.valueAsNumber));
    });
    return Object.assign(box, { type: "number", step: "any", ariaLabel });
  });
  return el("div", "editor-pair", ...boxes);
}

/** A text box for a condition: a flag's name, or JSON. */
function jsonBox(value: unknown, change: Change): HTMLInputElement {
  const written = typeof value === "string" ? value : (JSON.stringify(value, null, 1)?.replace(/\n */g, " ") ?? "");
  const read = (text: string) => {
    try {
      change(/^\s*[[{"]/.test(text) ? JSON.parse(text) : text.trim() || undefined);
    } catch {
      toast('That is not JSON. A condition looks like {"has": "key"}.', "bad");
    }
  };
  return textBox(written, read, 'a flag, or {"has": "key"}');
}

let lists = 0;

function completing(box: HTMLInputElement, words: string[]): HTMLElement {
  const list = Object.assign(el("datalist", "", ...words.map((word) => new Option(word))), { id: `words-${lists++}` });
  box.setAttribute("list", list.id);
  return row(box, list);
}
