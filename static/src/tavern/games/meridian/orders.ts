/** Takes the player's orders: marks what the view allows, prompts, and sends the move. */

import { button, el, fill, keyHint } from "../../../core/dom";
import type { Host } from "../../host";
import { contentsOf } from "./descriptions";
import { leadOf } from "./geometry";
import type {
  MeridianBattle,
  MeridianCourse,
  MeridianEvent,
  MeridianFleet,
  MeridianMove,
  MeridianView,
} from "./messages";
import type { Pond } from "./pond";

/** What pressing a hex would do. */
interface Offer {
  move: MeridianMove;
  label: string;
  mark: string;
  sign?: Node;
}

export class Orders {
  readonly prompt = el("p", "table-prompt");
  readonly heave = button("heave chunky gold", () => this.send({ type: "heave" }));
  /** Never in the heave's place, so that a second tap on it cannot end the turn. */
  readonly other = button("", () => this.otherAction?.press());
  private otherAction?: { key: string; press(): void };
  private view?: MeridianView;
  private offers = new Map<number, Offer>();
  private chosen?: number;
  /** The last two fleets that were pressed, if the first can reach the second. */
  private joining?: { fleet: number; to: number; boats: number };
  private placingRally = false;
  private byKeyboard = false;

  constructor(
    private readonly host: Host<MeridianMove>,
    private readonly pond: Pond,
  ) {
    this.prompt.ariaLive = "polite";
    host.onKey((key) => {
      if (key === "e") this.heave.click();
      else if (key === "n") this.chooseNext();
      else if (key === this.otherAction?.key) this.other.click();
    });
  }

  show(view: MeridianView): void {
    const isNew = view !== this.view;
    this.view = view;
    if (isNew) {
      // A fleet that guards a buoy is usually meant to stay, and one that has just won a battle to go on.
      const ready = this.ready;
      const idle = ready.find(({ at, rallying }) => !rallying && view.hexes[at]?.kind !== "buoy");
      this.chosen = (ready.find(({ at }) => at === this.chosen) ?? idle)?.at;
      this.joining = undefined;
      this.placingRally = false;
    }
    this.draw(view);
    if (this.host.isReplay) this.suspend();
    if (this.byKeyboard && (this.isOrdering || this.ownBattle)) {
      this.byKeyboard = false;
      if (this.ownBattle) this.other.focus();
      else this.pond.cells.focus(this.chosen);
    }
  }

  /** Withdraws every offer while events are performed, since the view is out of date. */
  suspend(): void {
    this.view = undefined;
    this.offers.clear();
    this.pond.remove("mark");
    for (const [at, { element }] of this.pond.fleets) {
      element.classList.remove("ready", "chosen");
      this.pond.cells.cell(at).ariaPressed = null;
    }
    this.heave.disabled = this.other.disabled = true;
  }

  /** Keeps the prompt from asking for an order while a battle or the rival's turn is performed. */
  narrate({ type, seat }: MeridianEvent): void {
    const { host } = this;
    const isWatched =
      (seat !== host.seat || host.isReplay) && (type === "arrived" || type === "sailed" || type === "heaved");
    if (type === "struck") this.ask(host.word("prompt-battle"));
    else if (isWatched) this.ask(host.word("prompt-wait", { name: host.seats[seat]?.name ?? "" }));
  }

  press(at: number): void {
    const offer = this.offers.get(at);
    if (offer) this.send(offer.move);
    else if (this.view && this.isOrdering) this.choose(this.view, at);
  }

  private get ready(): MeridianFleet[] {
    return this.view?.fleets.filter(({ courses }) => courses) ?? [];
  }

  private get rivalName(): string {
    return this.host.seats[1 - this.host.seat]?.name ?? "";
  }

  private get isOrdering(): boolean {
    return Boolean(this.view?.rally_points.length);
  }

  private get ownBattle(): MeridianBattle | undefined {
    return this.view?.battle?.chooser === this.host.seat ? this.view.battle : undefined;
  }

  private get chosenFleet(): MeridianFleet | undefined {
    return this.ready.find(({ at }) => at === this.chosen);
  }

  private send(move: MeridianMove): void {
    const byKeyboard = this.host.board.querySelector(":focus-visible") !== null;
    if (!this.host.send(move)) return;
    this.byKeyboard = byKeyboard;
    if (move.type === "sail") this.chosen = move.to;
    if (move.type === "heave") this.chosen = undefined;
    this.suspend();
  }

  /** Pressing a friend only chooses it. Joining it cannot be undone, so that has a button. */
  private choose(view: MeridianView, at: number): void {
    const before = this.chosenFleet;
    const fleet = view.fleets.find((each) => each.at === at);
    const canJoin = fleet && before?.courses?.some(({ to }) => to === at);
    this.joining = before && canJoin ? { fleet: before.at, to: at, boats: before.boats + fleet.boats } : undefined;
    if (fleet?.courses) this.chosen = at === this.chosen ? undefined : at;
    else if (!canJoin) this.chosen = undefined;
    this.placingRally = false;
    this.host.sound("tap");
    this.draw(view);
  }

  private chooseNext(): void {
    const { ready, view } = this;
    const next = ready[(ready.findIndex(({ at }) => at === this.chosen) + 1) % ready.length];
    if (!view || !next) return;
    this.chosen = undefined;
    this.choose(view, next.at);
    this.pond.cells.focus(next.at);
  }

  private draw(view: MeridianView): void {
    const { pond } = this;
    this.offers = this.offersIn(view);
    pond.remove("mark");
    for (const at of view.hexes.keys()) {
      const offer = this.offers.get(at);
      const fleet = view.fleets.find((each) => each.at === at);
      const cell = pond.cells.cell(at);
      cell.ariaLabel = [offer?.label, ...contentsOf(this.host, view, at), pond.placeName(at)]
        .filter(Boolean)
        .join(", ");
      cell.ariaPressed = fleet?.courses ? String(at === this.chosen) : null;
      cell.ariaDisabled = String(!offer && !(this.isOrdering && fleet?.seat === view.seat));
      if (offer) {
        const mark = pond.put(at, `mark ${offer.mark} on-${view.hexes[at]?.kind}`, offer.sign);
        mark.classList.toggle("exposed", !this.placingRally && view.enemy_reach.includes(at));
      }
      const piece = pond.fleets.get(at)?.element;
      piece?.classList.toggle("ready", Boolean(fleet?.courses));
      piece?.classList.toggle("spent", this.isOrdering && fleet?.seat === view.seat && !fleet.courses);
      piece?.classList.toggle("chosen", at === this.chosen);
    }
    for (const at of this.joining ? [this.joining.fleet, this.joining.to] : []) pond.put(at, "mark joins");
    if (this.chosen !== undefined) pond.cells.moveCursor(this.chosen);
    this.ask(this.promptFor(view));
    this.drawHeave(view);
    this.drawOther(view);
  }

  /** Setting the same words again would have a screen reader repeat them. */
  private ask(words: string): void {
    if (words !== this.prompt.textContent) this.prompt.textContent = words;
  }

  private offersIn(view: MeridianView): Map<number, Offer> {
    const { host, ownBattle: battle, chosenFleet: fleet } = this;
    const offers = new Map<number, Offer>();
    if (battle) {
      const from = this.pond.cells.centre(battle.at);
      for (const to of battle.retreats) {
        const { x, y } = this.pond.cells.centre(to);
        const sign = host.picture("retreat");
        sign.style.rotate = `${Math.atan2(y - from.y, x - from.x)}rad`;
        offers.set(to, { move: { type: "retreat", to }, label: host.word("do-retreat"), mark: "refuge", sign });
      }
    } else if (this.placingRally) {
      for (const at of view.rally_points) {
        offers.set(at, { move: { type: "rally", at }, label: host.word("do-rally"), mark: "step" });
      }
    } else if (fleet) {
      for (const course of fleet.courses ?? []) {
        const isFriend = view.fleets.some(({ at, seat }) => at === course.to && seat === view.seat);
        if (!isFriend) offers.set(course.to, this.courseOffer(fleet.at, course));
      }
    }
    return offers;
  }

  private courseOffer(fleet: number, { to, via, odds }: MeridianCourse): Offer {
    const { host } = this;
    const move: MeridianMove = { type: "sail", fleet, to };
    const gust = via == null ? undefined : host.picture("gust");
    if (odds == null) {
      return { move, label: host.word(gust ? "do-boost" : "do-sail"), mark: gust ? "far" : "step", sign: gust };
    }
    const sign = el("b", odds < 50 ? "odds poor" : "odds", gust, host.word("odds", { odds }));
    return { move, label: host.word(gust ? "do-boost-attack" : "do-attack", { odds }), mark: "attack", sign };
  }

  private promptFor(view: MeridianView): string {
    const { host, chosenFleet: fleet } = this;
    const name = this.rivalName;
    if (view.active === null) return host.word("prompt-over");
    if (host.isReplay && view.battle) return host.word("prompt-battle");
    if (host.isReplay) return host.word("prompt-wait", { name: host.seats[view.active]?.name ?? "" });
    if (this.ownBattle) return host.word(view.active === view.seat ? "prompt-attack" : "prompt-defend");
    if (!this.isOrdering) return host.word(view.battle ? "prompt-wait-battle" : "prompt-wait", { name });
    if (this.placingRally) return host.word("prompt-rally");
    if (this.joining) return host.word("prompt-join", { n: this.joining.boats });
    if (leadOf(view.seat, view.knot) + pullOf(view) >= view.notches) return host.word("prompt-take");
    if (fleet) return fleet.boost_in ? host.word("prompt-sail-slow", { n: fleet.boost_in }) : host.word("prompt-sail");
    return host.word(this.ready.length ? "prompt-choose" : "prompt-done");
  }

  private drawHeave(view: MeridianView): void {
    const { host, heave } = this;
    const n = pullOf(view);
    const buoys = el("span", `pull seat-${view.seat}`, ...Array.from({ length: n }, () => host.drawing("buoy")));
    fill(heave, el("span", "inked", host.word(n ? "heave" : "end-turn")), n > 0 && buoys, keyHint("E"));
    heave.ariaLabel = n ? host.word("heave-label", { n }) : host.word("end-turn");
    heave.disabled = !this.isOrdering;
  }

  private drawOther(view: MeridianView): void {
    const { host, other, joining, ownBattle: battle } = this;
    const offer = (className: string, key: string, press: () => void, ...face: Node[]) => {
      other.className = `other ${className}`;
      this.otherAction = { key, press };
      fill(other, ...face, keyHint(key.toUpperCase()));
    };
    const inked = (word: string) => el("span", "inked", host.word(word));
    other.disabled = !battle && !this.isOrdering;
    other.ariaLabel = battle ? host.word("fight-label", { odds: battle.odds }) : null;
    other.ariaPressed = battle || joining ? null : String(this.placingRally);
    if (battle) {
      const odds = el("b", battle.odds < 50 ? "odds poor" : "odds", host.word("odds", { odds: battle.odds }));
      offer("chunky sword", "f", () => this.send({ type: "fight" }), inked("fight"), odds);
    } else if (joining) {
      offer(
        "chunky green",
        "j",
        () => this.send({ type: "sail", fleet: joining.fleet, to: joining.to }),
        inked("join"),
      );
    } else {
      const toggle = () => {
        this.placingRally = !this.placingRally;
        this.draw(view);
      };
      offer("plain", "r", toggle, host.picture("rally"), el("span", "", host.word("rally")));
    }
  }
}

/** How many notches the player's heave would gain. */
export const pullOf = (view: MeridianView) => view.sides[view.seat]?.buoys.length ?? 0;
