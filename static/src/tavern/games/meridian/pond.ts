/** Draws the pond that is being fought over, and holds its pieces. It knows no rule. */

import { type Child, el, fill } from "../../../core/dom";
import { svg } from "../../../core/svg";
import { CellBoard, type Point } from "../../board/cell-board";
import type { Host } from "../../host";
import { FleetPiece } from "./fleet";
import { Front } from "./front";
import { type PondLayout, pondLayout, waterPath } from "./geometry";
import type { MeridianFleet, MeridianHex, MeridianView } from "./messages";

/** How far an attacker lies from the hex that it came from, towards its target. */
const CLOSING = 0.16;

/** A battle on show. The attacker belongs to no hex until it is over. */
interface Skirmish {
  attacker: FleetPiece;
  origin: number;
  at: number;
}

export class Pond {
  readonly cells: CellBoard;
  readonly front: Front;
  readonly fleets = new Map<number, FleetPiece>();
  readonly buoys = new Map<number, HTMLElement>();
  readonly gates = new Map<number, HTMLElement>();
  hexes: MeridianHex[] = [];
  skirmish?: Skirmish;
  private readonly grounds = el("div", "grounds");
  private layout = pondLayout([], 0, true);
  private drawn = "";

  constructor(
    private readonly host: Host<never>,
    press: (hex: number) => void,
  ) {
    this.cells = new CellBoard({ label: host.word("board"), press });
    this.element.classList.add("pond");
    this.front = new Front(host.board);
    this.element.append(this.grounds);
  }

  get element(): HTMLElement {
    return this.cells.element;
  }

  show(view: MeridianView): void {
    this.lay(view.ponds[view.pond] ?? "", view.hexes, view.fleets);
    for (const [seat, { buoys, wave_boats: boats, wave_in: n }] of view.sides.entries()) {
      for (const buoy of buoys) this.flag(buoy, seat);
      const gate = view.hexes.findIndex((hex) => hex.kind === "gate" && hex.seat === seat);
      if (boats) this.put(gate, "due", el("span", "", this.host.word("wave", { boats, n })));
    }
    const rally = view.sides[view.seat]?.rally;
    if (rally !== undefined) this.put(rally, "rally", this.host.picture("rally"));
    if (view.battle && view.active !== null) {
      const { origin, at, attackers } = view.battle;
      this.engage({ attacker: this.launch(view.active, attackers, origin), origin, at });
    }
  }

  /** Starts again from a pond with no flags, and these fleets. */
  lay(id: string, hexes: MeridianHex[], fleets: MeridianFleet[]): void {
    this.hexes = hexes;
    this.drawChart();
    this.skirmish = undefined;
    for (const pieces of [this.fleets, this.buoys, this.gates]) pieces.clear();
    this.remove("piece");
    for (const [at, { kind, seat }] of hexes.entries()) {
      const cell = this.cells.cell(at);
      cell.dataset.kind = kind;
      delete cell.dataset.holder;
      if (kind === "island") this.put(at, "island", this.host.picture(id));
      if (kind === "buoy") this.buoys.set(at, this.put(at, "buoy", this.host.drawing("buoy")));
      if (kind === "gate") this.gates.set(at, this.put(at, `gate seat-${seat}`, this.host.drawing("gate")));
    }
    for (const { seat, boats, at, boost_in } of fleets) {
      const piece = this.launch(seat, boats, at);
      piece.hasBoost = !boost_in;
      this.moor(piece, at);
    }
  }

  put(at: number, className: string, ...children: Child[]): HTMLElement {
    const piece = el("div", className, ...children);
    this.cells.place(piece, at);
    return piece;
  }

  remove(className: string): void {
    for (const piece of this.element.querySelectorAll(`.${className}`)) piece.remove();
  }

  launch(seat: number, boats: number, at: number): FleetPiece {
    const piece = new FleetPiece(this.host, seat, boats);
    this.cells.place(piece.element, at);
    return piece;
  }

  /** Leaves a fleet on a hex, where it takes in any friend. */
  moor(piece: FleetPiece, at: number): void {
    const friend = this.unmoor(at);
    friend?.element.remove();
    piece.boats += friend?.boats ?? 0;
    this.fleets.set(at, piece);
    this.cells.place(piece.element, at);
    this.buoys.get(at)?.classList.add("crowded");
  }

  unmoor(at: number): FleetPiece | undefined {
    const piece = this.fleets.get(at);
    this.fleets.delete(at);
    this.buoys.get(at)?.classList.remove("crowded");
    return piece;
  }

  engage(skirmish: Skirmish): void {
    this.skirmish = skirmish;
    Object.assign(skirmish.attacker.element.style, this.attackingPosition(skirmish.origin, skirmish.at));
    this.put(skirmish.at, "clash");
  }

  flag(at: number, seat: number): void {
    this.buoys.get(at)?.classList.remove(`seat-${1 - seat}`);
    this.buoys.get(at)?.classList.add(`seat-${seat}`);
    this.cells.cell(at).dataset.holder = seat === this.host.seat ? "own" : "enemy";
  }

  attackingPosition(origin: number, at: number): { left: string; top: string } {
    const [from, to] = [this.cells.centre(origin), this.cells.centre(at)];
    return this.positionOf({ x: from.x + CLOSING * (to.x - from.x), y: from.y + CLOSING * (to.y - from.y) });
  }

  positionOf({ x, y }: Point): { left: string; top: string } {
    return { left: `${(100 * x) / this.layout.width}%`, top: `${(100 * y) / this.layout.height}%` };
  }

  /** Names a hex for a screen reader, counting rows from the player's own end. */
  placeName(at: number): string {
    const inOrder = this.host.seat ? this.hexes : [...this.hexes].reverse();
    const hex = this.hexes[at];
    const rows = [...new Set(inOrder.map(({ row }) => row))];
    const inRow = inOrder.filter(({ row }) => row === hex?.row).reverse();
    return hex ? this.host.word("place", { row: rows.indexOf(hex.row) + 1, hex: inRow.indexOf(hex) + 1 }) : "";
  }

  private drawChart(): void {
    const { board, seat } = this.host;
    const upright = board.clientHeight >= board.clientWidth;
    const chart = JSON.stringify([this.hexes, upright]);
    if (chart === this.drawn) return;
    this.drawn = chart;
    this.layout = pondLayout(this.hexes, seat, upright);
    this.cells.lay(this.layout);
    this.element.style.setProperty("--columns", String(this.layout.width));
    this.element.style.setProperty("--rows", String(this.layout.height));
    const plants = this.layout.banks.map((place, index) => {
      const plant = this.host.picture(index % 3 === 1 ? "daisies" : "reeds");
      Object.assign(plant.style, this.positionOf(place));
      return plant;
    });
    const { rope, rails } = this.front;
    const [own, enemy] = [water(this.layout, "own"), water(this.layout, "enemy")];
    fill(this.grounds, own, enemy, ...plants, ...rails, rope);
  }
}

/** The whole pond in one side's colour. The stylesheet cuts the rival's off at the front. */
function water({ width, height, centres }: PondLayout, side: string): SVGSVGElement {
  const d = waterPath(centres);
  const bands = ["shore", "sand", "foam", "water"].map((band) => svg("path", { d, class: band }));
  return svg("svg", { viewBox: `0 0 ${width} ${height}`, class: side, "aria-hidden": "true" }, ...bands);
}
