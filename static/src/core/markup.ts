/** Markup in the content's sentences, such as `[red]Run![/]`. The server parses that of spoken lines itself. */

import { el } from "./dom";
import type { Span } from "./messages";

declare global {
  interface HTMLElementTagNameMap {
    "styled-text": HTMLElement;
  }
}

type Style = NonNullable<Span["styles"]>[number];

const STYLES: Record<Style, true> = {
  gold: true,
  red: true,
  blue: true,
  purple: true,
  green: true,
  big: true,
  small: true,
  shout: true,
  fear: true,
  italic: true,
};
const STYLE = `(?:${Object.keys(STYLES).join("|")})`;
/** Any other bracket is shown as written. */
const TOKEN = new RegExp(`\\[(\\[|/\\]|${STYLE}(?: ${STYLE})*\\])`);

export function parseMarkup(words: string): Span[] {
  const spans: Span[] = [];
  const opened: Style[][] = [];
  for (const [index, part] of words.split(TOKEN).entries()) {
    if (index % 2 === 0 || part === "[") spans.push({ text: part, styles: opened.flat() });
    else if (part === "/]") opened.pop();
    else opened.push(part.slice(0, -1).split(" ") as Style[]);
  }
  return spans;
}

/** Cuts spans in pieces at a separator. A style carries on across the cut. */
export function splitSpans(spans: Span[], separator: string): Span[][] {
  const pieces: Span[][] = [[]];
  for (const span of spans) {
    for (const [index, text] of span.text.split(separator).entries()) {
      if (index) pieces.push([]);
      pieces.at(-1)?.push({ ...span, text });
    }
  }
  return pieces;
}

export const plainText = (spans: Span[]) => spans.map((span) => span.text).join("");

export const styleOf = (span: Span) => (span.styles ?? []).map((style) => `as-${style}`).join(" ");

/** A tag of its own keeps clear of the rules that a screen has for its spans. */
const styledText = (className: string, ...children: Array<Node | string>) => el("styled-text", className, ...children);

/** One child for an element: a string if nothing is styled, so that it is laid out like any other text. */
export function drawSpans(spans: Span[] = []): HTMLElement | string {
  if (!spans.some(styleOf)) return plainText(spans);
  return styledText("", ...spans.map((span) => (styleOf(span) ? styledText(styleOf(span), span.text) : span.text)));
}

export const styled = (words = "") => drawSpans(parseMarkup(words));

/** The words without their markup, for labels and screen readers. */
export const plain = (words = "") => plainText(parseMarkup(words));
