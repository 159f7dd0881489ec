/** Props as plain data, because a worker can draw paths but cannot read SVG. */
import type { Bounds } from "../geometry";

export interface Shape {
  d: string;
  matrix: number[];
  fill: string;
  stroke: string;
  width: number;
  opacity: number;
}

export interface Figure {
  shapes: Shape[];
  /** Around the prop's foot, which is its origin. */
  box: Bounds;
  /** Lies on the ground, under all that stands. */
  flat: boolean;
  /** In place of shapes: pixels that fill the box for the painter, and the same as SVG for the page. */
  picture?: { bitmap: ImageBitmap; markup: string };
}

export type Figures = Record<string, Figure>;

const TINTED = /^var\(--([abc]),\s*(.+)\)$/;

/** Settles a colour written as `var(--a, #58a05a)`. */
export function tinted(colour: string, tint?: readonly string[]): string {
  const [, slot, fallback] = TINTED.exec(colour) ?? [];
  return slot && fallback ? (tint?.["abc".indexOf(slot)] ?? fallback) : colour;
}
