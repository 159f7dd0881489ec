/** The board and all that lies on it: lawn, spill, the arrows of orders, and pawns. */

import { el, fill } from "../../../core/dom";
import { svg } from "../../../core/svg";
import { type BoardOptions, CellBoard, squareLayout } from "../../board/cell-board";
import type { FlankOrder, FlankPawn, FlankView } from "./messages";
import { orderArrow, sights } from "./order-marks";
import { colourOf, type FlankHost } from "./parts";
import { Pawn } from "./pawn";

/** A scout must be seen as it dashes through others, and a knight's arc must clear its neighbours. */
const LIFT = { archer: 0, scout: 1, knight: 2 };
const GROWTH = ["tuft", undefined, undefined, "daisy", undefined, "tuft", undefined];

export class Field {
  readonly board: CellBoard;
  readonly element: HTMLElement;
  readonly pawns = new Map<number, Pawn>();
  private readonly lawn = el("div", "lawn");
  private readonly spill = el("div", "spill");
  private readonly marks = svg("svg", { class: "marks", "aria-hidden": "true" });
  private readonly aims = svg("svg", { class: "marks aims", "aria-hidden": "true" });
  size = 0;

  constructor(
    private readonly host: FlankHost,
    input: Omit<BoardOptions, "label">,
  ) {
    this.board = new CellBoard({ label: host.word("board"), ...input });
    this.board.element.append(this.lawn, this.spill, this.marks, this.aims);
    this.element = el("div", "battlefield table-slab", this.board.element);
  }

  showGround({ size, wet, wet_next }: FlankView): void {
    if (size !== this.size) this.lay(size);
    const tiles = (cells: number[], name: string) =>
      cells.map((cell) => this.tile(cell, name, this.host.picture(name)));
    fill(this.spill, ...tiles(wet, "puddle"), ...tiles(wet_next, "drip"));
  }

  showPawns(states: readonly FlankPawn[]): void {
    for (const id of this.pawns.keys()) if (!states.some((state) => state.id === id)) this.remove(id);
    for (const state of states) {
      if (this.pawns.get(state.id)?.state.seat !== state.seat) this.remove(state.id);
      const pawn = this.pawns.get(state.id) ?? new Pawn(this.host, state);
      this.pawns.set(state.id, pawn);
      pawn.update({ reloading: false, ...state });
      pawn.showBadge(state.reloading ? "reload" : undefined);
      pawn.element.classList.remove("chosen");
      this.stand(pawn, state.cell);
    }
  }

  /** Puts a pawn on a cell, in front of those in the rows above. */
  stand(pawn: Pawn, cell: number): void {
    pawn.update({ cell });
    this.board.place(pawn.element, cell);
    pawn.element.style.zIndex = String(3 + Math.floor(this.board.centre(cell).y) + LIFT[pawn.state.kind]);
  }

  remove(id: number): void {
    this.pawns.get(id)?.element.remove();
    this.pawns.delete(id);
  }

  showOrders(orders: readonly FlankOrder[]): void {
    fill(this.marks);
    fill(this.aims);
    for (const order of orders) {
      const pawn = this.pawns.get(order.pawn)?.state;
      if (!pawn) continue;
      const group = (mark: Node) => svg("g", { class: colourOf(this.host, pawn.seat), "data-pawn": pawn.id }, mark);
      const to = this.board.centre(order.cell);
      this.marks.append(group(orderArrow(order, pawn.kind, this.board.centre(pawn.cell), to)));
      if (order.action === "shoot") this.aims.append(group(sights(to)));
    }
  }

  /** Rubs out the marks of an order that has been carried out. */
  clearOrder(pawn: number): void {
    for (const mark of this.element.querySelectorAll(`[data-pawn="${pawn}"]`)) mark.remove();
  }

  /** Leaves every cell bare of marks. */
  clearCells(): void {
    for (let cell = 0; cell < this.size ** 2; cell++) {
      this.board.cell(cell).className = "cell";
      this.board.cell(cell).ariaPressed = null;
      fill(this.board.cell(cell));
    }
  }

  /** The way from one cell to another as shown, in degrees clockwise from up. */
  bearing(from: number, to: number): number {
    const [a, b] = [this.board.centre(from), this.board.centre(to)];
    return (Math.atan2(b.x - a.x, a.y - b.y) * 180) / Math.PI;
  }

  private lay(size: number): void {
    this.size = size;
    this.board.lay(squareLayout(size, size, 2 * this.host.seat));
    this.element.style.setProperty("--size", String(size));
    for (const layer of [this.marks, this.aims]) layer.setAttribute("viewBox", `0 0 ${size} ${size}`);
    const squares = Array.from({ length: size * size }, (_, cell) => {
      const growth = GROWTH[(cell * 5 + Math.floor(cell / size)) % GROWTH.length];
      const shade = (cell + Math.floor(cell / size) * (size + 1)) % 2 ? "mown" : "";
      return this.tile(cell, shade, growth && this.host.picture(growth));
    });
    fill(this.lawn, ...squares);
  }

  private tile(cell: number, className: string, picture?: HTMLElement | ""): HTMLElement {
    const tile = el("div", `turf ${className}`, picture);
    Object.assign(tile.style, this.board.position(cell));
    return tile;
  }
}
