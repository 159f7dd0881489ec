/** The dialog that a friend's challenge link opens. */

import { text } from "../core/content";
import { el } from "../core/dom";
import type { DuelStatus } from "../core/messages";
import { Memo } from "../core/screen";
import { action, Panel } from "../overlays/panel";
import { rivalCard } from "./rival";
import type { SendDuelCommand } from "./send";

export class InvitationDialog {
  private readonly panel = new Panel(() => this.leave());
  private readonly awaited = new Memo();
  private code = new URLSearchParams(location.search).get("duel");
  private waiting = false;

  constructor(private readonly send: SendDuelCommand) {}

  show({ awaiting, offer, duel }: DuelStatus): void {
    if (this.code && !offer && !duel) this.peek(this.code);
    const friend = offer || duel ? undefined : awaiting;
    if (!this.awaited.changed(friend ?? null)) return;
    if (this.waiting) this.panel.close();
    this.waiting = Boolean(friend);
    if (!friend) return;
    this.panel.show(
      "invitation",
      text("duel.invitation"),
      rivalCard(friend, "challenge"),
      el("p", "aside", text("duel.awaiting", { name: friend.name })),
      action("sword", text("duel.stop-waiting"), () => this.leave()),
    );
  }

  private async peek(code: string): Promise<void> {
    this.code = null;
    const friend = (await this.send({ type: "peek", code }))?.invitation;
    if (!friend) return this.leave();
    const join = async () => {
      if (!(await this.send({ type: "join", code }))) return;
      forgetLink();
      if (!this.waiting) this.panel.close();
    };
    this.panel.show(
      "invitation",
      text("duel.invitation"),
      rivalCard(friend, "challenge"),
      el("p", "aside", text("duel.invitation.about")),
      el(
        "div",
        "answers",
        action("sword", text("duel.decline"), () => this.leave()),
        action("green main", text("duel.accept"), join),
      ),
    );
  }

  /** Closes the dialog. A wait outlasts the connection, so the server must cancel it first. */
  private leave(): void {
    forgetLink();
    if (this.waiting) this.send({ type: "cancel" });
    else this.panel.close();
  }
}

/** Takes the challenge out of the address, so that a reload does not ask again. */
function forgetLink(): void {
  const address = new URL(location.href);
  address.searchParams.delete("duel");
  history.replaceState(null, "", address);
}
