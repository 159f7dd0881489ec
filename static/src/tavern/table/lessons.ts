/** Teaches a player's first game, with notes pinned beside what they are about. */
import { text } from "../../core/content";
import { announce, button, el } from "../../core/dom";
import type { TableTexts } from "../messages";

const GAP = 10;
/** A note's shapes, by the widest that each may be. A narrow one fits beside a board. */
const WIDTHS = ["min(100vw - 20px, 19em)", "12em"];
/** What a note should not cover. */
const IN_USE =
  ".board :is(.table-prompt, .table-target, .table-card, .cell, .piece, .chunky, .plain), .table-tools button, .dial";
/** What it covers if it must. */
const READ = ".board .table-paper, .seat-plate, .seat-bubble";

const overlap = (a: DOMRect, b: DOMRect) =>
  Math.max(0, Math.min(a.right, b.right) - Math.max(a.left, b.left)) *
  Math.max(0, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));

const clamp = (value: number, most: number) => Math.max(GAP, Math.min(value, most - GAP));

const cheapest = <T extends { cost: number }>(choices: T[]) =>
  choices.reduce((best, choice) => (choice.cost < best.cost ? choice : best));

/** The place for a note that covers least, and is nearest to its subject. */
function bestSpot(width: number, height: number, subject: DOMRect, inUse: DOMRect[], read: DOMRect[]) {
  const [x, y] = [subject.x + (subject.width - width) / 2, subject.y + (subject.height - height) / 2];
  const lefts = [x, subject.left - width - GAP, subject.right + GAP, 0, innerWidth];
  const tops = [
    y,
    0,
    innerHeight,
    ...[subject, ...inUse, ...read].flatMap((box) => [box.top - height - GAP, box.bottom + GAP]),
  ];
  const spots = lefts.flatMap((left) =>
    tops.map((top) => new DOMRect(clamp(left, innerWidth - width), clamp(top, innerHeight - height), width, height)),
  );
  const covered = (spot: DOMRect, boxes: DOMRect[]) => boxes.reduce((sum, box) => sum + overlap(spot, box), 0);
  const cost = (spot: DOMRect) =>
    covered(spot, [subject, ...inUse]) + covered(spot, read) / 8 + 4 * Math.hypot(spot.x - x, spot.y - y);
  return cheapest(spots.map((spot) => ({ spot, cost: cost(spot) })));
}

export class Lessons {
  private readonly waiting = new Map<string, Element | undefined>();
  private showing?: { id: string; note: HTMLElement; subject?: Element };

  constructor(
    private readonly root: HTMLElement,
    private readonly texts: TableTexts,
    private readonly onLearnt: (lesson: string) => void,
  ) {}

  teach(id: string, subject?: Element): void {
    if (this.texts.learnt.includes(id) || !this.texts.lessons[id]) return;
    if (this.showing?.id === id) this.pointAt(subject);
    else this.waiting.set(id, subject);
    // The game has not finished drawing yet.
    queueMicrotask(() => this.showNext());
  }

  /** Takes the note away as learnt, and shows the next. False if there was none. */
  dismiss(): boolean {
    if (!this.showing) return false;
    const { id } = this.showing;
    this.texts.learnt = [...this.texts.learnt, id];
    this.onLearnt(id);
    this.hide();
    this.showNext();
    return true;
  }

  /** A move has been made, so what was waiting may no longer apply. The game will ask again if it does. */
  moveOn(): void {
    this.waiting.clear();
    this.dismiss();
  }

  hide(): void {
    this.pointAt(undefined);
    this.showing?.note.remove();
    this.showing = undefined;
  }

  place(): void {
    if (!this.showing) return;
    const { note, subject } = this.showing;
    const about = subject?.isConnected ? subject.getBoundingClientRect() : new DOMRect(innerWidth / 2, innerHeight / 3);
    const boxes = (selector: string) =>
      [...this.root.querySelectorAll(selector)].map((it) => it.getBoundingClientRect()).filter((box) => box.width);
    const [inUse, read] = [boxes(IN_USE), boxes(READ)];
    const { spot, maxWidth } = cheapest(
      WIDTHS.map((maxWidth) => {
        note.style.setProperty("--note-width", maxWidth);
        return { maxWidth, ...bestSpot(note.offsetWidth, note.offsetHeight, about, inUse, read) };
      }),
    );
    // Variables, so that the style sheet can give a small screen a place of its own.
    note.style.setProperty("--note-width", maxWidth);
    note.style.setProperty("--note-left", `${spot.x}px`);
    note.style.setProperty("--note-top", `${spot.y}px`);
  }

  /** Pressing what a note is about takes it away, unless the next press would then lose another note unread. */
  private readonly giveWay = () => {
    if (!this.waiting.size) this.dismiss();
  };

  private pointAt(subject?: Element): void {
    if (!this.showing) return;
    this.showing.subject?.removeAttribute("data-taught");
    this.showing.subject?.removeEventListener("click", this.giveWay, true);
    this.showing.subject = subject;
    subject?.setAttribute("data-taught", "");
    subject?.addEventListener("click", this.giveWay, true);
  }

  private showNext(): void {
    const [next] = this.waiting;
    if (next && !this.showing) {
      const [id, subject] = next;
      const words = this.texts.lessons[id] ?? "";
      const note = button("lesson", () => this.dismiss(), el("span", "", words), el("b", "", text("tavern.learnt")));
      this.waiting.delete(id);
      this.showing = { id, note: this.root.appendChild(note) };
      this.pointAt(subject);
      announce(words);
    }
    this.place();
  }
}
