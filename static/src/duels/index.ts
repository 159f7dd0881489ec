/** Keeps a tab's duel dialogs and controls in step with the server's status. See docs/designers/duels.md. */

import { text, useArchivedFiles } from "../core/content";
import type { Command, DuelCommand, DuelStatus, DuelView, GameEvent, View } from "../core/messages";
import { notices } from "../hud/notices";
import type { Connection, ViewUpdate } from "../network/connection";
import { playSound } from "../sound";
import { DuelControls } from "./duel-controls";
import { Heartbeat } from "./heartbeat";
import { InvitationDialog } from "./invitation";
import { OfferDialog } from "./offer";
import { SearchToggle } from "./search-toggle";
import type { SendDuelCommand } from "./send";

export class Duels {
  private readonly send: SendDuelCommand = (order) => this.request(order);
  private readonly searchToggle = new SearchToggle(this.send);
  private readonly offer = new OfferDialog(this.send);
  private readonly invitation = new InvitationDialog(this.send);
  private readonly controls = new DuelControls(this.send);
  private readonly heartbeat = new Heartbeat(() => this.connection.sendHeartbeat());
  private status: DuelStatus = {};
  /** When the status came. Its times count from then. */
  private receivedAt = 0;

  constructor(
    private readonly connection: Connection,
    private readonly queueView: (duel: DuelView | undefined, events: GameEvent[]) => void,
  ) {
    document.addEventListener("visibilitychange", () => this.showNotice());
  }

  receive(status: DuelStatus, receivedAt = performance.now()): void {
    const before = this.status;
    const duel = status.duel ?? undefined;
    const known = duel && before.duel?.id === duel.id ? before.duel.version : 0;
    // An answer can be overtaken by a status from another worker.
    if (duel && duel.version < known) return;
    this.status = status;
    this.receivedAt = receivedAt;
    this.heartbeat.setPeriod(duel && !duel.result ? duel.beat_ms : 0);
    this.searchToggle.show(status, receivedAt);
    this.invitation.show(status);
    this.offer.show(status.offer, receivedAt);
    if (status.notice !== before.notice) this.showNotice();
    if (duel || before.duel || !status.searching !== !before.searching) {
      this.queueView(duel, duel?.version === known + 1 ? duel.events : []);
    }
  }

  /** Ends a search. A duel or a friend's challenge stays up, since there may be time to reconnect. */
  onDisconnect(): void {
    const { searching, offer, duel } = this.status;
    if (duel || !searching) return;
    notices.toast(text("duel.notice.dropped"));
    this.receive({
      ...this.status,
      searching: false,
      offer: offer?.kind === "challenge" ? offer : null,
      spar_ms: null,
    });
  }

  /** Sends a command from the fight screen's buttons as the matching duel command. */
  async command({ id: duel, view }: DuelView, command: Command): Promise<void> {
    if (command.type === "run") await this.send({ type: "run", duel });
    else if (command.type === "pick" && view.fight) await this.send({ ...command, duel, round: view.fight.round });
    else notices.toast(text("duel.refused.busy"));
  }

  /** Readies the screen for an update. The director calls it before performing, and `show` last. */
  prepare({ duel, events }: ViewUpdate): void {
    useArchivedFiles(duel?.kept_files);
    this.controls.prepare(duel, events.length > 0);
  }

  /** Gives a searching hero the banner to carry on the map. */
  withSearchBanner(view: View): View {
    const { searching, banner } = this.status;
    if (!searching || !banner || !view.map) return view;
    const { hero } = view;
    return { ...view, hero: { ...hero, look: { ...hero.look, gear: { ...hero.look.gear, pack: banner } } } };
  }

  show(duel: DuelView | undefined): void {
    // The queue has a later status to come, with a truer clock.
    if (duel && duel === this.status.duel) this.controls.show(duel, this.receivedAt);
  }

  private async request(order: DuelCommand): Promise<DuelStatus | undefined> {
    const answer = await this.connection.sendDuelCommand(order);
    if (answer && !answer.refused) {
      this.receive(answer);
      return answer;
    }
    notices.toast(text(`duel.refused.${answer?.refused ?? "offline"}`));
    playSound("refuse");
  }

  /** Shows the status's notice, once the tab is visible. */
  private showNotice(): void {
    const { notice, duel } = this.status;
    if (!notice || document.hidden) return;
    notices.toast(text(`duel.notice.${notice}`));
    if (!duel) this.send({ type: "dismiss" });
  }
}
