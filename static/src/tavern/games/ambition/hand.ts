/** The player's cards. Each is two buttons: its top for the Greater Good, and its bottom All For Me. */
import { button, el, keyHint } from "../../../core/dom";
import type { Chooser } from "./chooser";
import type { AmbitionOption, AmbitionPlay, AmbitionView } from "./messages";
import { type AmbitionHost, face, namesOf, redraw, signed } from "./parts";

type Card = AmbitionPlay["card"];
type Way = AmbitionPlay["way"];

export class Hand {
  readonly element = el("div", "hand");
  private readonly halves = new Map<string, HTMLButtonElement>();
  private cards: Card[] = [];
  private turn = 0;
  /** Which of two like cards was pressed. The rules do not tell them apart. */
  private pressed?: number;

  constructor(
    private readonly host: AmbitionHost,
    private readonly chooser: Chooser,
  ) {
    Object.assign(this.element, { role: "group", ariaLabel: host.word("hand") });
  }

  show(view: AmbitionView): void {
    const drawn = view.turn === this.turn ? undefined : this.takeUp(view);
    const { choice, options } = view;
    const chosen =
      choice && (this.cards[this.pressed ?? -1] === choice.card ? this.pressed : this.cards.indexOf(choice.card));
    const focused = [...this.halves].find(([, half]) => half === document.activeElement)?.[0];
    redraw(this.host, this.element, [view.turn, options, choice, chosen], () => {
      this.halves.clear();
      return (view.hand.length ? this.cards : []).map((card, slot) => {
        const title = el("span", "", this.host.word(`card.${card}`));
        const middle = Object.assign(el("div", "middle", this.host.picture(card), title), { ariaHidden: "true" });
        const half = (way: Way) => this.half(view, slot, card, way, slot === chosen && choice?.way === way);
        const state = slot === chosen ? "chosen" : slot === drawn ? "drawn" : "";
        return el("div", `table-card playing-card ${card} ${state}`, half("good"), middle, half("me"));
      });
    });
    if (focused) this.halves.get(focused)?.focus();
  }

  pressKey(key: string): void {
    this.halves.get(key)?.click();
  }

  /** Leaves the cards that were kept where they lay, and gives the place of the new one. */
  private takeUp({ hand, turn }: AmbitionView): number | undefined {
    const fresh = [...hand];
    const kept = (this.cards.length ? this.cards : hand).map((card, slot) => {
      const at = slot === this.pressed ? -1 : fresh.indexOf(card);
      return at < 0 ? undefined : fresh.splice(at, 1)[0];
    });
    const drawn = this.pressed;
    this.cards = kept.flatMap((card) => card ?? fresh.splice(0, 1));
    this.turn = turn;
    this.pressed = undefined;
    return drawn;
  }

  private half(view: AmbitionView, slot: number, card: Card, way: Way, chosen: boolean): HTMLElement {
    const { host } = this;
    const options = view.options.filter(({ play }) => play.card === card && play.way === way);
    const key = String(slot + 1 + (way === "me" ? this.cards.length : 0));
    const faith = faithAtStake(options);
    const target = chosen ? view.choice?.target : undefined;
    const [effect, detail] = this.effectOf(options[0], target);
    const half = button(
      `half ${way}`,
      () => this.press(view, slot, options),
      // The way is left off the card when room is short, but is always a part of its name.
      el("span", "unseen", `${host.word(`card.${card}`)}, ${host.word(`way.${way}`)},`),
      Object.assign(el("small", "way", host.picture(way), host.word(`way.${way}`)), { ariaHidden: "true" }),
      el("b", "", effect, typeof target === "number" && face(host, target)),
      el("small", "detail", detail),
      faith && el("span", `faith ${faith}`, host.picture(faith), el("span", "", host.word(`stake.${faith}`))),
      keyHint(key),
    );
    half.ariaPressed = String(chosen);
    this.halves.set(key, half);
    return half;
  }

  private effectOf(option: AmbitionOption | undefined, chosenTarget?: number | null): [string, string] {
    const { host } = this;
    if (!option?.steps) return [host.word("does.nothing"), ""];
    const { play, steps, spoilt_steps } = option;
    const effect = host.word(`does.${play.card}.${play.way}`, { steps: signed(steps) });
    if (typeof spoilt_steps === "number") return [effect, host.word("does.spoilt", { steps: signed(spoilt_steps) })];
    return [
      effect,
      namesOf(host, chosenTarget) || host.word(typeof play.target === "number" ? "does.other" : "does.self"),
    ];
  }

  private press(view: AmbitionView, slot: number, options: AmbitionOption[]): void {
    const { host, chooser } = this;
    const play = (option: AmbitionOption) => {
      if (host.send(option.play)) this.pressed = slot;
    };
    const people = options.map((option) => {
      const seat = option.play.target ?? host.seat;
      const faith = faithAtStake([option]);
      const detail = faith
        ? el("span", `faith ${faith}`, host.picture(faith), host.word(`stake.${faith}`))
        : host.word("space", { space: view.racers[seat]?.space ?? 0 });
      return chooser.person(seat, detail, () => play(option));
    });
    const [first, second] = options;
    if (second) chooser.ask(host.word(`ask.${second.play.card}`), "people", people);
    else if (first) play(first);
  }
}

/** Whether choosing among these plays can keep a promise, or must break one. */
function faithAtStake(options: AmbitionOption[]): "kept" | "broken" | undefined {
  if (options.every(({ breaks }) => breaks)) return "broken";
  if (options.some(({ keeps }) => keeps)) return "kept";
}
