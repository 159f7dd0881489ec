/** Sends commands and queues the server's updates: each one's events are performed, then its view is shown. */
import type { Duels } from "../duels";
import { notices } from "../hud/notices";
import { Connection, type StartData, type ViewUpdate } from "../network/connection";
import { playSound } from "../sound";
import { watchPlay } from "../title/recent-play";
import { refreshPack, text } from "./content";
import { ignorePointersBriefly, isHolding, onPress } from "./input";
import type { Command, DuelStatus, DuelView, GameEvent, View } from "./messages";
import { wait } from "./motion";

export interface ShownView extends View {
  duel?: DuelView;
}

export interface Performer {
  /** Draws a view completely and at once. Without one, the save could not be read. */
  show(view: ShownView | undefined): Promise<void>;
  /** Shows the title screen until it is left, or the signal aborts. Resolves to commands to give next. */
  showTitle(behind: View | undefined, signal: AbortSignal): Promise<Command[]>;
  /** Animates an event. This is only decoration, and the signal cuts it short. */
  perform(event: GameEvent, signal: AbortSignal): Promise<void>;
}

const HELD_EVENT_MS = 220;
const RETRY_MS = 1500;

export class Director {
  private readonly connection: Connection;
  private readonly queue: ViewUpdate[] = [];
  private readonly performer: Performer;
  private shown: ViewUpdate;
  private adventure: ViewUpdate;
  /** The duel on the screen. The adventure's updates wait until it is dismissed. */
  private duel?: DuelView;
  private duels?: Duels;
  /** Set while the title screen is up, which holds back every update. */
  private title?: AbortController;
  /** Commands that walk the hero to where the player chose on the title screen. */
  private errands: Command[] = [];
  private awaiting = false;
  private working = false;
  private performing?: { event: GameEvent; cut: AbortController };

  constructor(start: StartData, createPerformer: (send: Director["send"]) => Performer) {
    this.performer = createPerformer(this.send);
    this.shown = this.adventure = { ...start.snapshot, events: [] };
    this.connection = new Connection(start, {
      onUpdate: (update) => {
        this.adventure = update;
        if (!this.duel) this.enqueue(update);
      },
      onDuels: (status) => this.onDuelStatus(status),
      onState: (link) => {
        notices.showConnection(link);
        if (this.connection.dropped) this.duels?.onDisconnect();
      },
      onProblems: notices.showProblems,
      onFindings: notices.showFindings,
    });
    // A tap during a walk belongs to the map, which refuses it.
    onPress(() => this.performing?.event.type === "walked" || this.performing?.cut.abort());
    document.addEventListener("visibilitychange", () => this.performing?.cut.abort());
    this.begin(start.title);
  }

  private async begin(atTitle: boolean): Promise<void> {
    if (atTitle) {
      this.title = new AbortController();
      const { signal } = this.title;
      const aborted = new Promise<Command[]>((resolve) => signal.addEventListener("abort", () => resolve([])));
      // A title screen that is slow or fails to load must not stand in the game's way.
      const chosen = this.performer.showTitle(this.shown.view ?? undefined, signal).catch(() => []);
      this.errands = await Promise.race([chosen, aborted]);
      this.title = undefined;
      // They were planned for the game as it stood, and another device has played since.
      if (this.adventure.version !== this.shown.version) this.errands = [];
    }
    watchPlay();
    if (this.duel) this.queueDuel(this.duel, []);
    else this.enqueue({ ...this.adventure, events: [] });
  }

  private readonly send = (command: Command): boolean => {
    // Nothing is queued while offline: it would happen long after it was meant.
    if (this.connection.dropped) playSound("refuse");
    if (this.connection.dropped || this.awaiting || this.working) return false;
    if (command.type !== "walk" && command.type !== "dye") ignorePointersBriefly();
    this.awaiting = true;
    this.markBusy();
    const { duel, version } = this.shown;
    const answered = duel && this.duels ? this.duels.command(duel, command) : this.connection.send(command, version);
    answered.then(() => {
      this.awaiting = false;
      // With no answer, showing the old view again takes back the press.
      if (!this.working) this.enqueue({ ...this.shown, events: [], refused: null });
    });
    return true;
  };

  /** Passes on a duel status, fetching the code for duels the first time that there is one. */
  private async onDuelStatus(status: DuelStatus): Promise<void> {
    const heard = performance.now();
    if (status.duel || status.offer) this.title?.abort();
    if (!this.duels) {
      if (!Object.keys(status).length && !new URLSearchParams(location.search).has("duel")) return;
      const { Duels } = await import("../duels");
      this.duels ??= new Duels(this.connection, (duel, events) => this.queueDuel(duel, events));
    }
    this.duels.receive(status, heard);
  }

  /** Queues a duel's view, or without one the adventure's. */
  private queueDuel(duel: DuelView | undefined, events: GameEvent[]): void {
    this.duel = duel;
    const shown = duel && { duel, view: duel.view, version: duel.version };
    this.enqueue({ ...this.adventure, refused: null, events, ...shown });
  }

  /** Whether an update differs from the shown one. A reconnection's snapshot or an emote usually does not. */
  private readonly supersedes = ({ version, content, duel }: ViewUpdate): boolean =>
    version !== this.shown.version || content !== this.shown.content || duel?.id !== this.shown.duel?.id;

  private markBusy(): void {
    document.body.setAttribute("aria-busy", String(this.awaiting || this.working));
  }

  private async enqueue(update: ViewUpdate): Promise<void> {
    if (this.title) return;
    this.queue.push(update);
    if (this.working) {
      if (this.supersedes(update)) this.performing?.cut.abort();
      return;
    }
    this.working = true;
    this.markBusy();
    for (let next = this.queue.shift(); next; next = this.queue.shift()) {
      try {
        await this.present(next);
      } catch (error) {
        // Most likely some art could not be fetched.
        console.warn(error);
        await wait(RETRY_MS);
        if (!this.queue.length) this.queue.push({ ...next, events: [], refused: null });
      }
    }
    this.working = false;
    this.markBusy();
    const errand = this.errands.shift();
    if (errand && !(this.shown.view?.map && !this.shown.refused && this.send(errand))) this.errands = [];
  }

  private async present(update: ViewUpdate): Promise<void> {
    if (!update.view && update.refused === "trouble") return;
    if (update.refused === "games-full") {
      import("../account/saved-games").then(({ makeRoom }) => makeRoom(() => this.send({ type: "new-game" })));
    } else if (update.refused && update.refused !== "unreadable") {
      notices.toast(text(`refused.${update.refused}`));
      playSound("refuse");
    }
    this.shown = update;
    await refreshPack(update.content);
    this.duels?.prepare(update);
    for (const event of update.events) {
      if (this.queue.some(this.supersedes) || document.hidden) break;
      const cut = new AbortController();
      this.performing = { event, cut };
      const hurry = setTimeout(() => isHolding() && event.type !== "walked" && cut.abort(), HELD_EVENT_MS);
      await this.performer.perform(event, cut.signal);
      clearTimeout(hurry);
    }
    this.performing = undefined;
    const { view, duel } = update;
    await this.performer.show(view ? { ...(this.duels?.withSearchBanner(view) ?? view), duel } : undefined);
    await this.duels?.show(duel);
    document.body.dataset[duel ? "duel" : "version"] = String(update.version);
  }
}
