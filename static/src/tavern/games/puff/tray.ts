/** The tray in which dice are thrown. It tells of the last go until there is another. */

import { el, fill } from "../../../core/dom";
import { animate, reducedMotion, wait } from "../../../core/motion";
import type { PuffRoll } from "./messages";
import type { PuffHost } from "./parts";

const THROW_MS = 520;
const STAGGER_MS = 55;
const TUMBLES = 5;

export class Tray {
  readonly element = el("div", "tray table-tray");

  /** `success` is the lowest face that counts. */
  constructor(
    private readonly host: PuffHost,
    private readonly success: number,
  ) {}

  begin(title: string, picture?: HTMLElement): void {
    fill(this.element, el("p", "", title), picture);
  }

  /** Throws a test's dice, and then one by one those that its sixes added. `needed` successes are shown as lamps. */
  async roll(roll: PuffRoll, label: string, needed: number, signal: AbortSignal): Promise<void> {
    const lamps = Array.from({ length: needed }, () => el("i"));
    const lost = Array.from({ length: roll.lost }, () => el("span", "die lost", this.host.picture("puff")));
    const dice = el("div", "dice", ...lost);
    const caption = el("p", "needs", label, el("span", "lamps", ...lamps));
    this.element.append(el("div", needed ? "throw" : "throw saving", caption, dice));

    const sixes: HTMLElement[] = [];
    const land = async (face: number, delay: number) => {
      const die = el("span", "die");
      dice.insertBefore(die, lost[0] ?? null);
      await this.tumble(die, face, delay, signal);
      die.classList.add(face >= this.success ? "good" : "bad");
      if (face >= this.success) lamps.shift()?.classList.add("lit");
      if (face === 6) sixes.push(die);
    };

    if (roll.dice && !signal.aborted) this.host.sound("roll");
    await Promise.all(roll.faces.slice(0, roll.dice).map((face, index) => land(face, index * STAGGER_MS)));
    for (const face of roll.faces.slice(roll.dice)) {
      await this.celebrate(sixes.shift(), signal);
      await land(face, 0);
    }
  }

  /** Says how the last throw came out. */
  conclude(verdict: string): void {
    const last = this.element.querySelector(".throw:last-child");
    last?.append(el("p", "verdict inked", verdict));
  }

  /** Says what came of the whole attack. */
  finish(outcome: string): void {
    this.element.append(el("p", "", outcome));
  }

  private async tumble(die: HTMLElement, face: number, delay: number, signal: AbortSignal): Promise<void> {
    const show = (shown: number) => fill(die, this.host.drawing(`die-${shown}`));
    const tilt = Math.random() * 16 - 8;
    die.style.rotate = `${tilt}deg`;
    if (!reducedMotion() && !signal.aborted) {
      const spin = 360 + Math.random() * 240;
      const frames = [
        { transform: `translate(180%, -150%) rotate(${spin}deg) scale(1.5)`, opacity: 0, easing: "ease-in" },
        { transform: `translate(70%, 8%) rotate(${spin * 0.5}deg)`, opacity: 1, offset: 0.35, easing: "ease-out" },
        { transform: `translate(30%, -42%) rotate(${spin * 0.25}deg) scale(1.15)`, offset: 0.6, easing: "ease-in" },
        { transform: "translate(4%, 0) rotate(14deg)", offset: 0.84, easing: "ease-out" },
        { transform: "none", opacity: 1 },
      ];
      const flight = animate(die, frames, { duration: THROW_MS, delay, fill: "backwards" }, signal);
      for (let turn = 0; turn < TUMBLES; turn++) {
        show(1 + Math.floor(Math.random() * 6));
        await wait((THROW_MS * 0.8 + delay) / TUMBLES, signal);
      }
      show(face);
      return flight;
    }
    show(face);
  }

  private async celebrate(six: HTMLElement | undefined, signal: AbortSignal): Promise<void> {
    six?.append(el("b", "bonus inked", "+1"));
    if (!six || signal.aborted) return;
    this.host.sound("six");
    if (!reducedMotion()) await animate(six, { scale: [1, 1.45, 1] }, { duration: 240 }, signal);
  }
}
