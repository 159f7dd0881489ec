/** The notes, to think over in mid-fight: the clue, every round so far, and the habits that a rule is made of. */
import { text } from "../core/content";
import { button, el, fill, icon } from "../core/dom";
import { onKey } from "../core/input";
import type { RiddleView } from "../core/messages";
import { Panel } from "../overlays/panel";
import { scrolling } from "../overlays/scrolling";
import { playSound } from "../sound";
import { clue, gameLink, todayLink } from "./parts";
import { roundList } from "./rounds";

const LAST_ROUNDS = 10; // in which the button shows when the stranger will leave

/** An example of each habit: whose Sword it follows, and with what. */
const HABITS = [
  ["repeat", "foe", "sword"],
  ["cycle", "foe", "shield"],
  ["backwards", "foe", "sorcery"],
  ["copy", "hero", "sword"],
  ["counter", "hero", "shield"],
  ["contrary", "hero", "sorcery"],
] as const;

function habitList(): HTMLElement {
  const habits = HABITS.map(([habit, follows, next]) => {
    const example = el("span", `example after-${follows}`, icon("sword"), icon("arrow"), icon(next));
    return el("li", "", Object.assign(example, { ariaHidden: "true" }), text(`daily.habit.${habit}`));
  });
  return el("ul", "examples", ...habits);
}

/** The button that opens the notes, and the clue, which stays in sight on screens with room for it. */
export class Notes {
  private readonly panel = new Panel().closedBy("n");
  private readonly round = el("small");
  private view?: RiddleView;

  constructor(
    private readonly root: HTMLElement,
    private readonly clueRoot: HTMLElement,
  ) {
    const label = el("span", "", text("daily.notes"), this.round);
    fill(
      root,
      button("plain", () => this.open(), icon("quill"), label, el("kbd", "", "N")),
    );
    root.hidden = true;
    onKey((key) => key === "n" && this.open());
  }

  show(view: RiddleView): void {
    this.view = view;
    this.root.hidden = this.clueRoot.hidden = view.state !== "playing";
    fill(this.clueRoot, clue(view));
    const [{ round }, { rounds }] = [view.step.frame.fight, view];
    this.round.textContent = text(round > rounds - LAST_ROUNDS ? "daily.round.late" : "daily.round", { round, rounds });
    if (this.root.hidden) this.panel.close();
    else if (this.panel.isOpen) this.draw(view);
  }

  private open(): void {
    if (!this.view || this.root.hidden) return;
    playSound("page");
    this.draw(this.view);
  }

  private draw(view: RiddleView): void {
    const body = scrolling(
      "notebook",
      clue(view),
      roundList(view),
      el("h3", "", text("daily.habits")),
      habitList(),
      el("p", "aside", text("daily.habits.about", { rounds: view.rounds })),
      el("nav", "ways", todayLink(view), gameLink()),
    );
    this.panel.show("riddle-notes", text("daily.notes"), this.panel.closeButton(), body);
  }
}
