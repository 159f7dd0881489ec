/** The front within a pond: a rope of bunting, which slides along a notched rail on each bank. */

import { el, fill } from "../../../core/dom";

export class Front {
  readonly rope = el("div", "rope");
  readonly rails = [el("div", "rail"), el("div", "rail")];
  private notches = 1;
  private shown = 0;

  /** The pond takes `--front`, from 0 at the player's end to 1 at the rival's. */
  constructor(private readonly pond: HTMLElement) {}

  get lead(): number {
    return this.shown;
  }

  /** `coming` is how many notches the player's heave would gain now. */
  show(lead: number, coming = 0, notches = this.notches): void {
    this.shown = lead;
    this.notches = notches;
    this.pond.style.setProperty("--front", String((lead + notches) / (2 * notches)));
    const kindOf = (notch: number) => (notch <= lead ? "won" : notch <= lead + coming ? "coming" : "");
    for (const rail of this.rails) {
      fill(rail, ...Array.from({ length: 2 * notches + 1 }, (_, index) => el("i", kindOf(index - notches))));
    }
  }
}
