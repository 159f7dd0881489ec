/** The interface between the tavern's shell and a game, which is `games/<id>/table.ts` and exports `open`. */
import type { Gesture } from "../core/messages";

export type WordValues = Record<string, string | number>;

export interface Seat {
  /** A player may have typed it, so it is only ever shown as text. */
  readonly name: string;
  /** Whether a regular plays it, on their own account or for somebody who has gone. */
  readonly regular: boolean;
  /** The class of the seat's colour, which sets `--base`, `--lit` and `--lip`. */
  readonly colour: string;
  /** The name plate under the puppet, for things to fly to and from. */
  readonly plate: HTMLElement;
  /** A new round picture of the face, as wide as its parent. */
  portrait(): HTMLElement;
  /** Shows a few letters or an icon on the plate, such as a score. `label` is what a screen reader says for it. */
  setBadge(badge: Node | string | null, label?: string): void;
  /** Has the puppet make a gesture, with a face to match. */
  react(gesture: Gesture): void;
  /** Shows a speech bubble for a few seconds, announces it, and adds it to the table's log. */
  say(words: string): void;
}

export interface Host<Move> {
  /** The game's own element, on the wood. It is a size container named `board`, and takes `cqw` and `cqh`. */
  readonly board: HTMLElement;
  /** The player's index in `seats`. */
  readonly seat: number;
  /** Names and faces can change between two calls of `show`, as when a friend sits down. */
  readonly seats: readonly Seat[];
  /** A replay shows the views that the player had, but must ask for nothing and offer no move. */
  readonly isReplay: boolean;
  /** Sends a move; `show` follows even if it is refused. False if nothing was sent: busy, offline or in a replay. */
  send(move: Move): boolean;
  /** One of the game's `words`, with its placeholders and plural forms filled in. */
  word(key: string, values?: WordValues): string;
  /** A new `<img>` of `content/art/tavern/<id>/<name>`. */
  picture(name: string, alt?: string): HTMLImageElement;
  /** A new inline copy of that drawing, which takes CSS variables such as `--base` from its parents. */
  drawing(name: string): SVGSVGElement;
  sound(id: string): void;
  /** Tells a screen reader. */
  announce(text: string): void;
  /**
   * Shows one of the game's `lessons` beside an element, unless this player has had it. It blocks nothing, and goes
   * when it is dismissed or a move is sent. Lessons wait their turn, so it is safe to call in every `show`.
   */
  teach(lesson: string, element?: Element): void;
  /** Calls back for a shortcut while no dialog is open. The shell keeps H, M and T. */
  onKey(listener: (key: string, event: KeyboardEvent) => void): void;
}

export interface Table<View, Event> {
  /** Draws a view, completely and at once. */
  show(view: View): void;
  /** Animates an event, before the view that follows it is shown. It should end at once when the signal aborts. */
  perform(event: Event, signal: AbortSignal): Promise<void> | void;
  /** What the result's card shows of the last view, under who won. */
  summary?(view: View): Node;
}

export type OpenTable<View, Move, Event> = (host: Host<Move>) => Table<View, Event>;
