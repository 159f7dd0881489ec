/** The dialog that offers a duel, over whatever the player was doing. */

import { text } from "../core/content";
import { el } from "../core/dom";
import { onPress } from "../core/input";
import type { OfferView } from "../core/messages";
import { Memo } from "../core/screen";
import { action, Panel } from "../overlays/panel";
import { playSound } from "../sound";
import { Countdown } from "./countdown";
import { rivalCard } from "./rival";
import type { SendDuelCommand } from "./send";

/** The buttons work once nothing has been pressed for this long, so that tapping through a scene cannot answer. */
const QUIET_MS = 800;

export class OfferDialog {
  private readonly panel = new Panel(() => this.answers.disabled || this.reply(false));
  private readonly answers = el("fieldset", "answers");
  private readonly countdown = new Countdown();
  private readonly drawn = new Memo();
  private offer?: OfferView | null;
  private enableTimer?: number;

  constructor(private readonly send: SendDuelCommand) {
    onPress(() => this.offer && this.answers.disabled && this.disableBriefly());
    new MutationObserver((changes) => this.stayOnTop(changes)).observe(document.body, {
      subtree: true,
      attributeFilter: ["open"],
    });
  }

  show(offer: OfferView | null | undefined, receivedAt: number): void {
    const fresh = offer?.id !== this.offer?.id;
    this.offer = offer;
    if (offer) this.countdown.run(receivedAt + offer.ms, offer.full_ms, !offer.accepted);
    else this.countdown.stop();
    if (!this.drawn.changed(offer?.id, offer?.accepted)) return;
    if (offer) this.draw(offer, fresh);
    else this.panel.close();
  }

  private draw(offer: OfferView, fresh: boolean): void {
    if (fresh) {
      playSound("challenge");
      this.disableBriefly();
    }
    this.answers.replaceChildren(
      action("sword", text("duel.decline"), () => this.reply(false)),
      action("green", text("duel.accept"), () => this.reply(true)),
    );
    const waiting = Object.assign(el("p", "aside", text("duel.waiting", { name: offer.rival.name })), {
      role: "status",
    });
    const card = rivalCard(offer.rival, offer.kind);
    card.prepend(this.countdown.element);
    this.panel.show("offer", text("duel.offer"), card, offer.accepted ? waiting : this.answers);
  }

  private disableBriefly(): void {
    this.answers.disabled = true;
    clearTimeout(this.enableTimer);
    this.enableTimer = setTimeout(() => {
      this.answers.disabled = false;
    }, QUIET_MS);
  }

  private reply(accept: boolean): void {
    if (!this.offer || this.offer.accepted) return;
    playSound("tap");
    this.send({ type: "reply", offer: this.offer.id, accept });
  }

  /** Reopens the dialog above a newer one, such as that of a shop at the end of a walk. */
  private stayOnTop(changes: MutationRecord[]): void {
    const { dialog } = this.panel;
    const covers = ({ target }: MutationRecord) => target !== dialog && (target as Element).matches("dialog[open]");
    if (!dialog.open || !changes.some(covers)) return;
    dialog.close();
    dialog.showModal();
    dialog.querySelector<HTMLElement>(".sheet")?.focus();
  }
}
