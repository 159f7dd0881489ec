/** Performs a turn: the cards are turned over, the pawns walk, the slopes act, and promises are judged. */
import { el, fill } from "../../../core/dom";
import { animate, reducedMotion, wait } from "../../../core/motion";
import { faithOf, tellOutcome, tellVerdict, whatDid, whyMoved } from "./explaining";
import type { AmbitionOutcome, AmbitionTurn } from "./messages";
import { type AmbitionHost, face, signed, toneOf } from "./parts";
import type { Path } from "./path";

const MS = { flip: 260, stagger: 70, read: 650, walk: 700, slope: 220, kept: 450, broken: 1400, watched: 380 };

export class Reveal {
  readonly element = Object.assign(el("div", "reveal"), { hidden: true, ariaHidden: "true" });

  constructor(
    private readonly host: AmbitionHost,
    private readonly path: Path,
    private readonly prompt: HTMLElement,
  ) {}

  async showCards(turn: AmbitionTurn, signal: AbortSignal): Promise<void> {
    const { host } = this;
    const mine = this.ownPart(turn);
    const cards = turn.outcomes.map((outcome) => this.card(outcome));
    fill(this.element, ...cards);
    this.element.hidden = false;
    if (!mine) return;
    this.announce(turn, mine);
    this.prompt.textContent = whyMoved(host, turn, mine);
    host.sound("flip");
    await Promise.all(cards.map((card, index) => this.flip(card, index, signal)));
    this.react(turn.outcomes);
    if (cards.length > 1) await wait(MS.read, signal);
  }

  async movePawns(turn: AmbitionTurn, goal: number, signal: AbortSignal): Promise<void> {
    const { host } = this;
    const { outcomes } = turn;
    if (this.ownPart(turn)) {
      host.sound("step");
      await this.walk(outcomes, "start", "landed", MS.walk, signal);
      await this.walk(outcomes, "landed", "end", MS.slope, signal);
    } else {
      await this.walk(outcomes, "start", "end", MS.watched, signal);
    }
    const arrivals = outcomes.filter(({ end }) => end === goal);
    for (const { seat } of arrivals) host.seats[seat]?.react("cheer");
    if (arrivals.length) host.sound("home");
  }

  async judge(turn: AmbitionTurn, signal: AbortSignal): Promise<void> {
    const { host } = this;
    if (!turn.verdicts.length || !this.ownPart(turn)) return;
    turn.outcomes.forEach(({ seat }, index) => {
      const faith = faithOf(turn, seat);
      const card = this.element.children[index];
      if (faith) card?.append(el("span", `stamp ${faith}`, host.picture(faith), host.word(`stamp.${faith}`)));
    });
    const broken = turn.verdicts.find(({ kept }) => !kept);
    if (broken) this.prompt.textContent = tellVerdict(host, broken);
    host.sound(broken ? "broken" : "kept");
    await wait(broken ? MS.broken : MS.kept, signal);
  }

  hide(): void {
    this.element.hidden = true;
  }

  /** None once the player is home. They then have nothing to decide, so the rest is hurried. */
  private ownPart({ outcomes }: AmbitionTurn): AmbitionOutcome | undefined {
    return outcomes.find(({ seat }) => seat === this.host.seat);
  }

  private announce(turn: AmbitionTurn, mine: AmbitionOutcome): void {
    const { host } = this;
    const others = turn.outcomes.filter((outcome) => outcome !== mine).map((outcome) => tellOutcome(host, outcome));
    const verdicts = turn.verdicts.map((verdict) => tellVerdict(host, verdict));
    host.announce(
      [whyMoved(host, turn, mine), host.word("space", { space: mine.end }), ...others, ...verdicts].join(" "),
    );
  }

  private card(outcome: AmbitionOutcome): HTMLElement {
    const { host } = this;
    const { seat, play, steps, spoilt_by } = outcome;
    return el(
      "div",
      `table-card played ${play.way} ${spoilt_by.length ? "spoilt" : ""}`,
      face(host, seat),
      host.picture(play.card),
      el("span", "did", whatDid(host, outcome)),
      el("b", toneOf(steps), typeof play.target === "number" && face(host, play.target), signed(steps)),
    );
  }

  /** Turns a card face up, a moment after the one before it. */
  private flip(card: HTMLElement, index: number, signal: AbortSignal): Promise<void> {
    if (reducedMotion()) return wait(MS.flip, signal);
    const transform = ["translateY(-35%) rotate(-8deg) scale(0, 1.1)", "scale(1.08)", "none"];
    return animate(card, { transform }, { duration: MS.flip, delay: index * MS.stagger, fill: "backwards" }, signal);
  }

  private react(outcomes: AmbitionOutcome[]): void {
    const { host } = this;
    let sound: string | undefined;
    for (const { seat, play, spoilt_by } of outcomes) {
      const moved = play.target ?? seat;
      const news = spoilt_by.length ? "spoilt" : moved !== seat && play.card;
      if (!news) continue;
      host.seats[moved]?.react(news === "help" ? "hop" : news === "hurt" ? "flinch" : "shake");
      if (moved === host.seat || !sound) sound = news;
    }
    if (sound) host.sound(sound);
  }

  private async walk(
    outcomes: AmbitionOutcome[],
    from: "start" | "landed",
    to: "landed" | "end",
    duration: number,
    signal: AbortSignal,
  ): Promise<void> {
    const walks = outcomes.map((each) => this.path.walk(each.seat, each[from], each[to], duration, signal));
    await Promise.all([...walks, reducedMotion() && wait(duration, signal)]);
  }
}
