/** The map's duel buttons: the toggle that searches for an opponent, sparring, and the lobby. */

import { text } from "../core/content";
import { button, el, fill, find, icon } from "../core/dom";
import { ignorePointersBriefly } from "../core/input";
import type { DuelStatus } from "../core/messages";
import { notices } from "../hud/notices";
import { playSound } from "../sound";
import { Lobby } from "./lobby";
import type { SendDuelCommand } from "./send";

export class SearchToggle {
  private readonly count = el("small", "chip");
  private readonly toggle = button("chunky tool", () => this.flip());
  private readonly spar = button("plain spar", () => this.send({ type: "spar" }));
  private readonly root = find("#map").appendChild(el("div", "duel-buttons"));
  private status: DuelStatus = {};
  private sparTimer?: number;

  constructor(private readonly send: SendDuelCommand) {
    const lobby = new Lobby(send);
    const lobbyButton = button("plain menu", () => lobby.open(this.status), icon("trophy"));
    fill(this.toggle, icon("duel"), el("span", "inked", text("duel.switch")), this.count);
    fill(this.spar, el("small", "", text("duel.nobody")), text("duel.spar"));
    fill(this.root, Object.assign(lobbyButton, { ariaLabel: text("duel.hall.open") }), this.toggle, this.spar);
  }

  show(status: DuelStatus, receivedAt: number): void {
    const { open, searching = false, others = 0, spar_ms, offer } = status;
    this.status = status;
    this.root.hidden = !open;
    find("#map").classList.toggle("duelling", Boolean(open));
    this.toggle.ariaPressed = String(searching);
    const count = others + Number(searching);
    this.count.hidden = !count;
    this.count.textContent = others ? text("duel.count", { count }) : text("duel.count.alone");
    document.body.classList.toggle("searching", searching);

    clearTimeout(this.sparTimer);
    const wait = searching && !offer && spar_ms != null ? receivedAt + spar_ms - performance.now() : undefined;
    this.spar.hidden = wait === undefined || wait > 0;
    if (wait && wait > 0) this.sparTimer = setTimeout(() => this.show(status, receivedAt), wait + 1);
  }

  private async flip(): Promise<void> {
    ignorePointersBriefly();
    const answer = await this.send({ type: "search", on: !this.status.searching });
    if (!answer) return;
    playSound(answer.searching ? "equip" : "rustle");
    notices.toast(text(answer.searching ? "duel.searching" : "duel.avoiding"));
  }
}
