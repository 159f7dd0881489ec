/** Small things that several parts of the table show. */
import { type Child, el, fill } from "../../../core/dom";
import type { Host } from "../../host";
import type { AmbitionMove } from "./messages";

export type AmbitionHost = Host<AmbitionMove>;

/** A number of spaces with its sign, which stays in front in any script. */
export const signed = (steps: number) => `\u2066${steps < 0 ? "−" : steps ? "+" : ""}${Math.abs(steps)}\u2069`;

export const toneOf = (steps: number) => (steps < 0 ? "loss" : steps ? "gain" : "");

export const namesOf = (host: AmbitionHost, ...seats: (number | null | undefined)[]) =>
  new Intl.ListFormat(document.documentElement.lang || undefined).format(
    seats.flatMap((seat) => host.seats[seat ?? -1]?.name ?? []),
  );

export const colourOf = (host: AmbitionHost, seat: number) => host.seats[seat]?.colour ?? "";

/** A portrait in a ring of the seat's colour. */
export const face = (host: AmbitionHost, seat: number) =>
  el("span", `ringed-face ${colourOf(host, seat)}`, host.seats[seat]?.portrait());

/** Has a screen reader say a sentence in place of what the element shows. */
export function spokenAs<T extends HTMLElement>(element: T, sentence: string): T {
  for (const child of element.children) child.ariaHidden = "true";
  element.append(el("span", "unseen", sentence));
  return element;
}

const drawn = new WeakMap<Element, string>();

/** Fills an element only when what it shows has changed, so that another player's move cannot swallow a tap. */
export function redraw(host: AmbitionHost, element: HTMLElement, shown: unknown, build: () => Child[]): void {
  const key = JSON.stringify([shown, host.seats.map((seat) => seat.name)]);
  if (drawn.get(element) === key) return;
  drawn.set(element, key);
  fill(element, ...build());
}
