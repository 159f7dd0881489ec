/** Where a pond's hexes lie on the screen. The unit is the distance between two neighbours. */

import { type BoardLayout, type Point, turned } from "../../board/cell-board";
import type { MeridianHex } from "./messages";

const HEX_LENGTH = 2 / Math.sqrt(3);
const ROW_STEP = Math.sqrt(3) / 2;
/** From the outermost hexes' middles to the board's edge. The sides also hold the rails. */
const MARGIN: Point = { x: 0.86, y: 0.74 };

export interface PondLayout extends BoardLayout {
  /** The places in the chart's corners that have no hex. */
  banks: Point[];
}

/** Lays a pond out with a seat's own gate at the bottom, or on the left if it is not `upright`. */
export function pondLayout(hexes: MeridianHex[], seat: number, upright: boolean): PondLayout {
  const lastColumn = Math.max(...hexes.map(({ column }) => column));
  const lastRow = Math.max(...hexes.map(({ row }) => row));
  const parity = hexes[0] ? (hexes[0].column + hexes[0].row) % 2 : 0;
  const places: Array<{ column: number; row: number }> = [...hexes];
  for (let row = 0; row <= lastRow; row++) {
    for (let column = (row + parity) % 2; column <= lastColumn; column += 2) {
      if (!hexes.some((hex) => hex.column === column && hex.row === row)) places.push({ column, row });
    }
  }
  const chart = {
    width: lastColumn / 2 + 2 * MARGIN.x,
    height: lastRow * ROW_STEP + 2 * MARGIN.y,
    cellWidth: 1,
    cellHeight: HEX_LENGTH,
    centres: places.map(({ column, row }) => ({ x: column / 2 + MARGIN.x, y: row * ROW_STEP + MARGIN.y })),
  };
  const { centres, ...layout } = turned(chart, 2 * seat + (upright ? 0 : 1));
  return { ...layout, centres: centres.slice(0, hexes.length), banks: centres.slice(hexes.length) };
}

/** A path through every pair of neighbours, which a thick enough stroke makes into a pond. */
export function waterPath(centres: Point[]): string {
  const joins = centres.flatMap((a, index) =>
    centres
      .slice(index + 1)
      .filter((b) => Math.hypot(a.x - b.x, a.y - b.y) < 1.1)
      .map((b) => `M${a.x} ${a.y}L${b.x} ${b.y}`),
  );
  return joins.join("");
}

/** The knot's notches from the pond's middle, counted towards a seat's rival. */
export const leadOf = (seat: number, knot: number) => (seat ? -knot : knot);
