/** The notes, to think over in mid-fight: the clue, every round so far, and the habits that a rule is made of. */
import { pastRounds } from "../combat/history";
import { text } from "../core/content";
import { button, el, fill, icon } from "../core/dom";
import { onKey } from "../core/input";
import type { RiddleView } from "../core/messages";
import { Panel } from "../overlays/panel";
import { playSound } from "../sound";
import { clue, gameLink, todayLink } from "./parts";

function roundList({ history, step }: RiddleView): HTMLElement | false {
  const { hero, foe } = step.frame.fight;
  const rounds = pastRounds(history).map((past, index) => {
    const parts = [
      el("small", "", String(index + 1)),
      el("span", past.result === "loss" ? `won ${past.foe}` : "", icon(past.foe)),
      el("span", past.result === "win" ? `won ${past.hero}` : "", icon(past.hero)),
    ];
    for (const part of parts) part.ariaHidden = "true";
    const picks = text("fight.picks", { hero: text(past.hero), foe: text(past.foe), name: foe.name });
    return el("li", "", ...parts, el("small", "unseen", `${picks} ${text(`history.${past.result}`)}`));
  });
  const legend = el("p", "aside", text("daily.notes.legend", { name: foe.name, hero: hero.name }));
  return rounds.length > 0 && el("div", "", el("ol", "rounds", ...rounds), legend);
}

export class NotesButton {
  private readonly panel = new Panel();
  private readonly round = el("small");
  private view?: RiddleView;

  constructor(private readonly root: HTMLElement) {
    const label = el("span", "", text("daily.notes"), this.round);
    fill(
      root,
      button("plain", () => this.open(), icon("quill"), label, el("kbd", "", "N")),
    );
    root.hidden = true;
    onKey(({ key }) => key.toLowerCase() === "n" && this.open());
  }

  show(view: RiddleView): void {
    this.view = view;
    this.root.hidden = view.state !== "playing";
    this.round.textContent = text("daily.round", { round: view.step.frame.fight.round });
    if (this.root.hidden) this.panel.close();
    else if (this.panel.isOpen) this.draw(view);
  }

  private open(): void {
    if (!this.view || this.root.hidden) return;
    playSound("page");
    this.draw(this.view);
  }

  private draw(view: RiddleView): void {
    const body = el(
      "div",
      "scrolls notebook",
      clue(view),
      roundList(view),
      el("h3", "", text("daily.habits")),
      el("p", "", text("daily.habits.about", { rounds: view.rounds })),
      el("nav", "ways", todayLink(view), gameLink()),
    );
    this.panel.show(
      "riddle-notes",
      text("daily.notes"),
      this.panel.closeButton(),
      Object.assign(body, { tabIndex: 0 }),
    );
  }
}
