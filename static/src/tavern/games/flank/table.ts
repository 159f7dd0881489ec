/** Flank's table: lining up, giving orders, and the film of each turn. */

import { el, fill, icon } from "../../../core/dom";
import type { OpenTable, Table } from "../../host";
import { Field } from "./field";
import { Film } from "./film";
import { LineUp, placedPawns } from "./line-up";
import type { FlankEvent, FlankMove, FlankView } from "./messages";
import { Ordering } from "./ordering";
import { Panel } from "./panel";
import { colourOf, type FlankHost, pawnName } from "./parts";
import type { Phase } from "./phase";

interface Recording {
  before: FlankView;
  events: FlankEvent[];
}

class FlankTable implements Table<FlankView, FlankEvent> {
  private readonly field: Field;
  private readonly panel: Panel;
  private view?: FlankView;
  private phase?: Phase;
  private lastTurn?: Recording;
  private replaying?: { cut: AbortController; ended: Promise<void> };
  private isFilming = false;

  constructor(private readonly host: FlankHost) {
    this.field = new Field(host, {
      press: (cell) => this.act((phase) => phase.press(cell)),
      point: (cell) => this.isFilming || this.phase?.point?.(cell),
    });
    this.panel = new Panel(host, () => this.act((phase) => this.send(phase.move())));
    const { header, prompt, about, choices, main } = this.panel;
    fill(host.board, el("div", "layout", header, this.field.element, prompt, about, choices, main));
    host.onKey((key) => this.act((phase) => this.pressKey(phase, key)));
  }

  show(view: FlankView): void {
    const { host, field, panel } = this;
    const isNewTurn = view.turn !== this.view?.turn || view.over !== this.view.over;
    if (this.lastTurn?.before.turn !== view.turn - 1) this.lastTurn = undefined;
    this.view = view;
    if (this.replaying && !isNewTurn) return;
    this.replaying?.cut.abort();
    this.setFilming(false);
    field.showGround(view);
    panel.showTurn(view);
    panel.main.hidden = Boolean(view.over) || host.isReplay;
    if (host.isReplay) this.showPosition(view);
    else if (isNewTurn) {
      const replay = this.lastTurn && (() => this.replay());
      this.phase = view.set_up ? new LineUp(host, field, panel, view) : new Ordering(host, field, panel, view, replay);
    }
    this.phase?.show(view);
    for (const [index, seat] of host.seats.entries()) {
      const n = view.pawns.filter((pawn) => pawn.seat === index).length;
      seat.setBadge(view.set_up ? null : String(n), host.word("pawns-left", { n }));
    }
  }

  async perform(event: FlankEvent, signal: AbortSignal): Promise<void> {
    this.replaying?.cut.abort();
    await this.replaying?.ended;
    if (event.type === "revealed" && this.view) this.lastTurn = { before: this.view, events: [] };
    this.lastTurn?.events.push(event);
    await this.film(event, signal);
  }

  summary({ pawns, turn }: FlankView): Node {
    const { host } = this;
    const sides = new Set(pawns.map(({ seat }) => seat)).size;
    const standing = pawns.map((pawn) =>
      el(
        "li",
        colourOf(host, pawn.seat),
        host.drawing(pawn.kind),
        el("span", "unseen", pawnName(host, pawn)),
        el("span", "", icon("heart"), String(pawn.health)),
      ),
    );
    const how = host.word(`ended-${["empty", "standing", "count"][sides]}`, { n: turn });
    return el("div", "", el("p", "", how), el("ul", "", ...standing));
  }

  /** For a replay, which has no phase to take orders. */
  private showPosition(view: FlankView): void {
    const { host, field, panel } = this;
    field.clearCells();
    field.showPawns(view.set_up ? placedPawns(view, view.set_up.pawns) : view.pawns);
    panel.prompt.textContent = view.over ? host.word("prompt-over") : "";
    panel.showAbout(view);
    panel.offer([]);
  }

  private film(event: FlankEvent, signal: AbortSignal): Promise<void> {
    this.setFilming(true);
    this.field.clearCells();
    for (const { element } of this.field.pawns.values()) element.classList.remove("chosen");
    this.panel.showAct(event.type);
    return new Film(this.host, this.field, signal).play(event);
  }

  /** Shows the last turn again, until it ends or the player presses something. */
  private replay(): void {
    if (!this.lastTurn) return;
    const { before, events } = this.lastTurn;
    const cut = new AbortController();
    const play = async () => {
      this.field.showPawns(before.pawns);
      for (const event of events) await this.film(event, cut.signal);
    };
    const ended = play().finally(() => {
      this.replaying = undefined;
      if (this.view) this.show(this.view);
    });
    this.replaying = { cut, ended };
  }

  private setFilming(isFilming: boolean): void {
    this.isFilming = isFilming;
    this.host.board.classList.toggle("filming", isFilming);
    if (!isFilming) this.panel.showAct(undefined);
  }

  private act(action: (phase: Phase) => void): void {
    if (this.isFilming) this.replaying?.cut.abort();
    else if (this.phase) action(this.phase);
  }

  private send(move: FlankMove | undefined): void {
    if (move && this.host.send(move)) this.host.sound("stamp");
  }

  private pressKey(phase: Phase, key: string): void {
    const cell = /^[1-9]$/.test(key) ? phase.select(Number(key) - 1) : undefined;
    if (cell === undefined) this.panel.pressKey(key.toUpperCase());
    else this.field.board.focus(cell);
  }
}

export const open: OpenTable<FlankView, FlankMove, FlankEvent> = (host) => new FlankTable(host);
