/** Animates each event, with its sound and its words for a screen reader. */

import { el } from "../../../core/dom";
import { wait } from "../../../core/motion";
import { animateOrWait } from "../../board/piece-motion";
import type { Host, WordValues } from "../../host";
import type { Chain } from "./chain";
import type { FleetPiece } from "./fleet";
import { leadOf } from "./geometry";
import type {
  MeridianArrived,
  MeridianEvent,
  MeridianFlagged,
  MeridianHeaved,
  MeridianPondTaken,
  MeridianRetreated,
  MeridianSailed,
  MeridianStruck,
} from "./messages";
import type { Pond } from "./pond";

const HEX_MS = 260;
const PEA_MS = 240;
const NOTCH_MS = 300;
const HEADLINE_MS = 1500;
/** Successive peas land this far round their target, which spreads any number evenly. */
const GOLDEN_ANGLE = 2.4;

type Position = { left: string; top: string };

const positionOf = ({ element: { style } }: FleetPiece): Position => ({ left: style.left, top: style.top });

/** One event, which the signal cuts short. */
export class Performance {
  constructor(
    private readonly host: Host<never>,
    private readonly pond: Pond,
    private readonly chain: Chain,
    private readonly signal: AbortSignal,
  ) {}

  play(event: MeridianEvent): Promise<void> {
    switch (event.type) {
      case "sailed":
        return this.sail(event);
      case "struck":
        return this.strike(event);
      case "retreated":
        return this.retreat(event);
      case "battle-won":
        return this.endBattle(event.seat);
      case "flagged":
        return this.flag(event);
      case "arrived":
        return this.arrive(event);
      case "heaved":
        return this.heave(event);
      case "pond-taken":
        return this.takePond(event);
      default:
        return event satisfies never;
    }
  }

  private async sail({ seat, boats, path, attacks }: MeridianSailed): Promise<void> {
    const { pond } = this;
    const [start = 0, origin = 0, to = 0] = [path[0], path.at(-2), path.at(-1)];
    const piece = pond.unmoor(start) ?? pond.launch(seat, boats, start);
    const isBoosted = path.length > 2;
    if (isBoosted) piece.hasBoost = false;
    this.host.sound(isBoosted ? "boost" : "sail");
    this.tell(attacks ? "said-attacked" : "said-sailed", seat, { n: boats, place: pond.placeName(to) });
    const last = attacks ? pond.attackingPosition(origin, to) : pond.cells.position(to);
    await this.glide(piece, ...path.slice(1, -1).map((hex) => pond.cells.position(hex)), last);
    if (attacks) pond.engage({ attacker: piece, origin, at: to });
    else pond.moor(piece, to);
  }

  private async strike({ seat, boats, sunk, left }: MeridianStruck): Promise<void> {
    const [striker, target] = [this.fighter(seat), this.fighter(1 - seat)];
    const { skirmish } = this.pond;
    if (!striker || !target || !skirmish) return;
    const at = target === skirmish.attacker ? skirmish.origin : skirmish.at;
    this.host.sound("strike");
    this.tell("said-struck", seat, { n: sunk, left });
    await Promise.all(Array.from({ length: boats }, (_, pea) => this.shoot(striker, target, at, pea, pea < sunk)));
    if (sunk) this.host.sound("sink");
    const shake = { rotate: ["0deg", "-16deg", "11deg", "0deg"] };
    const founder = { rotate: ["0deg", "50deg"], translate: ["0 0", "0 30%"], opacity: [1, 0] };
    if (left) target.boats = left;
    await Promise.all([
      this.float(at, sunk ? `−${sunk}` : this.host.word("missed"), sunk ? "loss" : "miss"),
      sunk && this.move(left ? target.hulls : target.element, left ? shake : founder, 380, left ? "none" : "forwards"),
    ]);
    if (!left) target.element.remove();
  }

  private async shoot(from: FleetPiece, target: FleetPiece, at: number, index: number, hits: boolean): Promise<void> {
    const { x, y } = this.pond.cells.centre(at);
    const angle = index * GOLDEN_ANGLE;
    const wide = this.pond.positionOf({ x: x + 0.55 * Math.cos(angle), y: y + 0.55 * Math.sin(angle) });
    await wait(Math.min(index, 8) * 18, this.signal);
    const pea = this.pond.put(at, "pea");
    await this.move(pea, [positionOf(from), hits ? positionOf(target) : wide], PEA_MS, "forwards");
    if (hits) return pea.remove();
    pea.classList.add("splash");
    this.move(pea, { scale: [0.4, 1.3], opacity: [1, 0] }, 350).then(() => pea.remove());
  }

  private async retreat({ seat, to }: MeridianRetreated): Promise<void> {
    const { pond } = this;
    const piece = this.fighter(seat);
    if (!piece || !pond.skirmish) return;
    if (piece !== pond.skirmish.attacker) pond.unmoor(pond.skirmish.at);
    this.host.sound("retreat");
    this.tell("said-retreated", seat, { place: pond.placeName(to) });
    await this.glide(piece, pond.cells.position(to));
    pond.moor(piece, to);
  }

  private async endBattle(winner: number): Promise<void> {
    const { pond } = this;
    const { skirmish } = pond;
    pond.skirmish = undefined;
    pond.remove("clash");
    if (skirmish?.attacker.seat !== winner) return;
    pond.unmoor(skirmish.at);
    await this.glide(skirmish.attacker, pond.cells.position(skirmish.at));
    pond.moor(skirmish.attacker, skirmish.at);
  }

  private async flag({ seat, at }: MeridianFlagged): Promise<void> {
    this.pond.flag(at, seat);
    this.host.sound("flag");
    this.tell("said-flagged", seat);
    await this.move(this.pond.buoys.get(at), { scale: [1, 1.45, 1] }, 260);
  }

  private async arrive({ seat, at, boats, relief }: MeridianArrived): Promise<void> {
    const piece = this.pond.launch(seat, boats, at);
    piece.hasBoost = true;
    this.host.sound("gate");
    this.tell("said-arrived", seat, { n: boats });
    await Promise.all([
      this.move(this.pond.gates.get(at), { scale: [1, 1.25, 1] }, 420),
      this.move(piece.element, { scale: [0, 1.15, 1] }, 420),
      relief && this.float(at, this.host.word("relief", { n: relief }), "gain", 1100),
    ]);
    this.pond.moor(piece, at);
  }

  /** Each buoy gives its own tug, so that the count can be seen and heard. */
  private async heave({ seat, buoys, knot }: MeridianHeaved): Promise<void> {
    const { front } = this.pond;
    const goal = leadOf(this.host.seat, knot);
    this.tell("said-heaved", seat, { n: Math.abs(goal - front.lead) });
    for (const buoy of buoys) {
      if (this.signal.aborted || front.lead === goal) break;
      front.show(front.lead + Math.sign(goal - front.lead));
      this.host.sound("heave");
      const tug = { scale: [1, 1.4, 1], rotate: ["0deg", "-18deg", "0deg"] };
      await this.move(this.pond.buoys.get(buoy), tug, NOTCH_MS);
    }
    front.show(goal);
  }

  private async takePond({ seat, pond: taken, next_pond: next, hexes, fleets }: MeridianPondTaken): Promise<void> {
    const { host, pond, chain } = this;
    const isOwn = seat === host.seat;
    const words = host.word(isOwn ? "you-took" : "they-took", { name: this.nameOf(seat), pond: chain.nameOf(taken) });
    const headline = el("p", `headline seat-${seat}`, host.picture(chain.idOf(taken)), el("span", "inked", words));
    pond.element.append(headline);
    host.announce(words);
    host.seats[seat]?.react("cheer");
    host.seats[1 - seat]?.react("flinch");
    if (next !== null) host.sound("pond");
    await wait(HEADLINE_MS, this.signal);
    headline.remove();
    if (next === null || !hexes) return;

    const way = (isOwn ? 1 : -1) * 35;
    const shift = (by: number) => (pond.element.clientHeight > pond.element.clientWidth ? `0 ${by}%` : `${-by}% 0`);
    chain.moveTo(next);
    await this.move(pond.element, { translate: ["0 0", shift(way)], opacity: [1, 0] }, 320);
    pond.lay(chain.idOf(next), hexes, fleets ?? []);
    pond.front.show(0);
    await this.move(pond.element, { translate: [shift(-way), "0 0"], opacity: [0, 1] }, 320);
  }

  private fighter(seat: number): FleetPiece | undefined {
    const { skirmish, fleets } = this.pond;
    return skirmish && (skirmish.attacker.seat === seat ? skirmish.attacker : fleets.get(skirmish.at));
  }

  private async glide(piece: FleetPiece, ...stops: Position[]): Promise<void> {
    const frames = [positionOf(piece), ...stops];
    Object.assign(piece.element.style, stops.at(-1));
    await this.move(piece.element, frames, HEX_MS * Math.sqrt(stops.length));
  }

  private async float(at: number, words: string, kind: string, ms = 480): Promise<void> {
    const note = this.pond.put(at, `note ${kind}`, el("b", "inked", words));
    await this.move(note, { transform: ["scale(0.6)", "translateY(-30%) scale(1.2)", "translateY(-40%)"] }, ms);
    note.remove();
  }

  private move(
    element: Element | undefined,
    frames: Keyframe[] | PropertyIndexedKeyframes,
    duration: number,
    fill: FillMode = "none",
  ): Promise<void> {
    return animateOrWait(element, frames, { duration, fill, easing: "ease-in-out" }, this.signal);
  }

  private tell(word: string, seat: number, values: WordValues = {}): void {
    this.host.announce(this.host.word(word, { name: this.nameOf(seat), ...values }));
  }

  private nameOf(seat: number): string {
    return this.host.seats[seat]?.name ?? "";
  }
}
