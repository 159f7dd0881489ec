/** Animates Puff's events, and tells a screen reader of them. */

import { el } from "../../../core/dom";
import { animate, reducedMotion, wait } from "../../../core/motion";
import { animateOrWait } from "../../board/piece-motion";
import type { Field } from "./field";
import type { PuffBegan, PuffEvent, PuffFigure, PuffRested, PuffRoundEnded, PuffStruck, PuffWalked } from "./messages";
import { doll, figureName, type PuffHost, SIDES, sideName, signed } from "./parts";
import type { Tray } from "./tray";

const STEP_MS = 190;
const FLOAT_MS = 1000;
const READING_MS = 450;
const SHOOTERS = ["bow"];

export class Performer {
  constructor(
    private readonly host: PuffHost,
    private readonly field: Field,
    private readonly tray: Tray,
  ) {}

  perform(event: PuffEvent, signal: AbortSignal): Promise<void> {
    switch (event.type) {
      case "began":
        return this.setOut(event, signal);
      case "walked":
        return this.walk(event, signal);
      case "rested":
        return this.rest(event, signal);
      case "struck":
        return this.strike(event, signal);
      case "round":
        return this.endRound(event, signal);
      default:
        return event satisfies never;
    }
  }

  private async setOut({ figures }: PuffBegan, signal: AbortSignal): Promise<void> {
    const drop = { translate: ["-50% -130%", "-50% -50%"], opacity: [0, 1] };
    const landings = figures.map(async (figure, index) => {
      const options = { duration: reducedMotion() ? 0 : STEP_MS, delay: index * 90, easing: "ease-in" };
      await animate(this.field.draw(figure), drop, { ...options, fill: "backwards" }, signal);
      if (!signal.aborted) this.host.sound("step");
    });
    await Promise.all(landings);
  }

  private async walk({ figure, path }: PuffWalked, signal: AbortSignal): Promise<void> {
    const { host, field } = this;
    host.announce(host.word("told-walk", { figure: figureName(host, figure), ...field.address(figure.square) }));
    this.tray.begin(host.word("walks", { figure: figureName(host, figure) }), doll(host, figure.kind, figure.gear));
    const before = field.figure(figure.id) ?? figure;
    const piece = field.draw(before);
    for (const square of path) {
      void this.move(piece.firstElementChild, { translate: ["0 0", "0 -22%", "0 0"] }, STEP_MS, signal);
      await this.slide(piece, square, signal);
      if (!signal.aborted) host.sound("step");
    }
    this.update({ ...figure, ready: true });
    await wait(120, signal);
  }

  private async rest({ figure }: PuffRested, signal: AbortSignal): Promise<void> {
    const { host, field } = this;
    const words = host.word("told-rest", { figure: figureName(host, figure), puff: figure.stamina });
    this.tray.begin(words, doll(host, figure.kind, figure.gear, figure.stamina < 0));
    host.announce(words);
    host.sound("rest");
    const gain = figure.stamina - (field.figure(figure.id)?.stamina ?? 0);
    const piece = field.draw({ ...figure, ready: true });
    if (gain) this.float(figure.square, "gain", host.picture("puff"), `+${gain}`);
    await this.move(piece.firstElementChild, { scale: ["1", "1.16 1.1", "1.18 1.12", "1 0.92", "1"] }, 750, signal);
    field.draw(figure);
  }

  private async strike(event: PuffStruck, signal: AbortSignal): Promise<void> {
    const { host, field, tray } = this;
    const { figure, target, roll, defence } = event;
    const names = {
      figure: figureName(host, figure),
      target: figureName(host, target),
      attack: host.word(`attack-${event.attack}`),
    };
    const stood = field.figure(target.id)?.square ?? target.square;
    field.cells.cell(figure.square).dataset.mark = "picked";
    field.cells.cell(stood).dataset.mark = "target";
    this.update({ ...figure, ready: true });
    tray.begin(host.word("roll-title", names));
    if (event.guard) await this.guard(event.guard, stood, signal);

    await tray.roll(roll, host.word("roll-needs", { defence }), defence, signal);
    tray.conclude(event.hit ? host.word("roll-hit", { damage: event.damage }) : host.word("roll-miss"));
    host.announce(host.word("told-roll", { ...names, n: roll.successes, defence }));
    await this.swing(figure, stood, signal);
    await (event.hit ? this.land(event, stood, signal) : this.dodge(target, signal));
    await wait(READING_MS, signal);
    field.clearPlan();
    field.draw(figure);
  }

  private async guard(guard: PuffFigure, ward: number, signal: AbortSignal): Promise<void> {
    this.host.sound("guard");
    this.float(ward, "word", this.host.word("guarded"));
    await this.lunge(this.field.draw(guard), guard.square, ward, signal);
  }

  private async swing(figure: PuffFigure, to: number, signal: AbortSignal): Promise<void> {
    const { host, field } = this;
    if (!SHOOTERS.includes(figure.kind)) return this.lunge(field.piece(figure.id), figure.square, to, signal);
    const [here, there] = [field.cells.centre(figure.square), field.cells.centre(to)];
    host.sound("shoot");
    const arrow = el("div", "missile", host.picture("arrow"));
    arrow.style.rotate = `${Math.atan2(there.y - here.y, there.x - here.x)}rad`;
    field.stand(arrow, figure.square);
    await this.slide(arrow, to, signal);
    arrow.remove();
  }

  private async dodge(target: PuffFigure, signal: AbortSignal): Promise<void> {
    this.host.announce(this.host.word("told-miss"));
    this.host.sound("miss");
    this.float(target.square, "word", this.host.word("roll-miss"));
    await this.move(
      this.field.piece(target.id)?.firstElementChild,
      { rotate: ["0deg", "-16deg", "0deg"] },
      300,
      signal,
    );
  }

  private async land({ target, protection, wounds }: PuffStruck, stood: number, signal: AbortSignal): Promise<void> {
    const { host, field, tray } = this;
    host.sound("hit");
    this.float(stood, "impact", host.picture("burst"));
    await this.move(
      field.piece(target.id)?.firstElementChild,
      { rotate: ["0deg", "14deg", "-8deg", "0deg"] },
      260,
      signal,
    );
    if (protection) {
      await tray.roll(protection, host.word("roll-armour"), 0, signal);
      tray.conclude(protection.dice ? host.word("roll-stops", { n: protection.successes }) : host.word("roll-bare"));
    }
    const values = { target: figureName(host, target), wounds, health: target.health };
    const outcome = host.word(target.health ? "told-wounds" : "told-fall", values);
    tray.finish(outcome);
    host.announce(outcome);
    if (!wounds) host.sound("saved");
    this.float(stood, "wound", signed(-wounds));
    const piece = this.update({ ...target, square: stood });
    if (!target.health) return this.topple(target, piece, signal);
    if (target.square !== stood) await this.slide(piece, target.square, signal);
    field.draw(target);
  }

  private async topple(figure: PuffFigure, piece: HTMLElement, signal: AbortSignal): Promise<void> {
    this.host.sound("topple");
    const seat = SIDES.indexOf(figure.side);
    this.host.seats[seat]?.react("flinch");
    this.host.seats[1 - seat]?.react("cheer");
    const fall = { rotate: ["0deg", "95deg", "78deg", "90deg", "90deg"], opacity: [1, 1, 1, 1, 0] };
    await this.move(piece.firstElementChild, fall, 750, signal);
    this.field.remove(figure.id);
  }

  private async endRound({ figures, slice_for }: PuffRoundEnded, signal: AbortSignal): Promise<void> {
    const { host, field } = this;
    host.announce(host.word("told-round"));
    host.sound("round");
    for (const figure of figures) {
      const gain = figure.stamina - (field.figure(figure.id)?.stamina ?? 0);
      if (gain) this.float(figure.square, "gain", host.picture("puff"), `+${gain}`);
    }
    field.showFigures(figures);
    await wait(650, signal);
    if (!slice_for) return;
    const words = host.word("told-slice", { side: sideName(host, slice_for) });
    host.announce(words);
    host.sound("slice");
    host.seats[SIDES.indexOf(slice_for)]?.react("hop");
    const banner = field.element.appendChild(el("p", "slice-news table-paper", host.picture("slice"), words));
    await wait(1400, signal);
    banner.remove();
  }

  /** Draws a figure again, with a wheeze if it has just run out of breath. */
  private update(figure: PuffFigure): HTMLElement {
    if (figure.stamina < 0 && (this.field.figure(figure.id)?.stamina ?? 0) >= 0) this.host.sound("wheeze");
    return this.field.draw(figure);
  }

  private async slide(piece: HTMLElement, square: number, signal: AbortSignal): Promise<void> {
    const { left, top } = piece.style;
    this.field.stand(piece, square);
    await this.move(piece, [{ left, top }, this.field.cells.position(square)], STEP_MS, signal);
  }

  private lunge(piece: HTMLElement | undefined, from: number, to: number, signal: AbortSignal): Promise<void> {
    const [here, there] = [this.field.cells.centre(from), this.field.cells.centre(to)];
    const by = (part: number) => `${(there.x - here.x) * part}% ${(there.y - here.y) * part}%`;
    return this.move(piece?.firstElementChild, { translate: [by(0), by(-10), by(-12), by(45), by(0)] }, 320, signal);
  }

  private move(
    element: Element | null | undefined,
    frames: Keyframe[] | PropertyIndexedKeyframes,
    duration: number,
    signal: AbortSignal,
  ): Promise<void> {
    return animateOrWait(element, frames, { duration }, signal);
  }

  /** Shows something over a square for a moment, without holding up what comes next. */
  private float(square: number, className: string, ...children: (Node | string)[]): void {
    const note = el("div", `float ${className}`, el("span", "inked", ...children));
    this.field.stand(note, square);
    void wait(FLOAT_MS).then(() => note.remove());
  }
}
