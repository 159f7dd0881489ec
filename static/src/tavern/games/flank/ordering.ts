/** A turn's phase of giving orders: press a pawn, press a square, and the next pawn is selected. */

import { el, icon } from "../../../core/dom";
import { describeCell, describeOrder } from "./descriptions";
import type { Field } from "./field";
import type { FlankMove, FlankOption, FlankOrder, FlankPawn, FlankView } from "./messages";
import type { Choice, Panel } from "./panel";
import { actionName, type FlankHost, pawnName } from "./parts";
import type { Phase } from "./phase";
import { Plan } from "./plan";

export class Ordering implements Phase {
  private readonly plan: Plan;

  /** `replay` shows the last turn again, if this tab saw it. */
  constructor(
    private readonly host: FlankHost,
    private readonly field: Field,
    private readonly panel: Panel,
    view: FlankView,
    private readonly replay?: () => void,
  ) {
    this.plan = new Plan(view);
    if (!field.element.contains(document.activeElement)) field.board.moveCursor(this.plan.selected?.cell ?? 0);
    if (!view.over) host.announce(`${host.word("turn", { turn: view.turn })}. ${this.prompt()}`);
  }

  show(view: FlankView): void {
    this.plan.view = view;
    this.draw();
  }

  press(cell: number): void {
    const { plan } = this;
    const option = plan.offered.find((each) => each.cell === cell);
    const pawn = plan.view.pawns.find((each) => each.cell === cell);
    if (option) this.decide(option);
    else if (pawn || plan.selected?.seat !== this.host.seat)
      this.look(pawn?.id === plan.selected?.id ? undefined : pawn);
    else this.host.sound("refuse");
  }

  /** Shows what the order under the pointer would strike. */
  point(cell: number | undefined): void {
    const strikes = this.plan.offered.find((option) => option.cell === cell)?.strikes ?? [];
    for (let each = 0; each < this.field.size ** 2; each++) {
      this.field.board.cell(each).classList.toggle("would-strike", strikes.includes(each));
    }
  }

  select(index: number): number | undefined {
    const pawn = this.plan.team[index];
    if (pawn) this.look(pawn);
    return pawn?.cell;
  }

  move(): FlankMove | undefined {
    return this.plan.isSent || this.plan.view.over ? undefined : { type: "command", orders: this.plan.orders };
  }

  private look(pawn: FlankPawn | undefined): void {
    this.plan.select(pawn);
    this.host.sound("tap");
    this.draw();
    this.host.announce(this.prompt());
  }

  private decide(option: FlankOption | null): void {
    const { host, plan } = this;
    const pawn = plan.selected;
    if (!pawn) return;
    plan.decide(option);
    host.sound("pawn-down");
    this.draw();
    host.announce(`${pawnName(host, pawn)}, ${describeOrder(host, plan, pawn)}. ${this.prompt()}`);
  }

  private prompt(): string {
    return this.host.word(`prompt-${this.situation()}`);
  }

  private situation(): string {
    const { selected, action, isSent, clashes, undecided, team, view } = this.plan;
    if (view.over) return "over";
    if (selected && selected.seat !== view.seat) return selected.reloading ? "harmless" : "threat";
    if (selected) return selected.reloading ? "reloading" : action === "shoot" ? "shoot" : selected.kind;
    if (isSent) return "sealed";
    if (clashes) return "clash";
    return undecided.length ? "choose" : team.every(({ reloading }) => reloading) ? "pinned" : "go";
  }

  private draw(): void {
    const { field, panel, plan } = this;
    field.showPawns(plan.view.pawns);
    field.showOrders(plan.orders);
    for (const pawn of plan.team) if (plan.decisionOf(pawn) === null && !pawn.reloading) this.badgeWaiting(pawn);
    if (plan.selected) field.pawns.get(plan.selected.id)?.element.classList.add("chosen");
    this.drawCells();
    panel.prompt.textContent = this.prompt();
    panel.showAbout(plan.view, plan.selected);
    panel.offer(this.choices());
    const isSpent = !this.move();
    panel.showMain(plan.isSent ? "sent" : "go", isSpent ? "spent" : plan.undecided.length ? "unfinished" : "ready");
    this.teach();
  }

  private badgeWaiting({ id }: FlankPawn): void {
    this.field.pawns.get(id)?.showBadge("wait");
  }

  private drawCells(): void {
    const { host, field, plan } = this;
    const mark = (cells: readonly number[], className: string) => {
      for (const cell of cells) field.board.cell(cell).classList.add(className);
    };
    field.clearCells();
    mark(
      plan.team.flatMap((pawn) => plan.decisionOf(pawn)?.strikes ?? []),
      "will-strike",
    );
    mark((plan.selected && plan.view.threats[plan.selected.id]) ?? [], "threatened");
    for (const { action, cell } of plan.offered) {
      mark([cell], `can-${action}`);
      if (action === "move")
        field.board.cell(cell).append(el("span", "threats", ...plan.threatsTo(cell).map(() => el("i"))));
    }
    for (let cell = 0; cell < field.size ** 2; cell++) {
      const pawn = plan.view.pawns.find((each) => each.cell === cell);
      field.board.cell(cell).ariaLabel = describeCell(host, plan, cell);
      field.board.cell(cell).ariaPressed = pawn ? String(pawn.id === plan.selected?.id) : null;
    }
  }

  private choices(): (Choice | undefined)[] {
    const { host, plan, replay } = this;
    const again = replay && { label: host.word("again"), picture: icon("again"), key: "P", choose: replay };
    const pawn = plan.selected;
    if (!pawn || !plan.optionsOf(pawn).length) return [undefined, undefined, undefined, again];
    const wait = { label: host.word("wait"), picture: host.picture("wait"), key: "W", choose: () => this.decide(null) };
    if (pawn.kind !== "archer") return [undefined, undefined, wait, again];
    return [this.modeChoice("shoot", "shoot", "S"), this.modeChoice("move", "step", "R"), wait, again];
  }

  private modeChoice(action: FlankOrder["action"], picture: string, key: string): Choice {
    const { host, plan } = this;
    const choose = () => {
      plan.action = action;
      host.sound("tap");
      this.draw();
    };
    const label = actionName(host, "archer", action);
    return { label, picture: host.picture(picture), key, pressed: plan.action === action, choose };
  }

  /** Teaches each rule as it first comes up, and no more than one or two a turn. */
  private teach(): void {
    const { host, field, plan } = this;
    const { turn, pawns, wet_next, over } = plan.view;
    if (over) return;
    if (turn === 1) host.teach("order", field.element);
    const reloading = plan.team.find((pawn) => pawn.reloading);
    const isRisky = plan.offered.some(({ action, cell }) => action === "move" && plan.threatsTo(cell).length);
    const hasFoe = (kind: string) => pawns.some((pawn) => pawn.seat !== host.seat && pawn.kind === kind);
    if (wet_next.length) host.teach("spill", field.element);
    if (reloading) host.teach("reload", field.element);
    if (isRisky) host.teach("threats", field.element);
    if (turn > 2 && hasFoe("scout") && plan.team.length > 1) host.teach("guard", field.element);
    if (turn > 3 && hasFoe("knight")) host.teach("behind", field.element);
  }
}
