/** The board: its spaces, laid along the `road` of its drawing, and the pawns on them. */
import { el } from "../../../core/dom";
import { animate, reducedMotion } from "../../../core/motion";
import { svg } from "../../../core/svg";
import { slopePicture } from "./explaining";
import type { AmbitionSlope, AmbitionView } from "./messages";
import { type AmbitionHost, colourOf, redraw, signed, spokenAs, toneOf } from "./parts";

const MILESTONE = 10;
/** Pawns this many spaces apart, or fewer, lean away from each other. */
const CROWD = 1;

export class Path {
  readonly element = el("div", "path");
  private readonly signs = el("ul", "signs");
  private readonly drawing: SVGSVGElement;
  private readonly turn = el("p", "turn");
  private readonly pawns: HTMLElement[];
  private points: DOMPoint[] = [];

  constructor(private readonly host: AmbitionHost) {
    this.drawing = host.drawing("board");
    this.pawns = host.seats.map((_, seat) => el("div", `pawn ${colourOf(host, seat)}`));
    this.pawns[host.seat]?.classList.add("mine");
    for (const pawn of this.pawns) pawn.ariaHidden = "true";
    this.element.append(this.drawing, this.turn, this.signs, ...this.pawns);
  }

  show(view: AmbitionView): void {
    const { host } = this;
    if (!this.points.length) this.lay(view);
    this.turn.textContent = host.word("turn", { turn: view.turn, turns: view.turns });
    this.pawns.forEach((pawn, seat) => {
      redraw(host, pawn, seat, () => [host.drawing("pawn"), host.seats[seat]?.portrait()]);
    });
    this.stand(view.racers.map(({ space }) => space));
  }

  /** Hops a pawn along the road, a space at a time. */
  async walk(seat: number, from: number, to: number, duration: number, signal: AbortSignal): Promise<void> {
    const pawn = this.pawns[seat];
    if (!pawn || from === to) return;
    Object.assign(pawn.style, this.positionOf(to));
    if (reducedMotion()) return;
    const spaces = Array.from({ length: Math.abs(to - from) + 1 }, (_, step) => from + step * Math.sign(to - from));
    const hops = Math.min(spaces.length - 1, 4);
    const hop = { translate: ["0 0", "0 -22%", "0 0"] };
    const road = spaces.map((space) => this.positionOf(space));
    await Promise.all([
      animate(pawn, road, { duration, easing: "ease-in-out" }, signal),
      animate(pawn, hop, { duration: duration / hops, iterations: hops }, signal),
    ]);
  }

  stand(spaces: number[]): void {
    spaces.forEach((space, seat) => {
      const pawn = this.pawns[seat];
      if (!pawn) return;
      const across = (other: number) => this.pointOf(spaces[other] ?? 0).x;
      const crowd = [...spaces.keys()]
        .filter((other) => Math.abs((spaces[other] ?? 0) - space) <= CROWD)
        .sort((a, b) => across(a) - across(b));
      Object.assign(pawn.style, this.positionOf(space));
      pawn.style.setProperty("--lean", String(crowd.indexOf(seat) - (crowd.length - 1) / 2));
    });
  }

  private lay({ goal, slopes }: AmbitionView): void {
    const road = this.drawing.querySelector<SVGPathElement>('path[id$="road"]');
    if (!road) throw new Error('The drawing of the board needs a path with the id "road"');
    const stride = road.getTotalLength() / (goal - 1);
    this.points = Array.from({ length: goal }, (_, index) => road.getPointAtLength(index * stride));
    const spaces = this.points.map((_, index) => index + 1);
    const isMilestone = (space: number) => space % MILESTONE === 0 || space === goal;
    const stone = (space: number) => {
      const { x, y } = this.pointOf(space);
      const slope = slopes.find(({ first, last }) => first <= space && space <= last);
      const kind = `${toneOf(slope?.steps ?? 0)} ${isMilestone(space) ? "milestone" : ""}`;
      const group = svg("g", { class: `stone ${kind}`, transform: `translate(${x} ${y})` });
      group.append(svg("circle", { r: isMilestone(space) ? 15 : 6.5 }));
      if (isMilestone(space)) group.append(svg("text", { y: 6 }, String(space)));
      return group;
    };
    this.drawing.append(...spaces.filter((space) => !isMilestone(space)).map(stone));
    this.drawing.append(...spaces.filter(isMilestone).map(stone));
    this.signs.append(...slopes.map((slope) => this.sign(slope)));
  }

  private sign({ first, last, steps }: AmbitionSlope): HTMLElement {
    const { host } = this;
    const range = el("span", "range", host.word("sign", { first, last }));
    const sign = el("li", toneOf(steps), host.picture(slopePicture(steps)), range, el("b", "", signed(steps)));
    return spokenAs(sign, host.word("slope", { first, last, steps: signed(steps) }));
  }

  private pointOf(space: number): DOMPoint {
    return this.points[space - 1] ?? new DOMPoint();
  }

  private positionOf(space: number): { left: string; top: string } {
    const { x, y } = this.pointOf(space);
    const { width, height } = this.drawing.viewBox.baseVal;
    return { left: `${(100 * x) / width}%`, top: `${(100 * y) / height}%` };
  }
}
