/** Performs a turn: the cards are turned over, the pawns walk, the slopes act, and promises are judged. */
import { el, fill } from "../../../core/dom";
import { animate, reducedMotion, wait } from "../../../core/motion";
import { faithOf, tellOutcome, tellVerdict, whatDid, whyMoved } from "./explaining";
import type { AmbitionOutcome, AmbitionTurn, AmbitionView } from "./messages";
import { type AmbitionHost, face, signed, toneOf } from "./parts";
import type { Path } from "./path";

const MS = { flip: 260, stagger: 70, read: 650, walk: 700, slope: 220, kept: 450, broken: 1100, watched: 380 };

export class Reveal {
  readonly element = Object.assign(el("div", "reveal"), { hidden: true, ariaHidden: "true" });

  constructor(
    private readonly host: AmbitionHost,
    private readonly path: Path,
    private readonly prompt: HTMLElement,
  ) {}

  async perform(turn: AmbitionTurn, view: AmbitionView, signal: AbortSignal): Promise<void> {
    const { host } = this;
    const { outcomes } = turn;
    const mine = outcomes.find(({ seat }) => seat === host.seat);
    const cards = outcomes.map((outcome) => this.card(outcome));
    fill(this.element, ...cards);
    this.element.hidden = false;
    if (mine) {
      this.announce(turn, mine);
      this.prompt.textContent = whyMoved(host, turn, mine);
      host.sound("flip");
      await Promise.all(cards.map((card, index) => this.flip(card, index, signal)));
      this.react(outcomes);
      await wait(MS.read, signal);
      host.sound("step");
      await this.walk(outcomes, "start", "landed", MS.walk, signal);
      await this.walk(outcomes, "landed", "end", MS.slope, signal);
    } else {
      // A player who is home has nothing to decide, and should not wait long for the rest.
      await this.walk(outcomes, "start", "end", MS.watched, signal);
    }
    this.arrive(outcomes, view);
    if (mine) await this.judge(turn, cards, signal);
  }

  hide(): void {
    this.element.hidden = true;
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
      `played ${play.way} ${spoilt_by.length ? "spoilt" : ""}`,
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

  private arrive(outcomes: AmbitionOutcome[], { goal }: AmbitionView): void {
    const arrivals = outcomes.filter(({ end }) => end === goal);
    for (const { seat } of arrivals) this.host.seats[seat]?.react("cheer");
    if (arrivals.length) this.host.sound("home");
  }

  private async judge(turn: AmbitionTurn, cards: HTMLElement[], signal: AbortSignal): Promise<void> {
    const { host } = this;
    if (!turn.verdicts.length) return;
    turn.outcomes.forEach(({ seat }, index) => {
      const faith = faithOf(turn, seat);
      if (faith) cards[index]?.append(el("span", `stamp ${faith}`, host.picture(faith), host.word(`stamp.${faith}`)));
    });
    const broken = turn.verdicts.find(({ kept }) => !kept);
    if (broken) this.prompt.textContent = tellVerdict(host, broken);
    host.sound(broken ? "broken" : "kept");
    await wait(broken ? MS.broken : MS.kept, signal);
  }
}
