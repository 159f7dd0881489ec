/** The screen of the fight: the prompt and score, the board, and beside it the plan or the dice. */

import { el, fill } from "../../../core/dom";
import { Field } from "./field";
import type { PuffEvent, PuffView } from "./messages";
import { planPanel } from "./panel";
import { type PuffHost, SIDES, sideName, spokenText } from "./parts";
import { Performer } from "./performer";
import { Plan } from "./plan";
import { Tray } from "./tray";

/** A box that is this much taller than it is wide has room for the board on end. */
const UPRIGHT = 1.5;
/** With no more stamina than this, a figure is worth a lesson about resting. */
const TIRED = 2;

export class FightScreen {
  readonly element = el("div", "fight");
  private readonly prompt = el("p", "table-prompt");
  private readonly score = el("div", "score");
  private readonly panel = el("div", "side-panel");
  private readonly goal: HTMLElement;
  private readonly field: Field;
  private readonly tray: Tray;
  private readonly performer: Performer;
  private plan: Plan;
  private isPerforming = false;
  /** Whether the last press was made with keys, so that the focus should be led along. */
  private usesKeys = false;

  constructor(
    private readonly host: PuffHost,
    view: PuffView,
  ) {
    this.plan = new Plan(view);
    this.field = new Field(host, view, (square) => this.press(square));
    this.tray = new Tray(host, view.success);
    this.performer = new Performer(host, this.field, this.tray);
    const goal = host.word("goal", { slices: view.slices_to_win });
    this.goal = el("p", "goal table-paper", host.picture("slice"), goal);
    this.prompt.setAttribute("role", "status");
    fill(this.element, this.prompt, this.score, this.field.element, this.panel);
    host.board.addEventListener("click", (event) => (this.usesKeys = event.detail === 0), true);
    this.turnBoard();
    this.field.showFigures(view.figures);
    new ResizeObserver(() => {
      this.turnBoard();
      if (!this.isPerforming) this.field.showPlan(this.plan);
    }).observe(host.board);
  }

  show(view: PuffView): void {
    this.isPerforming = false;
    this.plan = new Plan(view);
    this.field.showFigures(view.figures);
    this.showScore(view);
    this.showPlan();
    const [first] = this.plan.movers;
    if (first) this.field.cells.moveCursor(first.square);
    if (first && this.usesKeys && !document.querySelector("dialog[open]")) this.field.cells.focus();
  }

  perform(event: PuffEvent, signal: AbortSignal): Promise<void> {
    this.isPerforming = true;
    this.field.clearPlan();
    if ("figure" in event) {
      this.showPanel([this.tray.element]);
      fill(this.prompt, this.whoseGo(SIDES.indexOf(event.figure.side)));
    }
    if (event.type === "struck") this.host.teach("dice", this.tray.element);
    return this.performer.perform(event, signal);
  }

  pressKey(key: string, event: KeyboardEvent): void {
    if (this.isPerforming) return;
    if (key.startsWith("arrow") && !this.field.element.contains(document.activeElement)) {
      event.preventDefault();
      this.field.cells.focus();
    } else if (key === "escape") {
      this.plan.back();
      this.showPlan();
      if (this.usesKeys) this.field.cells.focus();
    } else {
      [...this.panel.querySelectorAll("button")].find((order) => order.dataset.key === key)?.click();
    }
  }

  private turnBoard(): void {
    const { clientWidth, clientHeight } = this.host.board;
    this.field.turn(clientHeight > clientWidth * UPRIGHT);
  }

  private press(square: number): void {
    if (this.isPerforming) return;
    this.plan.press(square);
    this.showChange();
  }

  private showChange(): void {
    const { plan, host } = this;
    host.sound("tap");
    this.showPlan();
    if (plan.inspected) host.announce(spokenText(this.panel));
    else if (this.usesKeys && plan.target) this.panel.querySelector<HTMLElement>(".attack")?.focus();
  }

  private showPlan(): void {
    const parts = planPanel(this.host, this.plan, () => this.showChange());
    this.field.showPlan(this.plan);
    this.showPanel(parts.length ? parts : [this.tray.element.childElementCount ? this.tray.element : this.goal]);
    fill(this.prompt, this.advice());
    this.teach();
  }

  private showPanel(parts: HTMLElement[]): void {
    // Putting the tray back would start its animations again.
    if (this.panel.firstElementChild !== parts[0]) fill(this.panel, ...parts);
  }

  private whoseGo(seat: number): string {
    const { host } = this;
    const name = host.seats[seat]?.name ?? "";
    return seat === host.seat && !host.isReplay ? host.word("your-go") : host.word("their-go", { name });
  }

  private advice(): string {
    const { host, plan } = this;
    const canAttack = plan.view.figures.some((figure) => plan.chanceAgainst(figure) !== undefined);
    if (plan.view.phase === "over") return host.word("over");
    if (!plan.view.to_move) return this.whoseGo(1 - host.seat);
    if (host.isReplay) return this.whoseGo(host.seat);
    if (!plan.figure) return host.word("pick-figure");
    if (plan.target) return host.word("pick-attack");
    if (plan.option) return host.word(canAttack ? "pick-square" : "pick-walk");
    return host.word(canAttack ? "pick-plan" : "pick-move");
  }

  private showScore(view: PuffView): void {
    const { host } = this;
    const { round, rounds, slices_to_win: slices } = view;
    const [mine, theirs] = [host.seat, 1 - host.seat].map((seat) => {
      const side = SIDES[seat] ?? view.side;
      const n = view.slices[side] ?? 0;
      const pie = el("span", `pie seat-${seat}`);
      for (let slice = 0; slice < slices; slice++) pie.append(el("i", slice < n ? "won" : "", host.picture("slice")));
      pie.setAttribute("role", "img");
      pie.setAttribute("aria-label", host.word("slices", { side: sideName(host, side), n, slices }));
      return pie;
    });
    const count = round < rounds ? host.word("round", { round, rounds }) : host.word("last-round");
    fill(this.score, mine, el("span", "round inked", count), theirs);
  }

  private teach(): void {
    const { host, plan, field } = this;
    const [first] = plan.movers;
    const order = this.panel.querySelector(".orders") ?? undefined;
    if (!first) return;
    if (plan.aims.some((aim) => aim.stamina < 0)) host.teach("debt", order);
    else if (plan.target) host.teach("attack", order);
    else if (plan.figure && plan.figure.stamina <= TIRED && !plan.option) host.teach("rest", order);
    else if (plan.figure) host.teach("plan", field.element);
    else if (plan.view.round === 1) host.teach("pick", field.element);
    else host.teach("pie", field.element);
  }
}
