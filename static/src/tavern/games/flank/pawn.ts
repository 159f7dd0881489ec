/** One pawn on the board: its figure, its health, and what it is busy with. */

import { el, fill, icon } from "../../../core/dom";
import type { FlankPawn } from "./messages";
import { colourOf, type FlankHost, shownFacing } from "./parts";

export type Badge = "wait" | "reload";

export class Pawn {
  readonly element = el("div", "pawn");
  /** The part that hops, flinches and falls. */
  readonly body = el("div", "body");
  private readonly facing = el("div", "facing");
  private readonly health = el("b", "inked");
  private readonly badge = el("span", "badge");
  private drawn = "";

  constructor(
    private readonly host: FlankHost,
    public state: FlankPawn,
  ) {
    this.element.classList.add(colourOf(host, state.seat));
    this.facing.append(host.picture("facing"));
    fill(this.element, this.body, this.facing, el("span", "hearts", icon("heart"), this.health), this.badge);
  }

  update(changes: Partial<FlankPawn>): void {
    this.state = { ...this.state, ...changes };
    const { kind, health, reloading } = this.state;
    const facing = shownFacing(this.host, this.state.facing);
    const facesAway = kind === "knight" && [7, 0, 1].includes(facing);
    const drawing = facesAway ? "knight-back" : reloading ? "archer-reloading" : kind;
    if (drawing !== this.drawn) fill(this.body, this.host.drawing(drawing));
    this.drawn = drawing;
    this.element.classList.toggle("leftward", facing > 4);
    this.facing.hidden = kind !== "knight";
    this.facing.style.rotate = `${facing * 45}deg`;
    this.health.textContent = String(health);
  }

  showBadge(badge: Badge | undefined): void {
    fill(this.badge, badge && this.host.picture(badge));
  }
}
