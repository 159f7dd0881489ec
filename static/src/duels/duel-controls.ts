/** What a duel adds round the fight screen: the clock, the emotes and the result. */

import { text } from "../core/content";
import { announce, button, el, fill, find, icon } from "../core/dom";
import type { DuelView } from "../core/messages";
import { Memo } from "../core/screen";
import { playSound } from "../sound";
import { Countdown } from "./countdown";
import { ResultDialog } from "./result";
import type { SendDuelCommand } from "./send";

export class DuelControls {
  private readonly countdown = new Countdown();
  private readonly stakes = el("small", "chip");
  private readonly clock = el("div", "clock", this.countdown.element, this.stakes);
  private readonly waiting = el("p", "omen waiting");
  private readonly emotes = Object.assign(el("div", "emotes"), { hidden: true });
  private readonly opener = button(
    "plain menu emote",
    () => this.setEmotesOpen(Boolean(this.emotes.hidden)),
    icon("face-happy"),
  );
  private readonly root = el("div", "ringside", this.clock, this.waiting, this.opener, this.emotes);
  private readonly result: ResultDialog;
  private readonly foePicked = new Memo();
  private suspendedDialogs: HTMLDialogElement[] = [];
  private id?: string;

  constructor(private readonly send: SendDuelCommand) {
    this.result = new ResultDialog(send);
    this.opener.ariaLabel = text("duel.emote");
  }

  prepare(duel: DuelView | undefined, performing: boolean): void {
    if (duel?.id !== this.id) {
      this.result.close();
      if (duel) this.enter(duel);
      else this.leave();
      this.id = duel?.id;
    }
    if (performing || !duel) this.pause();
  }

  show(duel: DuelView, receivedAt: number): void {
    const { picked, foe_picked, result, view } = duel;
    const name = view.fight?.foe.name ?? "";
    if (result) {
      this.pause();
      this.root.remove();
      document.querySelector<HTMLDialogElement>('dialog[data-kind="menu"]')?.close();
      this.result.show(duel, result);
      return;
    }
    this.clock.hidden = false;
    this.countdown.run(receivedAt + duel.ms, duel.full_ms, !picked);
    this.waiting.hidden = !picked;
    if (picked) fill(this.waiting, icon(picked, text(picked)), text("duel.waiting", { name }));
    if (this.foePicked.changed(foe_picked, duel.version) && foe_picked) {
      playSound("tell");
      announce(text("says", { name, words: text("duel.picked") }));
    }
  }

  /** Shows the controls. Open dialogs are closed as they stand, and come back after the duel. */
  private enter({ id, kind, emotes }: DuelView): void {
    const open = [...document.querySelectorAll<HTMLDialogElement>("dialog[open]")];
    for (const dialog of open) dialog.close();
    // A link has done its job by now.
    if (!this.id) this.suspendedDialogs = open.filter(({ dataset }) => dataset.kind !== "link");
    const say = (index: number) => {
      this.setEmotesOpen(false);
      this.send({ type: "emote", duel: id, index });
    };
    fill(this.emotes, ...emotes.map((words, index) => button("plain", () => say(index), words)));
    this.setEmotesOpen(false);
    this.stakes.textContent = text(`duel.stakes.${kind}`);
    document.body.classList.add("duelling");
    find("#combat").append(this.root);
  }

  private leave(): void {
    document.body.classList.remove("duelling");
    delete document.body.dataset.duel;
    this.root.remove();
    for (const dialog of this.suspendedDialogs) if (dialog.hasChildNodes() && !dialog.open) dialog.showModal();
  }

  private pause(): void {
    this.countdown.stop();
    this.setEmotesOpen(false);
    this.clock.hidden = this.waiting.hidden = true;
  }

  private setEmotesOpen(open: boolean): void {
    this.emotes.hidden = !open;
    this.opener.ariaExpanded = String(open);
  }
}
