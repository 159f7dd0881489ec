/** What lies beside the board: the turn, the prompt, a note on one pawn, and the buttons. */

import { button, el, fill, icon, keyHint } from "../../../core/dom";
import type { FlankPawn, FlankView } from "./messages";
import { colourOf, type FlankHost, KINDS, pawnName } from "./parts";

export interface Choice {
  label: string;
  picture: Element;
  key: string;
  pressed?: boolean;
  choose(): void;
}

const SLOTS = 4;
const ACTS = { stepped: "step", dashed: "dash", shot: "shoot", swung: undefined };

export class Panel {
  readonly header = el("div", "header");
  readonly prompt = el("p", "table-prompt");
  readonly about = el("div", "about table-paper");
  readonly choices = el("div", "commands");
  readonly main = button("chunky gold main", () => this.onMain());
  private readonly turn = el("span", "chip");
  private readonly acts = el("ol", "acts");
  private offered: (Choice | undefined)[] = [];
  /** They are kept from one prompt to the next, so that none loses the focus. */
  private readonly slots = Array.from({ length: SLOTS }, (_, slot) =>
    button("plain command", () => this.offered[slot]?.choose()),
  );

  constructor(
    private readonly host: FlankHost,
    private readonly onMain: () => void,
  ) {
    for (const [act, picture] of Object.entries(ACTS)) {
      const item = el(
        "li",
        "",
        picture ? host.picture(picture) : icon("sword"),
        el("span", "", host.word(`act-${act}`)),
      );
      this.acts.appendChild(item).dataset.act = act;
    }
    this.acts.ariaHidden = "true";
    fill(this.header, this.turn, this.acts);
    fill(this.choices, ...this.slots);
  }

  showTurn({ turn, last_turn, wet, wet_next }: FlankView): void {
    const warning = turn === last_turn ? "last-turn" : wet_next.length ? "spill-soon" : undefined;
    const usual = !turn ? "line-up" : wet.length ? "turn-of" : "turn";
    this.turn.textContent = this.host.word(warning ?? usual, { turn, last: last_turn });
    this.turn.classList.toggle("warning", Boolean(warning));
  }

  /** Lights up the act that is being played out, or none. */
  showAct(act?: string): void {
    for (const item of this.acts.querySelectorAll("li")) item.classList.toggle("now", item.dataset.act === act);
    if (act) this.prompt.textContent = this.host.word(`act-${act}`);
  }

  /** Describes a pawn, or else how the three kinds beat each other. */
  showAbout(view: FlankView, pawn?: FlankPawn): void {
    const { host } = this;
    this.about.classList.toggle("counters", !pawn);
    if (!pawn) {
      const beats = () => el("span", "", host.word("beats"));
      const figure = (kind: string) => host.picture(kind, host.word(kind));
      fill(this.about, ...KINDS.flatMap((kind) => [figure(kind), beats()]), figure("archer"));
      return;
    }
    const heading = el("h2", "", pawnName(host, pawn), " ", el("small", "", host.word(`beats-${pawn.kind}`)));
    const words = el("p", "", host.word(`about-${pawn.kind}`, { ...view[pawn.kind] }));
    fill(this.about, el("span", colourOf(host, pawn.seat), host.drawing(pawn.kind)), el("div", "", heading, words));
  }

  offer(choices: (Choice | undefined)[]): void {
    this.offered = choices;
    for (const [index, slot] of this.slots.entries()) {
      const choice = choices[index];
      if (!choice && slot === document.activeElement) this.main.focus();
      slot.hidden = !choice;
      slot.ariaPressed = choice?.pressed === undefined ? null : String(choice.pressed);
      if (choice) fill(slot, choice.picture, el("span", "", choice.label), keyHint(choice.key));
    }
  }

  showMain(word: string, state: "ready" | "unfinished" | "spent"): void {
    fill(this.main, el("span", "inked", this.host.word(word)), keyHint("G"));
    this.main.dataset.state = state;
    this.main.ariaDisabled = String(state === "spent");
  }

  pressKey(key: string): void {
    if (key === "G") this.onMain();
    else this.offered.find((choice) => choice?.key === key)?.choose();
  }
}
