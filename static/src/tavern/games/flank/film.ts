/** Plays out one event of a turn. Pawns act at once within it, as they do in the rules. */

import { wait } from "../../../core/motion";
import type { WordValues } from "../../host";
import { Effects } from "./effects";
import type { Field } from "./field";
import type { FlankAttack, FlankBlow, FlankDash, FlankEvent, FlankOrder, FlankPawn, FlankStep } from "./messages";
import { cellName, colourOf, type FlankHost, pawnName, shownFacing } from "./parts";
import type { Pawn } from "./pawn";

const BEAT_MS = 130;
const FLIGHT_MS = 620;
const CRIES: Partial<Record<FlankBlow["cause"], string>> = { bullseye: "bullseye", ambush: "ambush" };

export class Film {
  private readonly effects: Effects;
  private readonly said: string[] = [];

  constructor(
    private readonly host: FlankHost,
    private readonly field: Field,
    private readonly signal: AbortSignal,
  ) {
    this.effects = new Effects(host, field, signal);
  }

  async play(event: FlankEvent): Promise<void> {
    await this.act(event);
    await this.topple();
    if (this.said.length) this.host.announce(this.said.join(" "));
  }

  private act(event: FlankEvent): Promise<unknown> {
    switch (event.type) {
      case "deployed":
        return this.deploy(event.pawns);
      case "revealed":
        return this.reveal(event.orders);
      case "stepped":
        return this.stepAll(event.steps);
      case "dashed":
        return this.dashAll(event.dashes, event.blows);
      case "shot":
        return this.shoot(event.attacks, event.blows);
      case "swung":
        return this.swing(event.attacks, event.blows);
      case "soaked":
        this.sound("soak");
        return this.land(event.blows);
      default:
        return event satisfies never;
    }
  }

  private async deploy(pawns: FlankPawn[]): Promise<void> {
    const { field, host } = this;
    const shown = pawns.filter(({ seat }) => seat === host.seat);
    field.showPawns(shown);
    for (const state of pawns.filter(({ seat }) => seat !== host.seat)) {
      shown.push(state);
      field.showPawns(shown);
      const pawn = this.pawn(state.id);
      await this.effects.move(pawn.body, [{ translate: "0 -70%", opacity: 0 }, {}], 220, "ease-in");
      this.sound("pawn-down");
      this.sayPlace(pawn);
    }
  }

  private async reveal(orders: FlankOrder[]): Promise<void> {
    this.field.showOrders(orders);
    for (const [id, pawn] of this.field.pawns) {
      if (!pawn.state.reloading && !orders.some((order) => order.pawn === id)) pawn.showBadge("wait");
    }
    this.sound("reveal");
    await wait(1100, this.signal);
  }

  private async stepAll(steps: FlankStep[]): Promise<void> {
    await Promise.all(steps.map((step) => this.step(step)));
    this.sound("pawn-down");
    await wait(250, this.signal);
  }

  private async step({ pawn: id, cell, facing, bumped }: FlankStep): Promise<void> {
    const pawn = this.pawn(id);
    pawn.update({ facing });
    const hop = [{ scale: "1.08 .9" }, { translate: "0 -28%", scale: ".96 1.06" }, { scale: "1.08 .92" }];
    const hopping = this.effects.move(pawn.body, hop, 480, "ease-in-out");
    if (bumped) {
      await this.lunge(pawn, cell, 480, () => this.sound("bump"));
      void this.effects.cry(pawn.state.cell, "bump");
      this.say("bumped", pawn);
    } else {
      await this.slide(pawn, cell, 480, "ease-in-out");
      this.sayPlace(pawn);
    }
    await hopping;
    this.field.clearOrder(id);
  }

  /** The dashes go a square at a time, and all freeze for a moment at each blow. */
  private async dashAll(dashes: FlankDash[], blows: FlankBlow[]): Promise<void> {
    const crouch = [{}, { scale: "1.15 .82" }];
    for (const { pawn, path } of dashes) this.turnToward(this.pawn(pawn), path[0]);
    await Promise.all(dashes.map(({ pawn }) => this.effects.move(this.pawn(pawn).body, crouch, 260)));
    this.sound("dash");
    const beats = Math.max(...dashes.map(({ path }) => path.length));
    const landAt = async (isDue: (beat: number) => boolean) => {
      const due = blows.filter(({ beat = 0 }) => isDue(beat));
      if (due.length) this.sound("cut");
      await this.land(due, 380);
    };
    for (let beat = 1; beat <= beats; beat++) {
      await Promise.all(dashes.map((dash) => this.dashBeat(dash, beat)));
      await landAt((each) => each === beat);
    }
    await Promise.all(dashes.map((dash) => this.comeToRest(dash)));
    await landAt((each) => each > beats);
    await wait(300, this.signal);
  }

  private async dashBeat({ pawn: id, path, blocked_by }: FlankDash, beat: number): Promise<void> {
    const [pawn, cell] = [this.pawn(id), path[beat - 1]];
    if (cell === undefined) return;
    void this.effects.dust(pawn.state.cell);
    if (beat < path.length || typeof blocked_by !== "number") return this.slide(pawn, cell, BEAT_MS, "linear");
    this.say("blocked", pawn);
    await this.lunge(pawn, cell, 3 * BEAT_MS, () => {
      this.sound("blocked");
      void this.effects.cry(cell, "blocked");
    });
  }

  private async comeToRest({ pawn: id, cell }: FlankDash): Promise<void> {
    const pawn = this.pawn(id);
    if (pawn.state.cell !== cell) await this.slide(pawn, cell, 220, "ease-out");
    this.field.clearOrder(id);
    this.sayPlace(pawn);
  }

  private async shoot(attacks: FlankAttack[], blows: FlankBlow[]): Promise<void> {
    this.sound("loose");
    const misses = await Promise.all(attacks.map((attack) => this.volley(attack)));
    this.sound("arrow");
    for (const cell of misses) if (cell !== undefined) void this.effects.cry(cell, "missed");
    await this.land(blows);
    if (!blows.length) await wait(600, this.signal);
  }

  /** Returns the cell aimed at, if the volley found nobody. */
  private async volley({ pawn: id, cells }: FlankAttack): Promise<number | undefined> {
    const archer = this.pawn(id);
    const { seat, cell: from } = archer.state;
    const [aim = from] = cells;
    const colour = colourOf(this.host, seat);
    this.turnToward(archer, aim);
    this.say("shot", archer, { cell: cellName(this.host, this.field.size, aim) });
    void this.effects.cover([aim, ...cells], colour, FLIGHT_MS + 750);
    await this.effects.move(archer.body, [{}, { scale: "1.1 .9" }, {}], 200);
    await this.effects.arrow(from, aim, colour, FLIGHT_MS);
    for (const cell of cells) void this.effects.dust(cell);
    archer.update({ reloading: true });
    archer.showBadge("reload");
    this.field.clearOrder(id);
    const found = [...this.field.pawns.values()].some(({ state }) => state.seat !== seat && cells.includes(state.cell));
    return found ? undefined : aim;
  }

  private async swing(attacks: FlankAttack[], blows: FlankBlow[]): Promise<void> {
    const windUp = [{}, { rotate: "-16deg", scale: "1.08 .92", offset: 0.75 }, { rotate: "14deg" }];
    const knights = attacks.map(({ pawn, cells }) => {
      const knight = this.pawn(pawn);
      void this.effects.cover(cells, colourOf(this.host, knight.state.seat), 1000);
      return knight;
    });
    await Promise.all(knights.map(({ body }) => this.effects.move(body, windUp, 380, "ease-in")));
    this.sound("sword");
    for (const { state } of knights) void this.effects.stroke(state.cell, 45 * shownFacing(this.host, state.facing));
    await wait(110, this.signal);
    await this.land(blows);
  }

  private async land(blows: FlankBlow[], pause = 800): Promise<void> {
    if (blows.some(({ cause }) => cause === "bullseye")) this.sound("bullseye");
    if (blows.some(({ cause, behind }) => behind || cause === "ambush")) this.sound("heavy");
    for (const target of new Set(blows.map((blow) => blow.target))) {
      this.hurt(
        this.pawn(target),
        blows.filter((blow) => blow.target === target),
      );
    }
    if (blows.length) await wait(pause, this.signal);
  }

  /** Blows that land together are shown as one. */
  private hurt(pawn: Pawn, blows: FlankBlow[]): void {
    const { effects } = this;
    const { cell, reloading } = pawn.state;
    const damage = blows.reduce((sum, blow) => sum + blow.damage, 0);
    const health = Math.min(...blows.map((blow) => blow.health));
    const cries = blows.map(({ cause, behind }) =>
      behind ? "behind" : cause === "sword" && reloading ? "caught" : CRIES[cause],
    );
    const cry = cries.find(Boolean);
    pawn.update({ health });
    if (blows.every(({ cause }) => cause !== "soak")) void effects.burst(cell, cry ? 1.5 : 1);
    void effects.damage(cell, damage);
    const wobble = [{ rotate: "-18deg", filter: "brightness(2.2)" }, { rotate: "12deg" }, { rotate: "-6deg" }, {}];
    void effects.move(pawn.body, wobble, 420);
    for (const { cause, by } of blows) if (cause === "ambush") void this.lunge(this.pawn(by ?? -1), cell, 300);
    if (cry) {
      void effects.cry(cell, cry);
      void effects.move(this.field.element, [{ translate: "-.3rem .2rem" }, { translate: ".3rem -.1rem" }, {}], 200);
      this.said.push(this.host.word(`cry-${cry}`));
    }
    this.say("hurt", pawn, { damage, health });
  }

  private async topple(): Promise<void> {
    const fallen = [...this.field.pawns.values()].filter(({ state }) => !state.health);
    if (!fallen.length) return;
    this.sound("topple");
    const fall = [
      {},
      { rotate: "40deg", translate: "0 -30%", offset: 0.2 },
      { rotate: "95deg", translate: "-25% -5%", offset: 0.4 },
      { rotate: "82deg", translate: "-25% -12%", offset: 0.52 },
      { rotate: "92deg", translate: "-25% -5%", opacity: 1, offset: 0.75 },
      { rotate: "92deg", translate: "-25% -5%", opacity: 0 },
    ];
    await Promise.all(
      fallen.map(async (pawn) => {
        this.say("fell", pawn);
        this.host.seats[pawn.state.seat]?.react("flinch");
        this.field.clearOrder(pawn.state.id);
        pawn.element.classList.add("fallen");
        await this.effects.move(pawn.body, fall, 900, "linear");
        this.field.remove(pawn.state.id);
      }),
    );
  }

  private slide(pawn: Pawn, cell: number, duration: number, easing: string): Promise<void> {
    const from = this.field.board.position(pawn.state.cell);
    this.field.stand(pawn, cell);
    return this.effects.move(pawn.element, [from, this.field.board.position(cell)], duration, easing);
  }

  /** Goes most of the way to a cell, and comes back. */
  private async lunge(pawn: Pawn, cell: number, duration: number, onArriving?: () => void): Promise<void> {
    const { board } = this.field;
    const [from, to] = [board.centre(pawn.state.cell), board.centre(cell)];
    const reach = 100 * (1 - 0.5 / Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y), 0.5));
    const there = { transform: `translate(${(to.x - from.x) * reach}%, ${(to.y - from.y) * reach}%)` };
    await this.effects.move(pawn.element, [{ transform: "none" }, there], duration / 2, "ease-in");
    onArriving?.();
    await this.effects.move(pawn.element, [there, { transform: "none" }], duration / 2);
  }

  private turnToward(pawn: Pawn, cell = pawn.state.cell): void {
    const eighths = Math.round(this.field.bearing(pawn.state.cell, cell) / 45);
    pawn.update({ facing: shownFacing(this.host, eighths + 8) });
  }

  private pawn(id: number): Pawn {
    const pawn = this.field.pawns.get(id);
    if (!pawn) throw new Error(`The board has no pawn ${id}`);
    return pawn;
  }

  /** A hurried film would otherwise make all its sounds at once. */
  private sound(name: string): void {
    if (!this.signal.aborted) this.host.sound(name);
  }

  private say(what: string, pawn: Pawn, values: WordValues = {}): void {
    this.said.push(this.host.word(`say-${what}`, { pawn: pawnName(this.host, pawn.state), ...values }));
  }

  private sayPlace(pawn: Pawn): void {
    this.say("at", pawn, { cell: cellName(this.host, this.field.size, pawn.state.cell) });
  }
}
