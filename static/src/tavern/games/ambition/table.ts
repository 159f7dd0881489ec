/** Ambition's table: the path, last turn's report, the talk and the hand. */
import { el } from "../../../core/dom";
import type { OpenTable, Table } from "../../host";
import { Chooser } from "./chooser";
import { whyMoved } from "./explaining";
import { Hand } from "./hand";
import type {
  AmbitionAnswered,
  AmbitionEvent,
  AmbitionMove,
  AmbitionSaid,
  AmbitionTurn,
  AmbitionView,
} from "./messages";
import { type AmbitionHost, namesOf } from "./parts";
import { Path } from "./path";
import { reckoning } from "./reckoning";
import { Report } from "./report";
import { Reveal } from "./reveal";
import { phraseWords, Talk } from "./talk";

function viewAfter(view: AmbitionView, turn: AmbitionTurn): AmbitionView {
  const racers = view.racers.map((racer, seat) => {
    const space = turn.outcomes.find((outcome) => outcome.seat === seat)?.end ?? racer.space;
    return { ...racer, space, home_on: racer.home_on ?? (space === view.goal ? turn.turn : null) };
  });
  return { ...view, racers, turn: turn.turn, last: turn };
}

class AmbitionTable implements Table<AmbitionView, AmbitionEvent> {
  private readonly prompt = el("p", "table-prompt");
  private readonly chooser: Chooser;
  private readonly path: Path;
  private readonly report: Report;
  private readonly talk: Talk;
  private readonly hand: Hand;
  private readonly reveal: Reveal;
  private view?: AmbitionView;

  constructor(private readonly host: AmbitionHost) {
    this.chooser = new Chooser(host);
    this.path = new Path(host);
    this.report = new Report(host);
    this.talk = new Talk(host, this.chooser);
    this.hand = new Hand(host, this.chooser);
    this.reveal = new Reveal(host, this.path, this.prompt);
    const controls = [this.talk, this.hand, this.reveal, this.chooser].map(({ element }) => element);
    const scenery = el("div", "path-frame", this.path.element);
    host.board.append(el("div", "layout", scenery, this.report.element, this.prompt, ...controls));
    host.onKey((key) => {
      if (!this.reveal.element.hidden) return;
      for (const part of this.chooser.isOpen ? [this.chooser] : [this.hand, this.talk]) part.pressKey(key);
    });
  }

  show(view: AmbitionView): void {
    if (view.turn !== this.view?.turn || view.over) this.chooser.close();
    this.view = view;
    this.reveal.hide();
    for (const part of [this.path, this.report, this.talk, this.hand]) part.show(view);
    this.prompt.textContent = this.promptFor(view);
    this.showSpaces(view);
    this.teach(view);
  }

  perform(event: AmbitionEvent, signal: AbortSignal): Promise<void> | void {
    switch (event.type) {
      case "said":
        return this.said(event);
      case "answered":
        return this.answered(event);
      case "turn":
        return this.playTurn(event, signal);
      default:
        event satisfies never;
    }
  }

  summary(view: AmbitionView): Node {
    return reckoning(this.host, view);
  }

  private said(event: AmbitionSaid): void {
    const words = phraseWords(this.host, event);
    const name = namesOf(this.host, event.to);
    this.speak(event.seat, name ? this.host.word("say.to", { name, words }) : words);
  }

  private answered({ offer, reply }: AmbitionAnswered): void {
    const { host } = this;
    this.speak(offer.to, host.word(`reply.${reply}`));
    host.seats[offer.to]?.react(reply === "yes" ? "nod" : "shake");
    if (reply === "yes" && [offer.by, offer.to].includes(host.seat)) host.sound("deal");
  }

  /** A regular has lines of their own, which the shell speaks. */
  private speak(seat: number, words: string): void {
    const speaker = this.host.seats[seat];
    if (!speaker?.regular) speaker?.say(words);
  }

  /** Keeps the table up to date by itself, since several turns can pass before the next view. */
  private async playTurn(turn: AmbitionTurn, signal: AbortSignal): Promise<void> {
    if (!this.view) return;
    const view = viewAfter(this.view, turn);
    this.view = view;
    this.chooser.close();
    await this.reveal.showCards(turn, signal);
    this.report.show(view);
    await this.reveal.movePawns(turn, view.goal, signal);
    this.path.show(view);
    this.showSpaces(view);
    await this.reveal.judge(turn, signal);
    if (view.racers[view.seat]?.home_on) this.prompt.textContent = this.promptFor(view);
  }

  private promptFor({ over, racers, seat, choice, last }: AmbitionView): string {
    const { host } = this;
    if (over) return host.word("prompt.over");
    const mine = last?.outcomes.find((outcome) => outcome.seat === seat);
    const why = last && mine && whyMoved(host, last, mine);
    if (host.isReplay) return why ?? "";
    if (racers[seat]?.home_on) return host.word("prompt.home");
    if (choice) return host.word("prompt.wait");
    if (racers.filter(({ home_on }) => !home_on).length === 1) return host.word("prompt.alone");
    return why ?? host.word("prompt.play");
  }

  private showSpaces({ racers }: AmbitionView): void {
    const { host } = this;
    racers.forEach(({ space }, seat) => {
      host.seats[seat]?.setBadge(String(space), host.word("space", { space }));
    });
  }

  private teach(view: AmbitionView): void {
    const { host, hand, report, talk } = this;
    const space = view.racers[view.seat]?.space ?? 0;
    if (!view.options.length) return;
    const lessons: [string, Element, boolean | undefined][] = [
      ["play", hand.element, view.turn === 1],
      ["offer", talk.offer, !talk.offer.hidden],
      ["report", report.element, view.turn === 2],
      ["promise", hand.element, view.options.some(({ keeps, breaks }) => keeps || breaks)],
      ["talk", talk.button, view.turn > 2 && view.hand.includes("help") && !talk.button.hidden],
      ["spoilt", report.element, view.turn > 2 && view.last?.outcomes.some(({ spoilt_by }) => spoilt_by.length)],
      ["hill", this.path.element, view.slopes.some(({ first, steps }) => steps < 0 && space >= first)],
    ];
    for (const [lesson, element, isDue] of lessons) if (isDue) host.teach(lesson, element);
  }
}

export const open: OpenTable<AmbitionView, AmbitionMove, AmbitionEvent> = (host) => new AmbitionTable(host);
