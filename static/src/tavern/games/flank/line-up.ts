/** The first phase: choosing which pawns to play, and where they start. */

import { el } from "../../../core/dom";
import type { Field } from "./field";
import type { FlankMove, FlankPawn, FlankPlacing, FlankView } from "./messages";
import type { Choice, Panel } from "./panel";
import { cellName, colourOf, type FlankHost, KINDS, type Kind, pawnName } from "./parts";
import type { Phase } from "./phase";

/** The player's pawns as they would start. */
export function placedPawns(view: FlankView, placings: readonly FlankPlacing[]): FlankPawn[] {
  const { seat } = view;
  return placings.map((it, id) => ({ ...it, id, seat, health: view[it.kind].health, facing: 4 * seat }));
}

export class LineUp implements Phase {
  private readonly placings: FlankPlacing[];
  private selected = 0;

  constructor(
    private readonly host: FlankHost,
    private readonly field: Field,
    private readonly panel: Panel,
    private view: FlankView,
  ) {
    this.placings = structuredClone(view.set_up?.pawns ?? []);
    field.board.moveCursor(this.placings[0]?.cell ?? 0);
  }

  show(view: FlankView): void {
    this.view = view;
    this.draw();
    this.host.teach("place", this.panel.main);
  }

  press(cell: number): void {
    const pressed = this.placings.findIndex((placing) => placing.cell === cell);
    if (pressed >= 0) this.select(pressed);
    else if (this.view.set_up?.home.includes(cell)) this.change({ cell });
  }

  select(index: number): number | undefined {
    const placing = this.placings[index];
    if (!placing) return;
    this.selected = index;
    this.host.sound("tap");
    this.draw();
    return placing.cell;
  }

  move(): FlankMove | undefined {
    const sent = this.view.sealed ? this.view.set_up?.pawns : undefined;
    const isSent = this.placings.every(({ kind, cell }, at) => sent?.[at]?.kind === kind && sent[at].cell === cell);
    return isSent ? undefined : { type: "place", pawns: this.placings };
  }

  private change(change: Partial<FlankPlacing>): void {
    Object.assign(this.placings[this.selected] ?? {}, change);
    this.host.sound("pawn-down");
    this.draw();
    const placing = this.placings[this.selected];
    if (!placing) return;
    const cell = cellName(this.host, this.view.size, placing.cell);
    this.host.announce(this.host.word("say-at", { pawn: this.host.word(`own-${placing.kind}`), cell }));
  }

  private draw(): void {
    const { host, field, panel, view } = this;
    const pawns = placedPawns(view, this.placings);
    field.showPawns(pawns);
    field.pawns.get(this.selected)?.element.classList.add("chosen");
    this.drawCells(pawns);
    const isSent = !this.move();
    panel.prompt.textContent = host.word(isSent ? "prompt-sealed" : "prompt-place");
    panel.showAbout(view, pawns[this.selected]);
    panel.offer(KINDS.map((kind) => this.choiceOf(kind)));
    panel.showMain(isSent ? "sent" : "ready", isSent ? "spent" : "ready");
  }

  private drawCells(pawns: FlankPawn[]): void {
    const { host, field, view } = this;
    field.clearCells();
    for (let cell = 0; cell < view.size ** 2; cell++) {
      const pawn = pawns.find((each) => each.cell === cell);
      const isFree = !pawn && Boolean(view.set_up?.home.includes(cell));
      const parts = [cellName(host, view.size, cell), pawn && pawnName(host, pawn), isFree && host.word("say-place")];
      const element = field.board.cell(cell);
      element.ariaLabel = parts.filter(Boolean).join(", ");
      element.ariaPressed = pawn ? String(pawn.id === this.selected) : null;
      element.classList.toggle("can-move", isFree);
    }
  }

  private choiceOf(kind: Kind): Choice {
    const { host } = this;
    return {
      label: host.word(kind),
      picture: el("span", colourOf(host, host.seat), host.drawing(kind)),
      key: kind.charAt(0).toUpperCase(),
      pressed: this.placings[this.selected]?.kind === kind,
      choose: () => this.change({ kind }),
    };
  }
}
