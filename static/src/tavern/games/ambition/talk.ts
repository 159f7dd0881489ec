/** Making and answering offers. */
import { button, el, keyHint } from "../../../core/dom";
import type { Chooser } from "./chooser";
import type { AmbitionAnswer, AmbitionOffer, AmbitionOpening, AmbitionSaid, AmbitionView } from "./messages";
import { type AmbitionHost, face, namesOf, redraw } from "./parts";
import { promiseChips } from "./promises";

type Phrase = AmbitionOpening["phrase"];

const PICTURES: Record<Phrase, string> = {
  share: "quandary",
  claim: "me",
  swap: "help",
  plea: "good",
  truce: "truce",
  plot: "hurt",
  sorry: "sorry",
  praise: "praise",
  warn: "warn",
};
const REFUSALS = ["no", "no-card", "no-trust", "no-need"] as const;

export const phraseWords = (host: AmbitionHost, { phrase, victim }: Pick<AmbitionSaid, "phrase" | "victim">) =>
  host.word(`say.${phrase}`, { victim: namesOf(host, victim) });

export class Talk {
  readonly element = el("div", "bargaining");
  readonly promises = el("ul", "promises");
  readonly offer = el("div", "offer table-paper");
  readonly button: HTMLButtonElement;
  private view?: AmbitionView;
  private answers: Record<string, HTMLButtonElement> = {};

  constructor(
    private readonly host: AmbitionHost,
    private readonly chooser: Chooser,
  ) {
    const label = el("span", "inked", host.word("talk"));
    this.button = button("chunky gold speak", () => this.choosePhrase(), label, keyHint("S"));
    Object.assign(this.promises, { ariaLabel: host.word("promises"), tabIndex: 0 });
    this.offer.role = "group";
    this.element.append(this.offer, this.promises, this.button);
  }

  show(view: AmbitionView): void {
    const { host } = this;
    const hadFocus = this.element.contains(document.activeElement);
    const offer = view.offers.find(({ to }) => to === view.seat);
    this.view = view;
    this.offer.hidden = !offer;
    this.promises.hidden = this.button.hidden = Boolean(offer);
    this.button.disabled = !view.openings.length;
    redraw(host, this.promises, [view.turn, view.promises], () => promiseChips(host, view));
    redraw(host, this.offer, [offer, view.hand], () => (offer ? this.offerParts(offer, view) : []));
    if (!offer) this.answers = {};
    if (hadFocus && !document.activeElement?.matches(".bargaining :not([hidden], :disabled)")) {
      (this.answers.y ?? (this.button.disabled ? this.promises : this.button)).focus();
    }
  }

  pressKey(key: string): void {
    (key === "s" ? this.button : this.answers[key])?.click();
  }

  private offerParts(offer: AmbitionOffer, view: AmbitionView): Node[] {
    const { host } = this;
    const send = (reply: AmbitionAnswer["reply"]) =>
      host.send({ type: "answer", to: offer.by, offer: offer.kind, reply });
    const refuse = () => {
      const refusals = REFUSALS.map((reply) => ({ label: host.word(`reply.${reply}`), choose: () => send(reply) }));
      this.chooser.ask(host.word("ask.refusal"), "phrases", refusals);
    };
    const words = phraseWords(host, { phrase: offer.kind, victim: offer.victim });
    const terms = this.terms(offer.kind, offer.turns, offer.kind === "plea" ? "swap" : offer.kind, view);
    this.offer.ariaLabel = host.word("say.from", { name: namesOf(host, offer.by), words });
    const y = button("chunky green", () => send("yes"), el("span", "inked", host.word("accept")), keyHint("Y"));
    const n = button("plain", refuse, host.word("refuse"), keyHint("N"));
    this.answers = { y, n };
    return [face(host, offer.by), el("p", "wording", words, el("small", "", terms)), el("div", "replies", y, n)];
  }

  /** What a phrase commits its players to, with a warning if the player's side needs a card that they lack. */
  private terms(phrase: Phrase, turns: number, side: Phrase, { hand }: AmbitionView): Node {
    const { host } = this;
    const needed = side === "swap" ? "help" : side === "plot" ? "hurt" : undefined;
    const lack = needed && !hand.includes(needed) && host.word("lacks", { card: host.word(`card.${needed}`) });
    return el("span", "", host.word(`means.${phrase}`, { turns }), lack && el("em", "", ` ${lack}`));
  }

  private choosePhrase(): void {
    const { host, view } = this;
    if (!view) return;
    const phrases = view.openings.map((opening) => ({
      picture: host.picture(PICTURES[opening.phrase]),
      label: phraseWords(host, opening),
      detail: this.terms(opening.phrase, opening.turns ?? 0, opening.phrase, view),
      choose: () => this.chooseHearer(opening, view),
    }));
    this.chooser.ask(host.word("ask.phrase"), "phrases", phrases);
  }

  private chooseHearer(opening: AmbitionOpening, { racers }: AmbitionView): void {
    const { host, chooser } = this;
    const say = (to?: number) => host.send({ type: "say", phrase: opening.phrase, to });
    const people = opening.to.map((seat) => {
      const { kept = 0, broken = 0 } = racers[seat]?.record ?? {};
      return chooser.person(seat, host.word("record", { kept, broken }), () => say(seat));
    });
    if (opening.to_all) say();
    else chooser.ask(host.word("ask.hearer", { words: phraseWords(host, opening) }), "people", people);
  }
}
