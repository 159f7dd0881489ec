/** A countdown, drawn as a pocket watch whose face drains. */

import { text } from "../core/content";
import { el } from "../core/dom";
import { playSound } from "../sound";

const URGENT_SECONDS = 5;

export class Countdown {
  private readonly figure = el("b", "inked");
  readonly element = Object.assign(el("div", "dial", this.figure), { role: "timer" });
  private next?: number;

  /** Counts down to `ends`, a `performance.now()` time. The face stays full until `fullMs` are left. */
  run(ends: number, fullMs: number, ticking: boolean): void {
    this.stop();
    const left = Math.max(ends - performance.now(), 0);
    const seconds = Math.ceil(Math.min(left, fullMs) / 1000);
    const urgent = ticking && seconds <= URGENT_SECONDS;
    if (urgent && this.figure.textContent !== String(seconds)) playSound("tick");
    this.figure.textContent = String(seconds);
    this.element.ariaLabel = text("duel.seconds", { seconds });
    this.element.classList.toggle("urgent", urgent);
    this.element.style.setProperty("--left", `${Math.min((seconds * 1000) / fullMs, 1)}turn`);
    if (left) this.next = setTimeout(() => this.run(ends, fullMs, ticking), (left % 1000) + 1);
  }

  stop(): void {
    clearTimeout(this.next);
  }
}
