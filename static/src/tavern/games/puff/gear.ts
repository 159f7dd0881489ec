/** The screen on which a side picks its armour and weapons. */

import { button, el, fill } from "../../../core/dom";
import { Memo } from "../../../core/screen";
import type { PuffEquip, PuffGear, PuffKind, PuffView } from "./messages";
import { doll, outfitOf, type PuffHost, spokenText, stat } from "./parts";

export class GearScreen {
  readonly element = el("div", "outfitting");
  private readonly chosen: Record<string, PuffGear> = {};
  private readonly prompt = el("p", "table-prompt");
  private readonly rows = el("div", "outfits");
  private readonly waiting = el("div", "waiting");
  private readonly ready: HTMLButtonElement;
  /** Dresses each kind's row. */
  private readonly wear = new Map<string, (gear: PuffGear) => void>();
  private readonly stored = new Memo();
  /** A move that was made while the last was on its way. */
  private unsent?: PuffEquip;

  constructor(
    private readonly host: PuffHost,
    view: PuffView,
  ) {
    const send = () => this.send({ type: "equip", gear: { ...this.chosen } });
    this.ready = button("chunky gold ready", send, el("span", "inked", host.word("gear-ready")));
    fill(this.rows, ...view.kinds.filter(({ side }) => side === view.side).map((kind) => this.row(kind)));
    const rivals = view.kinds.filter(({ side }) => side !== view.side);
    fill(this.waiting, ...rivals.map(({ id, usual_gear }) => doll(host, id, usual_gear)));
    fill(this.element, this.prompt, this.rows, this.waiting, this.ready);
  }

  show(view: PuffView): void {
    const { host } = this;
    const name = host.seats[1 - host.seat]?.name ?? "";
    const words = host.word(view.to_move ? "gear-prompt" : "gear-wait", { name });
    fill(this.prompt, !(view.to_move && host.isReplay) && words);
    if (this.stored.changed(view.gear) && !this.unsent) {
      for (const [kind, gear] of Object.entries(view.gear)) this.wear.get(kind)?.(gear);
    }
    this.rows.hidden = this.ready.hidden = !view.to_move;
    this.waiting.hidden = view.to_move;
    if (view.to_move) host.teach("gear", this.rows.querySelector(".choices") ?? undefined);
    if (view.to_move && this.unsent) this.send(this.unsent);
  }

  private send(move: PuffEquip): void {
    this.unsent = this.host.send(move) ? undefined : move;
  }

  private row(kind: PuffKind): HTMLElement {
    const { host } = this;
    const figure = el("div", "model");
    const stats = el("p", "numbers");
    const worn = el("p", "worn");
    const buttons: Array<[slot: keyof PuffGear, id: string, element: HTMLElement]> = [];

    const wear = (gear: PuffGear) => {
      const outfit = outfitOf(kind, gear);
      if (!outfit) return;
      this.chosen[kind.id] = gear;
      fill(figure, doll(host, kind.id, gear));
      const numbers = [
        stat(host, "puff", String(outfit.stamina)),
        stat(host, "protection", String(outfit.protection)),
        stat(host, "damage", String(outfit.damage)),
      ];
      fill(stats, ...numbers);
      const [armour, weapon] = [host.word(`gear-${gear.armour}`), host.word(`gear-${gear.weapon}`)];
      fill(worn, host.word("gear-pair", { armour, weapon }));
      for (const [slot, id, element] of buttons) element.setAttribute("aria-pressed", String(gear[slot] === id));
    };

    const choices = (["armour", "weapon"] as const).map((slot) => {
      const group = el("div", "gear-slot");
      for (const id of new Set(kind.outfits.map(({ gear }) => gear[slot]))) {
        const choose = () => {
          const gear = this.chosen[kind.id];
          if (gear) wear({ ...gear, [slot]: id });
          // The server must know, in case time runs out.
          this.send({ type: "equip", gear: { ...this.chosen }, ready: false });
          host.sound("equip");
          host.announce(spokenText(stats));
        };
        const element = button("table-card", choose, host.picture(`gear-${id}`, host.word(`gear-${id}`)));
        element.dataset.gear = id;
        buttons.push([slot, id, group.appendChild(element)]);
      }
      return group;
    });

    wear(kind.usual_gear);
    this.wear.set(kind.id, wear);
    const name = host.word(`figure-${kind.id}`);
    const about = el(
      "div",
      "particulars",
      el("h2", "", name),
      el("p", "trait", host.word(`trait-${kind.id}`)),
      stats,
      worn,
    );
    const row = el("section", "outfit table-paper", figure, about, el("div", "choices", ...choices));
    row.setAttribute("aria-label", name);
    return row;
  }
}
