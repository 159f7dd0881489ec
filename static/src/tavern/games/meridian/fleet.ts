/** A fleet on the board: a few paper boats and their number. */

import { el, fill } from "../../../core/dom";
import type { Host } from "../../host";

/** A fleet is drawn with one more boat at each of these sizes. */
const DRAWN_AT = [1, 3, 6];

export class FleetPiece {
  readonly element: HTMLElement;
  readonly hulls = el("span", "hulls");
  readonly count = el("b", "count");
  private size = 0;

  constructor(
    private readonly host: Host<never>,
    readonly seat: number,
    boats: number,
  ) {
    const gust = el("span", "boost", host.picture("gust"));
    const side = seat === host.seat ? "own" : "enemy";
    this.element = el("div", `fleet ${side} seat-${seat}`, this.hulls, this.count, gust);
    this.boats = boats;
  }

  get boats(): number {
    return this.size;
  }

  set boats(boats: number) {
    this.size = boats;
    this.count.textContent = String(boats);
    const drawn = DRAWN_AT.filter((least) => boats >= least).length;
    if (drawn === this.hulls.childElementCount) return;
    fill(this.hulls, ...Array.from({ length: drawn }, () => this.host.drawing("boat")));
  }

  set hasBoost(has: boolean) {
    this.element.classList.toggle("has-boost", has);
  }
}
