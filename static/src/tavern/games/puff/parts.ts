/** The small things that every part of Puff's table shows: figures, names and numbers with icons. */

import { type Child, el, icon } from "../../../core/dom";
import type { Host } from "../../host";
import type { PuffFigure, PuffGear, PuffKind, PuffMove, PuffView } from "./messages";

export type PuffHost = Host<PuffMove>;
export type Side = PuffView["side"];

/** By seat. */
export const SIDES: readonly Side[] = ["blue", "red"];

const STAT_ICONS = {
  health: () => icon("heart"),
  puff: (host: PuffHost) => host.picture("puff"),
  rank: (host: PuffHost) => host.picture("die-5"),
  defence: () => icon("shield"),
  protection: (host: PuffHost) => host.picture("gear-plate"),
  damage: (host: PuffHost) => host.picture("burst"),
  speed: () => icon("boot"),
};

export const signed = (value: number) => String(value).replace("-", "−");

export const sideName = (host: PuffHost, side: Side) => host.word(`seat-${SIDES.indexOf(side)}`);

export const figureName = (host: PuffHost, { kind }: PuffFigure) => host.word(`figure-${kind}`);

export function kindOf(view: PuffView, figure: PuffFigure): PuffKind {
  const kind = view.kinds.find(({ id }) => id === figure.kind);
  if (!kind) throw new Error(`The view has no kind ${figure.kind}`);
  return kind;
}

export const outfitOf = (kind: PuffKind, { armour, weapon }: PuffGear) =>
  kind.outfits.find(({ gear }) => gear.armour === armour && gear.weapon === weapon);

/** A figure's drawing, dressed in its gear. */
export function doll(host: PuffHost, kind: string, gear: PuffGear, puffed = false): HTMLElement {
  const element = el("span", "doll", host.drawing(`figure-${kind}`));
  Object.assign(element.dataset, { wears: gear.armour, wields: gear.weapon });
  element.classList.toggle("puffed", puffed);
  return element;
}

/** A number beside its icon. Its name is always given to screen readers, and is shown where there is room. */
export function stat(host: PuffHost, name: keyof typeof STAT_ICONS, ...value: Child[]): HTMLElement {
  const label = host.word(`stat-${name}`);
  const shown = Object.assign(el("small", "", label), { ariaHidden: "true" });
  const spoken = el("span", "unseen", ` ${label}. `);
  const element = el("span", "stat", STAT_ICONS[name](host), el("b", "", ...value), shown, spoken);
  return Object.assign(element, { title: label });
}

/** Stamina, marked when it is below zero. */
export const stamina = (value: number) => el("span", value < 0 ? "in-debt" : "", signed(value));

/** An element's words, without those that a screen reader would skip. */
export function spokenText(element: Element): string {
  const copy = element.cloneNode(true) as Element;
  for (const skipped of copy.querySelectorAll("[aria-hidden]")) skipped.remove();
  for (const part of copy.querySelectorAll("h2, p, li, b")) part.after(" ");
  return copy.textContent ?? "";
}
