/** The one queue: each piece of news is performed, then shown. */
import type { Duels } from "../duels";
import { notices } from "../hud/notices";
import { playSound } from "../sound";
import { Connection, type News, type Start } from "./connection";
import { refreshPack, text } from "./content";
import { isHolding, onPress, settle } from "./input";
import type { Command, DuelStatus, DuelView, GameEvent, View } from "./messages";
import { wait } from "./motion";

export interface ShownView extends View {
  duel?: DuelView;
}

export interface Performer {
  /** Complete and instant. Without a view, the save could not be read. */
  show(view: ShownView | undefined): Promise<void>;
  /** Decoration, which the signal cuts short. */
  perform(event: GameEvent, signal: AbortSignal): Promise<void>;
}

const HELD_BEAT_MS = 220;
const RETRY_MS = 1500;

export class Director {
  private readonly connection: Connection;
  private readonly queue: News[] = [];
  private readonly performer: Performer;
  private shown: News;
  private adventure: News;
  /** A duel that has the stage. The adventure's news waits until it is put away. */
  private duel?: DuelView;
  private duels?: Duels;
  private awaiting = false;
  private working = false;
  private beat?: { event: GameEvent; cut: AbortController };

  constructor(start: Start, cast: (send: Director["send"]) => Performer) {
    this.performer = cast(this.send);
    this.shown = this.adventure = { ...start.snapshot, events: [] };
    this.connection = new Connection(start, {
      onNews: (news) => {
        this.adventure = news;
        if (!this.duel) this.take(news);
      },
      onDuels: (status) => this.hearOfDuels(status),
      onLink: (link) => {
        notices.showLink(link);
        if (this.connection.dropped) this.duels?.drop();
      },
      onProblems: notices.showProblems,
      onFindings: notices.showFindings,
    });
    // A tap during a walk belongs to the map, which refuses it.
    onPress(() => this.beat?.event.type === "walked" || this.beat?.cut.abort());
    document.addEventListener("visibilitychange", () => this.beat?.cut.abort());
    this.take(this.shown);
  }

  private readonly send = (command: Command): boolean => {
    // Nothing is queued while offline: it would happen long after it was meant.
    if (this.connection.dropped) playSound("refuse");
    if (this.connection.dropped || this.awaiting || this.working) return false;
    if (command.type !== "walk" && command.type !== "dye") settle();
    this.awaiting = true;
    this.markBusy();
    const { duel, version } = this.shown;
    const answered = duel && this.duels ? this.duels.command(duel, command) : this.connection.send(command, version);
    answered.then(() => {
      this.awaiting = false;
      // With no answer, showing the old view again takes back the press.
      if (!this.working) this.take({ ...this.shown, events: [], refused: null });
    });
    return true;
  };

  /** The code for duels is fetched once there is something to say about them. */
  private async hearOfDuels(status: DuelStatus): Promise<void> {
    const heard = performance.now();
    if (!this.duels) {
      if (!Object.keys(status).length && !new URLSearchParams(location.search).has("duel")) return;
      const { Duels } = await import("../duels");
      this.duels ??= new Duels(this.connection, (duel, events) => this.stage(duel, events));
    }
    this.duels.hear(status, heard);
  }

  /** Queues a duel's view, or without one the adventure's. */
  private stage(duel: DuelView | undefined, events: GameEvent[]): void {
    this.duel = duel;
    const shown = duel && { duel, view: duel.view, version: duel.version };
    this.take({ ...this.adventure, refused: null, events, ...shown });
  }

  /** The snapshot that greets a connection usually repeats what is being performed, as does an emote's status. */
  private readonly supersedes = ({ version, content, duel }: News): boolean =>
    version !== this.shown.version || content !== this.shown.content || duel?.id !== this.shown.duel?.id;

  private markBusy(): void {
    document.body.setAttribute("aria-busy", String(this.awaiting || this.working));
  }

  private async take(news: News): Promise<void> {
    this.queue.push(news);
    if (this.working) {
      if (this.supersedes(news)) this.beat?.cut.abort();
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
  }

  private async present(news: News): Promise<void> {
    if (!news.view && news.refused === "trouble") return;
    if (news.refused === "games-full") {
      import("../account/saved-games").then(({ makeRoom }) => makeRoom(() => this.send({ type: "new-game" })));
    } else if (news.refused && news.refused !== "unreadable") {
      notices.toast(text(`refused.${news.refused}`));
      playSound("refuse");
    }
    this.shown = news;
    await refreshPack(news.content);
    this.duels?.makeWayFor(news);
    for (const event of news.events) {
      if (this.queue.some(this.supersedes) || document.hidden) break;
      const cut = new AbortController();
      this.beat = { event, cut };
      const hurry = setTimeout(() => isHolding() && event.type !== "walked" && cut.abort(), HELD_BEAT_MS);
      await this.performer.perform(event, cut.signal);
      clearTimeout(hurry);
    }
    this.beat = undefined;
    const { view, duel } = news;
    await this.performer.show(view ? { ...(this.duels?.dress(view) ?? view), duel } : undefined);
    await this.duels?.show(duel);
    document.body.dataset[duel ? "duel" : "version"] = String(news.version);
  }
}
