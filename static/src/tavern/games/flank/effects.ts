/** The passing sights of a turn: words, numbers, bursts, dust, arrows and sword strokes. */

import { el } from "../../../core/dom";
import { animateOrWait } from "../../board/piece-motion";
import type { Field } from "./field";
import type { FlankHost } from "./parts";

export class Effects {
  constructor(
    private readonly host: FlankHost,
    private readonly field: Field,
    private readonly signal: AbortSignal,
  ) {}

  move(element: Element, keyframes: Keyframe[], duration: number, easing = "ease-out"): Promise<void> {
    return animateOrWait(element, keyframes, { duration, easing }, this.signal);
  }

  cry(cell: number, word: string): Promise<void> {
    const words = el("b", "inked", this.host.word(`cry-${word}`));
    const { x, y } = this.field.board.centre(cell);
    const edge = x < 1 ? "at-left" : x > this.field.size - 1 ? "at-right" : "";
    return this.pop(cell, `cry ${edge} ${y < 1 ? "at-top" : ""}`, words, 1000);
  }

  damage(cell: number, amount: number): Promise<void> {
    return this.pop(cell, "damage", el("b", "inked", `−${amount}`), 850);
  }

  burst(cell: number, size: number): Promise<void> {
    const frames = [{ scale: 0.3 }, { scale: size, opacity: 1, offset: 0.4 }, { scale: size * 1.1, opacity: 0 }];
    return this.pass(cell, "burst", this.host.picture("burst"), frames, 320);
  }

  dust(cell: number): Promise<void> {
    const frames = [{ scale: 0.5 }, { scale: 1, opacity: 0, translate: "0 -20%" }];
    return this.pass(cell, "dust", this.host.picture("dust"), frames, 500);
  }

  /** Tints the cells that an attack covers. */
  cover(cells: readonly number[], colour: string, duration: number): Promise<unknown> {
    const frames = [{ opacity: 0 }, { opacity: 1, offset: 0.2 }, { opacity: 1, offset: 0.8 }, { opacity: 0 }];
    return Promise.all(cells.map((cell) => this.pass(cell, `covered ${colour}`, el("i"), frames, duration)));
  }

  stroke(cell: number, bearing: number): Promise<void> {
    const frames = [
      { rotate: `${bearing - 50}deg`, opacity: 0 },
      { rotate: `${bearing}deg`, opacity: 1, offset: 0.35 },
      { rotate: `${bearing + 20}deg`, opacity: 0 },
    ];
    const picture = this.host.picture("swoosh");
    picture.style.rotate = `${bearing}deg`;
    return this.pass(cell, "stroke", picture, frames, 420);
  }

  /** An arrow rises towards the player and drops on its cell. */
  async arrow(from: number, to: number, colour: string, duration: number): Promise<void> {
    const { board } = this.field;
    const shaft = el("div", "", this.host.drawing("arrow"));
    const piece = el("div", `effect flight ${colour}`, shaft);
    shaft.style.rotate = `${this.field.bearing(from, to) - 90}deg`;
    board.place(piece, to);
    const rise = [{ scale: 0.7 }, { scale: 1.35, translate: "0 -55%" }, { scale: 0.7 }];
    await Promise.all([
      this.move(piece, [board.position(from), board.position(to)], duration, "linear"),
      this.move(shaft, rise, duration, "cubic-bezier(.2,.5,.8,.5)"),
    ]);
    piece.remove();
  }

  private pop(cell: number, className: string, words: HTMLElement, duration: number): Promise<void> {
    const frames = [
      { scale: 0.4 },
      { scale: 1.25, offset: 0.12 },
      { scale: 1, offset: 0.24 },
      { opacity: 1, offset: 0.8 },
      { opacity: 0, translate: "0 -30%" },
    ];
    return this.pass(cell, className, words, frames, duration);
  }

  private async pass(cell: number, className: string, child: Element, frames: Keyframe[], ms: number): Promise<void> {
    const piece = el("div", `effect ${className}`, child);
    this.field.board.place(piece, cell);
    await this.move(child, frames, ms, "linear");
    piece.remove();
  }
}
