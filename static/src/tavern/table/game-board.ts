/** One opening of a game's own code: the `Host` that it is given, and the performing of its events. */
import { fillIn } from "../../core/content";
import { announce, el } from "../../core/dom";
import { setTempo, wait } from "../../core/motion";
import { preferences } from "../../core/preferences";
import { svg } from "../../core/svg";
import { playSound } from "../../sound";
import type { GameFiles } from "../game-files";
import type { Host, Table } from "../host";
import type { Spoke } from "../messages";
import { gamePicture } from "../room-art";
import type { TableSeat } from "./seat";

const AFTER_A_LINE_MS = 250;

type KeyListener = Parameters<Host<unknown>["onKey"]>[0];

export const isSpoke = (event: unknown): event is Spoke => (event as Spoke).type === "spoke";

export class GameBoard {
  readonly element: HTMLElement;
  private readonly keyListeners: KeyListener[] = [];
  private readonly table: Table<unknown, unknown>;
  private cut = new AbortController();
  private closed = false;

  /** It takes the place of whatever `holder` has. */
  constructor(
    holder: HTMLElement,
    { id, texts, open, drawings }: GameFiles,
    private readonly seats: TableSeat[],
    player: Pick<Host<unknown>, "seat" | "isReplay" | "send" | "teach">,
  ) {
    this.element = el("div", `board ${id}`);
    this.element.classList.toggle("replayed", player.isReplay);
    holder.replaceChildren(this.element);
    const unlessClosed = (act: (words: string) => void) => (words: string) => this.closed || act(words);
    this.table = open({
      ...player,
      board: this.element,
      seats,
      word: (key, values) => fillIn(texts.words[key] ?? key, values),
      picture: (name, alt) => gamePicture(id, name, "", alt),
      drawing: (name) => (drawings.get(name)?.cloneNode(true) as SVGSVGElement | undefined) ?? svg("svg"),
      sound: unlessClosed((name) => playSound(texts.sounds[name] ?? name)),
      announce: unlessClosed(announce),
      onKey: (listener) => this.keyListeners.push(listener),
    });
  }

  show(view: unknown): void {
    if (!this.closed) this.table.show(view);
  }

  summary(view: unknown): Node | undefined {
    return this.table.summary?.(view);
  }

  /** Performs events in turn. While `isLate` holds, each is cut short. */
  async perform(events: readonly unknown[], isLate: () => boolean): Promise<void> {
    setTempo(preferences.battleSpeed);
    for (const event of events) {
      if (this.closed) return;
      this.cut = new AbortController();
      if (document.hidden || isLate()) this.hurry();
      try {
        await this.performOne(event, this.cut.signal);
      } catch (error) {
        // The view that follows is complete, so play can go on.
        reportError(error);
      }
    }
  }

  /** Cuts short the event that is being performed. */
  hurry(): void {
    this.cut.abort();
  }

  pressKey(key: string, event: KeyboardEvent): void {
    if (!this.element.inert) for (const listener of this.keyListeners) listener(key, event);
  }

  close(): void {
    this.closed = true;
    this.hurry();
  }

  private async performOne(event: unknown, signal: AbortSignal): Promise<void> {
    if (!isSpoke(event)) return this.table.perform(event, signal);
    this.seats[event.seat]?.say(event.text);
    if (event.cue === "greet") this.seats[event.seat]?.react("wave");
    await wait(AFTER_A_LINE_MS, signal);
  }
}
