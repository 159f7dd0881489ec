/** The one queue: each piece of news is performed, then shown. */
import { notices } from "../hud/notices";
import { playSound } from "../sound";
import { Connection, type News, type Start } from "./connection";
import { isHolding, onPress, settle } from "./input";
import type { Command, GameEvent, View } from "./messages";
import { wait } from "./motion";
import { refreshPack, text } from "./pack";

export interface Performer {
  /** Complete and instant. Without a view, the save could not be read. */
  show(view: View | undefined): Promise<void>;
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
  private awaiting = false;
  private working = false;
  private beat?: { event: GameEvent; cut: AbortController };

  constructor(start: Start, cast: (send: Director["send"]) => Performer) {
    this.performer = cast(this.send);
    this.shown = { ...start.snapshot, events: [] };
    this.connection = new Connection(start, {
      onNews: (news) => this.take(news),
      onLink: notices.showLink,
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
    this.connection.send(command, this.shown.version).then(() => {
      this.awaiting = false;
      // With no answer, showing the old view again takes back the press.
      if (!this.working) this.take({ ...this.shown, events: [], refused: null });
    });
    return true;
  };

  private markBusy(): void {
    document.body.setAttribute("aria-busy", String(this.awaiting || this.working));
  }

  private async take(news: News): Promise<void> {
    this.queue.push(news);
    if (this.working) {
      // The snapshot that greets a connection usually repeats what is being performed.
      if (news.version !== this.shown.version || news.content !== this.shown.content) this.beat?.cut.abort();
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
    if (news.refused && news.refused !== "unreadable") {
      notices.toast(text(`refused.${news.refused}`));
      playSound("refuse");
    }
    if (!news.view && news.refused === "trouble") return;
    this.shown = news;
    await refreshPack(news.content);
    for (const event of news.events) {
      if (this.queue.length || document.hidden) break;
      const cut = new AbortController();
      this.beat = { event, cut };
      const hurry = setTimeout(() => isHolding() && event.type !== "walked" && cut.abort(), HELD_BEAT_MS);
      await this.performer.perform(event, cut.signal);
      clearTimeout(hurry);
    }
    this.beat = undefined;
    await this.performer.show(news.view ?? undefined);
    document.body.dataset.version = String(news.version);
  }
}
