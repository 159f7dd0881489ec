/** The chain of ponds, from the player's home to the rival's, with the front on it. */

import { el, fill } from "../../../core/dom";
import type { Host } from "../../host";
import { leadOf } from "./geometry";
import type { MeridianView } from "./messages";

export class Chain {
  private readonly ponds = el("div", "ponds");
  private readonly name = el("b");
  private readonly turn = el("span");
  readonly element = el("div", "chain table-paper", this.ponds, el("p", "", this.name, this.turn));
  private ids: string[] = [];

  constructor(private readonly host: Host<never>) {
    this.element.setAttribute("role", "img");
  }

  show({ ponds, pond, knot, notches, turn, turn_limit: limit }: MeridianView): void {
    const { host } = this;
    if (String(ponds) !== String(this.ids)) {
      this.ids = ponds;
      const inOrder = host.seat ? [...ponds].reverse() : ponds;
      fill(this.ponds, ...inOrder.map((id) => el("span", "", host.picture(id))));
    }
    this.moveTo(pond);
    this.turn.textContent = host.word("turn", { turn, limit });
    const lead = leadOf(host.seat, knot);
    this.element.ariaLabel = host.word("chain", {
      turn,
      limit,
      n: ponds.length - this.placeOf(pond),
      pond: this.nameOf(pond),
      name: host.seats[1 - host.seat]?.name ?? "",
      yours: notches - lead,
      theirs: notches + lead,
    });
  }

  moveTo(pond: number): void {
    const place = this.placeOf(pond);
    this.name.textContent = this.nameOf(pond);
    for (const [index, link] of [...this.ponds.children].entries()) {
      link.className = index === place ? "contested" : index < place ? "own" : "enemy";
    }
  }

  nameOf(pond: number): string {
    return this.host.word(`pond-${this.idOf(pond)}`);
  }

  idOf(pond: number): string {
    return this.ids[pond] ?? "";
  }

  private placeOf(pond: number): number {
    return this.host.seat ? this.ids.length - 1 - pond : pond;
  }
}
