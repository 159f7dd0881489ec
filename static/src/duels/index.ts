/** Keeps a tab in step with the server's word on duels. See docs/designers/duels.md. */
import type { Connection, News } from "../core/connection";
import { text, useKeptFiles } from "../core/content";
import type { Command, DuelCommand, DuelStatus, DuelView, GameEvent, View } from "../core/messages";
import { notices } from "../hud/notices";
import { playSound } from "../sound";
import { Ringside } from "./duel-controls";
import { Heartbeat } from "./heartbeat";
import { Invitation } from "./invitation";
import { Offer } from "./offer";
import { Switch } from "./switch";

/** Resolves to the answer, or to nothing once the player has been told why not. */
export type Order = (order: DuelCommand) => Promise<DuelStatus | undefined>;

export class Duels {
  private readonly order: Order = (order) => this.give(order);
  private readonly switch = new Switch(this.order);
  private readonly offer = new Offer(this.order);
  private readonly invitation = new Invitation(this.order);
  private readonly ringside = new Ringside(this.order);
  private readonly heartbeat = new Heartbeat(() => this.connection.beat());
  private status: DuelStatus = {};
  /** When the status came. Its times count from then. */
  private heard = 0;

  constructor(
    private readonly connection: Connection,
    private readonly stage: (duel: DuelView | undefined, events: GameEvent[]) => void,
  ) {
    document.addEventListener("visibilitychange", () => this.tellNotice());
  }

  hear(status: DuelStatus, heard = performance.now()): void {
    const before = this.status;
    const duel = status.duel ?? undefined;
    const known = duel && before.duel?.id === duel.id ? before.duel.version : 0;
    // An answer can be overtaken by news from another worker.
    if (duel && duel.version < known) return;
    this.status = status;
    this.heard = heard;
    this.heartbeat.keep(duel && !duel.result ? duel.beat_ms : 0);
    this.switch.show(status, heard);
    this.invitation.show(status);
    this.offer.show(status.offer, heard);
    if (status.notice !== before.notice) this.tellNotice();
    if (duel || before.duel || !status.searching !== !before.searching) {
      this.stage(duel, duel?.version === known + 1 ? duel.events : []);
    }
  }

  /** The connection has gone. A duel or a friend's challenge stays up, since there may be time to come back. */
  drop(): void {
    const { searching, offer, duel } = this.status;
    if (duel || !searching) return;
    notices.toast(text("duel.notice.dropped"));
    this.hear({ ...this.status, searching: false, offer: offer?.kind === "challenge" ? offer : null, spar_ms: null });
  }

  /** What the fight screen's buttons mean in a duel. */
  async command({ id: duel, view }: DuelView, command: Command): Promise<void> {
    if (command.type === "run") await this.order({ type: "run", duel });
    else if (command.type === "pick" && view.fight) await this.order({ ...command, duel, round: view.fight.round });
    else notices.toast(text("duel.refused.busy"));
  }

  /** The queue calls this before it performs anything, then `dress`, and `show` last. */
  makeWayFor({ duel, events }: News): void {
    useKeptFiles(duel?.kept_files);
    this.ringside.makeWayFor(duel, events.length > 0);
  }

  /** A hero who is searching carries the banner about the map. */
  dress(view: View): View {
    const { searching, banner } = this.status;
    if (!searching || !banner || !view.map) return view;
    const { hero } = view;
    return { ...view, hero: { ...hero, look: { ...hero.look, gear: { ...hero.look.gear, pack: banner } } } };
  }

  show(duel: DuelView | undefined): void {
    // The queue has a later status to come, with a truer clock.
    if (duel && duel === this.status.duel) this.ringside.show(duel, this.heard);
  }

  private async give(order: DuelCommand): Promise<DuelStatus | undefined> {
    const answer = await this.connection.order(order);
    if (answer && !answer.refused) {
      this.hear(answer);
      return answer;
    }
    notices.toast(text(`duel.refused.${answer?.refused ?? "offline"}`));
    playSound("refuse");
  }

  /** A notice waits until somebody is there to read it. */
  private tellNotice(): void {
    const { notice, duel } = this.status;
    if (!notice || document.hidden) return;
    notices.toast(text(`duel.notice.${notice}`));
    if (!duel) this.order({ type: "dismiss" });
  }
}
