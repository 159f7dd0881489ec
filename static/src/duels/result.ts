/** How a duel ended, and what it paid. */

import { type TextKey, text } from "../core/content";
import { el, gearIcon, icon } from "../core/dom";
import type { DuelResult, DuelView } from "../core/messages";
import { Memo } from "../core/screen";
import { tally } from "../overlays/overlays";
import { action, Panel } from "../overlays/panel";
import { playSound } from "../sound";
import { pageLink } from "./lobby";
import type { SendDuelCommand } from "./send";

const OUTCOME_STYLES = {
  won: { kind: "victory", art: "trophy", sound: "victory" },
  lost: { kind: "defeat", art: "heart-cracked", sound: "defeat" },
  void: { kind: "defeat", art: "flag", sound: "draw" },
};

export class ResultDialog {
  private readonly panel = new Panel(() => this.dismiss());
  private readonly drawn = new Memo();

  constructor(private readonly send: SendDuelCommand) {}

  show({ id, kind, view }: DuelView, result: DuelResult): void {
    if (!this.drawn.changed(id, result)) return;
    const { outcome, cause, coins = 0, rating, change = 0, items = [], replay } = result;
    const style = OUTCOME_STYLES[outcome];
    const prizes = items.map(({ slot, art, name }) =>
      el("li", "", el("div", `well ${slot}`, gearIcon(art, slot)), name),
    );
    const body = el(
      "div",
      "spoils scrolls",
      el("p", "aside", text(`duel.${outcome}.${cause}` as TextKey, { name: view.fight?.foe.name ?? "" })),
      coins > 0 && tally("coin", text("victory.coins"), coins),
      rating != null && tally("trophy", text("duel.rating.now", { rating }), Math.abs(change), change < 0 ? "-" : "+"),
      kind !== "rated" && el("small", "aside", text(`duel.kind.${kind}`)),
      prizes.length > 0 && el("p", "aside", text("duel.prizes")),
      prizes.length > 0 && el("ul", "unlocks", ...prizes),
    );
    const onward = action("gold main", text("continue"), () => this.dismiss());
    playSound(style.sound);
    this.panel.show(
      style.kind,
      text(`duel.${outcome}`),
      !prizes.length && el("div", "crest", icon(style.art)),
      body,
      el("div", "ways-on", onward, replay && pageLink(replay, "play", "duel.replay")),
    );
  }

  close(): void {
    this.drawn.forget();
    this.panel.close();
  }

  private dismiss(): void {
    playSound("tap");
    this.send({ type: "dismiss" });
  }
}
