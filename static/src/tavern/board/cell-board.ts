/** A board of square or hexagonal cells, worked by touch, arrow keys and screen reader. */

import { button, el } from "../../core/dom";

/** A place on the board as it is shown, from its top left corner. Both are in any one unit, such as a cell's width. */
export interface Point {
  x: number;
  y: number;
}

export interface BoardLayout {
  width: number;
  height: number;
  cellWidth: number;
  cellHeight: number;
  /** The middle of each cell. A cell is known by its index here. */
  centres: Point[];
}

export interface BoardOptions {
  label: string;
  press(cell: number): void;
  /** The pointer or the focus has come to a cell, or has left the board. */
  point?(cell: number | undefined): void;
}

const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

const percent = (part: number, whole: number) => `${(100 * part) / whole}%`;

/** A grid whose cells are numbered row by row, and shown turned clockwise by some quarter turns. */
export function squareLayout(columns: number, rows: number, quarterTurns = 0): BoardLayout {
  const centres = Array.from({ length: columns * rows }, (_, cell) => ({
    x: (cell % columns) + 0.5,
    y: Math.floor(cell / columns) + 0.5,
  }));
  return turned({ width: columns, height: rows, cellWidth: 1, cellHeight: 1, centres }, quarterTurns);
}

export function turned(layout: BoardLayout, quarterTurns: number): BoardLayout {
  if (quarterTurns % 4 === 0) return layout;
  const { width, height, cellWidth, cellHeight } = layout;
  const centres = layout.centres.map(({ x, y }) => ({ x: height - y, y: x }));
  const once = { width: height, height: width, cellWidth: cellHeight, cellHeight: cellWidth, centres };
  return turned(once, quarterTurns - 1);
}

export class CellBoard {
  /** Fills the width that it is given, and keeps its layout's shape, which is also its `--ratio`. */
  readonly element = el("div", "cell-board");
  private cells: HTMLButtonElement[] = [];
  private layout = squareLayout(1, 1);
  /** The only cell that Tab stops at. */
  private cursor = 0;

  constructor(private readonly options: BoardOptions) {
    this.element.setAttribute("role", "group");
    this.element.setAttribute("aria-label", options.label);
    this.element.addEventListener("keydown", (event) => this.followArrow(event));
    this.element.addEventListener("pointerleave", () => options.point?.(undefined));
    this.element.addEventListener("focusout", () => options.point?.(undefined));
  }

  /** Arranges the cells. They keep their contents and the focus, but pieces must be placed again. */
  lay(layout: BoardLayout): void {
    this.layout = layout;
    const { style } = this.element;
    style.setProperty("--ratio", String(layout.width / layout.height));
    style.setProperty("--cell-width", percent(layout.cellWidth, layout.width));
    style.setProperty("--cell-height", percent(layout.cellHeight, layout.height));
    for (const spare of this.cells.splice(layout.centres.length)) spare.remove();
    for (const index of layout.centres.keys()) {
      this.cells[index] ??= this.element.appendChild(this.newCell(index));
      Object.assign(this.cell(index).style, this.position(index));
    }
    this.moveCursor(Math.min(this.cursor, this.cells.length - 1));
  }

  /** A cell's button, for the game to give an `aria-label`, classes and contents. */
  cell(index: number): HTMLButtonElement {
    const cell = this.cells[index];
    if (!cell) throw new Error(`The board has no cell ${index}`);
    return cell;
  }

  /** The styles that put a piece on a cell. They also serve as a keyframe. */
  position(index: number): { left: string; top: string } {
    const { x, y } = this.centre(index);
    return { left: percent(x, this.layout.width), top: percent(y, this.layout.height) };
  }

  centre(index: number): Point {
    const centre = this.layout.centres[index];
    if (!centre) throw new Error(`The board has no cell ${index}`);
    return centre;
  }

  /** Lays a cell-sized piece over a cell. Presses and screen readers pass through it, to the cell. */
  place(piece: HTMLElement, index: number): void {
    piece.classList.add("piece");
    piece.setAttribute("aria-hidden", "true");
    Object.assign(piece.style, this.position(index));
    if (piece.parentElement !== this.element) this.element.append(piece);
  }

  /** Chooses the cell at which Tab enters the board. */
  moveCursor(index: number): void {
    this.cursor = index;
    for (const [each, cell] of this.cells.entries()) cell.tabIndex = each === index ? 0 : -1;
  }

  focus(index = this.cursor): void {
    this.cell(index).focus();
  }

  private newCell(index: number): HTMLButtonElement {
    const cell = button("cell", () => this.options.press(index));
    cell.dataset.cell = String(index);
    cell.addEventListener("focus", () => {
      this.moveCursor(index);
      this.options.point?.(index);
    });
    cell.addEventListener("pointerenter", (event) => event.pointerType === "mouse" && this.options.point?.(index));
    return cell;
  }

  private followArrow(event: KeyboardEvent): void {
    const way = ARROWS[event.key];
    if (!way || event.altKey || event.ctrlKey || event.metaKey) return;
    const next = this.nearestToward(way);
    if (next === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    this.focus(next);
  }

  /** The nearest shown cell that lies that way. Of two hexes that are as near, it takes turns, to keep a line. */
  private nearestToward(way: Point): number | undefined {
    const from = this.centre(this.cursor);
    const { cellWidth, cellHeight } = this.layout;
    const line = Math.round((from.x * way.x + from.y * way.y) / (0.75 * (way.x ? cellWidth : cellHeight)));
    const lean = line % 2 ? 0.01 : -0.01;
    const ahead = this.layout.centres.flatMap(({ x, y }, index) => {
      const [dx, dy] = [(x - from.x) / cellWidth, (y - from.y) / cellHeight];
      const along = dx * way.x + dy * way.y;
      const across = way.x ? dy : dx;
      const shown = along > 0.1 && !this.cell(index).hidden;
      return shown ? [{ index, cost: along + 3 * Math.abs(across) + lean * across }] : [];
    });
    return ahead.sort((a, b) => a.cost - b.cost)[0]?.index;
  }
}
