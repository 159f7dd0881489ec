/** One place at a table: its puppet, name plate and speech bubble. */
import { text } from "../../core/content";
import { announce, el, fill, icon } from "../../core/dom";
import type { Gesture } from "../../core/messages";
import { preferences } from "../../core/preferences";
import { Memo } from "../../core/screen";
import { playBlip } from "../../sound";
import type { Seat } from "../host";
import type { SeatView } from "../messages";
import { roomPicture } from "../room-art";
import { portraitOf, Sitter } from "../sitter";

const BUBBLE = { ms: 2200, msPerLetter: 45, letters: 90 };
const BLIPS = { most: 10, ms: 70 };

export class TableSeat implements Seat {
  readonly colour: string;
  readonly element: HTMLElement;
  readonly plate: HTMLElement;
  private readonly sitter: Sitter;
  private readonly label = el("bdi", "seat-name");
  private readonly badge = el("span", "seat-badge");
  private readonly status = el("span", "seat-status");
  private readonly bubble = Object.assign(el("p", "seat-bubble"), { hidden: true, ariaHidden: "true", dir: "auto" });
  private readonly look = new Memo();
  private readonly shownStatus = new Memo();
  private portraits: HTMLElement[] = [];
  private bubbleTimer?: number;

  /** `place` counts round the table from the player's own seat. `onSay` is told of what the game has this seat say. */
  constructor(
    index: number,
    place: number,
    private view: SeatView,
    private readonly onSay: (words: string) => void,
  ) {
    this.colour = `seat-${index}`;
    this.sitter = new Sitter(place ? "left" : "right");
    this.plate = el("div", "seat-plate", this.label, this.badge);
    const chair = roomPicture("chair", "empty-chair");
    this.element = el("div", `seat ${this.colour}`, this.sitter.element, chair, this.plate, this.status, this.bubble);
    this.element.dataset.place = String(place);
  }

  get name(): string {
    return this.view.open ? text("tavern.empty") : this.view.name;
  }

  get regular(): boolean {
    return Boolean(this.view.regular);
  }

  show(view: SeatView, awaited: boolean): void {
    this.view = view;
    this.label.textContent = this.name;
    this.element.classList.toggle("open", Boolean(view.open));
    this.element.classList.toggle("away", Boolean(view.away && !view.stand_in));
    this.element.classList.toggle("awaited", awaited);
    if (view.look) this.sitter.show(view.look);
    if (this.look.changed(view.look)) for (const portrait of this.portraits) portraitOf(view.look, portrait);
    if (!this.shownStatus.changed(view.stand_in, view.away, awaited)) return;
    const dots = el("span", "thinking", el("i"), el("i"), el("i"));
    Object.assign(dots, { role: "img", ariaLabel: text("tavern.thinking") });
    const absence = view.stand_in ? text("tavern.stand-in") : view.away && text("tavern.away");
    fill(this.status, absence ? el("span", "chip", icon("plug"), absence) : awaited && dots);
  }

  portrait(): HTMLElement {
    const portrait = portraitOf(this.view.look);
    this.portraits.push(portrait);
    // A game may make new ones at every `show`.
    setTimeout(() => {
      this.portraits = this.portraits.filter((it) => it.isConnected);
    });
    return portrait;
  }

  setBadge(badge: Node | string | null, label?: string): void {
    fill(this.badge, badge);
    Object.assign(this.badge, { role: label ? "img" : null, ariaLabel: label ?? null });
  }

  react(gesture: Gesture): void {
    this.sitter.react(gesture);
  }

  say(words: string): void {
    this.onSay(words);
    this.speak(words);
  }

  /** Shows and announces words, without adding them to the log. A long line is cut short in the bubble. */
  speak(words: string): void {
    const letters = [...words];
    const shown = letters.slice(0, BUBBLE.letters);
    this.bubble.textContent = shown.join("") + (shown.length < letters.length ? "…" : "");
    this.bubble.hidden = false;
    announce(`${this.name}: ${words}`);
    for (const [index, letter] of letters.slice(0, BLIPS.most).entries()) {
      setTimeout(() => playBlip(this.view.voice, letter), index * BLIPS.ms);
    }
    clearTimeout(this.bubbleTimer);
    this.bubbleTimer = setTimeout(
      () => this.hush(),
      BUBBLE.ms + (shown.length * BUBBLE.msPerLetter) / preferences.speed,
    );
  }

  private hush(): void {
    this.bubble.hidden = true;
  }
}
