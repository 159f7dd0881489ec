/** The Run Away button. It shows its price, and asks first where a slip would cost a duel or a run. */

import { contentHash, text } from "../core/content";
import { button, el, fill, find, icon } from "../core/dom";
import { onKey } from "../core/input";
import type { DuelView, FightView } from "../core/messages";
import { Memo } from "../core/screen";
import { coinCount } from "../hud/coins";
import { action, Panel } from "../overlays/panel";
import { playSound } from "../sound";

export class RunAwayButton {
  private readonly root = find("#retreat");
  private readonly question = new Panel();
  private readonly drawn = new Memo();
  private warning = "";
  private price = 0;

  /** `run` tells whether the command could be sent. */
  constructor(private readonly run: () => boolean) {
    onKey((key) => key === "r" && this.press());
  }

  show(fight?: FightView | null, duel?: DuelView): void {
    const isOver = !fight || Boolean(fight.ending || duel?.result);
    const warning = isOver ? "" : warningFor(fight, duel);
    if (warning !== this.warning) this.question.close();
    this.warning = warning;
    this.root.hidden = isOver || Boolean(duel?.picked);
    this.price = fight?.running_costs ?? 0;
    if (!this.drawn.changed(this.price, contentHash())) return;
    fill(
      this.root,
      button("plain run", () => this.press(), icon("boot"), text("fight.run"), this.priceTag()),
    );
  }

  hide(): void {
    this.root.hidden = true;
  }

  private priceTag(): HTMLElement | false {
    const ariaLabel = text("fight.run.costs", { coins: this.price });
    return this.price > 0 && Object.assign(coinCount(-this.price), { ariaLabel });
  }

  private press(): void {
    if (this.root.hidden) return;
    if (this.warning) this.askFirst();
    else this.run();
  }

  private askFirst(): void {
    playSound("page");
    this.question.show(
      "run-away",
      text("fight.run.sure"),
      el("p", "aside", this.warning),
      action("green main", text("fight.run.stay"), () => this.question.close()),
      action("sword", text("fight.run"), () => this.run() && this.question.close(), this.priceTag()),
    );
  }
}

function warningFor({ foe, running_ends_run }: FightView, duel?: DuelView): string {
  if (duel) return text(duel.kind === "rated" ? "fight.run.sure.rated" : "fight.run.sure.duel", { name: foe.name });
  return running_ends_run ? text("fight.run.sure.wilds") : "";
}
