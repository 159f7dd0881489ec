/** The board, with its figures and the marks of what can be pressed. */

import { el, fill, icon } from "../../../core/dom";
import { CellBoard, squareLayout } from "../../board/cell-board";
import type { PuffBoard, PuffFigure, PuffView } from "./messages";
import { doll, figureName, type PuffHost, type Side, signed } from "./parts";
import type { Plan } from "./plan";

const PROPS = ["prop-tankard", "prop-cheese"];

export class Field {
  readonly cells: CellBoard;
  readonly element: HTMLElement;
  private readonly shape: PuffBoard;
  private readonly side: Side;
  private readonly napkin = el("div", "napkin");
  private readonly props: Array<[prop: HTMLElement, square: number]>;
  private readonly pieces = new Map<number, { element: HTMLElement; figure: PuffFigure }>();
  private readonly ghost = el("div", "toy ghost");

  constructor(
    private readonly host: PuffHost,
    view: PuffView,
    press: (square: number) => void,
  ) {
    this.shape = view.board;
    this.side = view.side;
    this.cells = new CellBoard({ label: host.word("board"), press });
    this.cells.element.append(this.napkin);
    this.element = el("div", "terrain table-slab", this.cells.element);
    this.props = view.board.blocked.map((square, index) => [
      el("div", "prop", host.picture(PROPS[index % PROPS.length] ?? "")),
      square,
    ]);
  }

  /** The player's own edge is at the bottom of an upright board, and otherwise on the left. */
  turn(upright: boolean): void {
    const { columns, rows, mat } = this.shape;
    const layout = squareLayout(columns, rows, (this.side === "red" ? 2 : 0) + (upright ? 0 : 1));
    this.cells.lay(layout);
    this.element.style.setProperty("--across", String(layout.width));
    this.element.style.setProperty("--down", String(layout.height));
    for (const [square, { x, y }] of layout.centres.entries()) {
      this.cells.cell(square).classList.toggle("dark", (x + y) % 2 === 0 && !mat.includes(square));
    }
    fill(this.napkin);
    for (const square of mat) Object.assign(this.napkin.appendChild(el("i")).style, this.cells.position(square));
    for (const [prop, square] of this.props) this.stand(prop, square);
    for (const { element, figure } of this.pieces.values()) this.stand(element, figure.square);
  }

  piece(id: number): HTMLElement | undefined {
    return this.pieces.get(id)?.element;
  }

  /** A figure as it was last drawn. */
  figure(id: number): PuffFigure | undefined {
    return this.pieces.get(id)?.figure;
  }

  showFigures(figures: PuffFigure[]): void {
    for (const id of this.pieces.keys()) if (!figures.some((figure) => figure.id === id)) this.remove(id);
    for (const figure of figures) this.draw(figure);
  }

  draw(figure: PuffFigure): HTMLElement {
    const { host } = this;
    const element = this.piece(figure.id) ?? el("div", `toy ${figure.side === this.side ? "mine" : "theirs"}`);
    const inDebt = figure.stamina < 0;
    element.classList.toggle("done", !figure.ready);
    fill(
      element,
      doll(host, figure.kind, figure.gear, inDebt),
      !figure.ready && Object.assign(icon("tick"), { className: "had-go" }),
      el("span", "badge life", icon("heart"), el("b", "inked", String(figure.health))),
      el("span", `badge breath${inDebt ? " short" : ""}`, host.drawing("cloud"), el("b", "", signed(figure.stamina))),
    );
    this.pieces.set(figure.id, { element, figure });
    this.stand(element, figure.square);
    return element;
  }

  remove(id: number): void {
    this.piece(id)?.remove();
    this.pieces.delete(id);
  }

  /** Puts a piece on a square, behind those further up the screen, so that no hat hides their numbers. */
  stand(piece: HTMLElement, square: number): void {
    this.cells.place(piece, square);
    piece.style.setProperty("--row", String(Math.floor(this.cells.centre(square).y)));
  }

  /** A square's row and column, as it is shown. */
  address(square: number): { row: number; column: number } {
    const { x, y } = this.cells.centre(square);
    return { row: Math.ceil(y), column: Math.ceil(x) };
  }

  showPlan(plan: Plan): void {
    this.clearPlan();
    for (let square = 0; square < this.shape.columns * this.shape.rows; square++) this.mark(square, plan);
    const { figure, option } = plan;
    if (figure && option && option.to !== figure.square) {
      fill(this.ghost, doll(this.host, figure.kind, figure.gear));
      this.stand(this.ghost, option.to);
    }
  }

  clearPlan(): void {
    this.ghost.remove();
    for (const mark of this.element.querySelectorAll(".cost, .chance")) mark.remove();
    for (const { element } of this.pieces.values()) element.classList.remove("beckoning", "lifted");
    for (const marked of this.element.querySelectorAll("[data-mark]")) marked.removeAttribute("data-mark");
  }

  private mark(square: number, plan: Plan): void {
    const { host } = this;
    const cell = this.cells.cell(square);
    const figure = plan.view.figures.find((each) => each.square === square);
    const option = plan.options.find(({ to }) => to === square);
    const words = [host.word("square", this.address(square))];
    if (this.shape.mat.includes(square)) words.push(host.word("square-mat"));
    if (this.shape.blocked.includes(square)) words.push(host.word("square-blocked"));
    if (figure) {
      words.unshift(...this.markFigure(cell, figure, plan));
    } else if (option && plan.figure) {
      const cost = plan.figure.stamina - option.stamina;
      words.unshift(host.word("square-walk", { cost }));
      cell.dataset.mark = option === plan.option ? "picked" : "open";
      if (option !== plan.option) cell.append(el("span", `cost${option.stamina < 0 ? " short" : ""}`, signed(-cost)));
    }
    cell.setAttribute("aria-label", words.join(", "));
    cell.setAttribute("aria-current", String(cell.dataset.mark === "picked" || cell.dataset.mark === "target"));
  }

  /** Returns what a screen reader should say of it. */
  private markFigure(cell: HTMLElement, figure: PuffFigure, plan: Plan): string[] {
    const { host } = this;
    const chance = plan.chanceAgainst(figure);
    const words = [
      host.word("square-figure", { figure: figureName(host, figure), health: figure.health, puff: figure.stamina }),
      host.word(figure.side === this.side ? "square-mine" : "square-theirs"),
    ];
    if (!figure.ready) words.push(host.word("square-done"));
    if (figure === plan.figure) cell.dataset.mark = "picked";
    else if (plan.movers.includes(figure) && !plan.figure) cell.dataset.mark = "ready";
    this.piece(figure.id)?.classList.toggle("beckoning", cell.dataset.mark === "ready");
    this.piece(figure.id)?.classList.toggle("lifted", figure === plan.figure);
    if (chance !== undefined) {
      const percent = figure === plan.target ? Math.max(...plan.aims.map((aim) => aim.percent)) : chance;
      cell.dataset.mark = figure === plan.target ? "target" : "reachable";
      words.push(host.word("square-aim", { percent }));
      const label = el("div", "chance", el("b", "", host.word("percent", { percent })));
      this.cells.place(label, figure.square);
    }
    return words;
  }
}
