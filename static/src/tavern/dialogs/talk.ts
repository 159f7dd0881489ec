/** What has been said at a table, the phrases that anyone can say, and free chat among friends. */
import { text } from "../../core/content";
import { button, el, fill, icon } from "../../core/dom";
import { Memo } from "../../core/screen";
import { keyed, Panel } from "../../overlays/panel";
import { scrolling } from "../../overlays/scrolling";
import { playSound } from "../../sound";
import type { Send } from "../connection";
import type { ChatLine, TableView } from "../messages";
import { lineForm } from "./line-form";
import { followRenames, isMuted, isPerson, setMuted } from "./muting";

/** The server's limit. */
const LONGEST_CHAT = 200;
const LINES_KEPT = 80;

interface Line {
  seat: number;
  name: string;
  words: string;
  /** Whether a player said it, rather than a regular or the game. */
  isChat: boolean;
}

const panel = new Panel().closedBy("t");

const isHeard = ({ name, isChat }: Line) => !(isChat && isMuted(name));

export class Talk {
  private readonly log = scrolling("talk-log");
  private readonly mutes = el("div", "talk-mutes");
  private readonly form: HTMLElement;
  private readonly company = new Memo();
  private lines: Line[];
  private lastId: number;

  constructor(
    private table: TableView,
    private readonly phrases: Record<string, string>,
    private readonly send: Send,
  ) {
    this.lines = this.linesOf(table.chat);
    this.lastId = table.chat.at(-1)?.id ?? -1;
    const [form, input] = lineForm(text("tavern.message"), "quill", text("link.send"), async (words) => {
      if ((await send({ type: "chat", text: words })) && input.value === words) input.value = "";
    });
    Object.assign(input, { maxLength: LONGEST_CHAT, enterKeyHint: "send" });
    this.form = form;
    this.log.ariaLabel = text("tavern.talk");
    this.log.role = "group";
  }

  get isOpen(): boolean {
    return panel.isOpen;
  }

  /** Takes in a frame, and returns the chat that is new and not muted. */
  receive(table: TableView): Line[] {
    followRenames(this.table.seats, table.seats);
    this.table = table;
    const fresh = table.chat.filter(({ id }) => id > this.lastId);
    this.lastId = fresh.at(-1)?.id ?? this.lastId;
    const lines = this.linesOf(fresh);
    if (this.company.changed(table.seats) || lines.length) this.record(...lines);
    return lines.filter(isHeard);
  }

  record(...lines: Line[]): void {
    this.lines = [...this.lines, ...lines].slice(-LINES_KEPT);
    if (panel.isOpen) this.draw();
  }

  open(): void {
    playSound("page");
    const phrases = Object.entries(this.phrases).map(([phrase, words]) => {
      const say = () => {
        panel.close();
        this.send({ type: "say", phrase });
      };
      return keyed(phrase, button("plain", say, words));
    });
    const { invited } = this.table;
    const body = el(
      "div",
      "talk",
      this.log,
      el("div", "talk-phrases scrolls", ...phrases, this.mutes),
      invited && this.form,
    );
    panel.show("table-talk", text("tavern.talk"), panel.closeButton(), body);
    this.draw();
    this.log.scrollTop = this.log.scrollHeight;
  }

  private linesOf(chat: readonly ChatLine[]): Line[] {
    return chat.map(({ seat, text }) => ({
      seat,
      name: this.table.seats[seat]?.name ?? "",
      words: text,
      isChat: true,
    }));
  }

  private draw(): void {
    const { log, table } = this;
    const wasAtEnd = log.scrollTop + log.clientHeight >= log.scrollHeight - 2;
    const rows = this.lines
      .filter(isHeard)
      .map(({ seat, name, words }) =>
        el("p", `seat-${seat}`, el("b", "", el("bdi", "", name)), " ", el("bdi", "", words)),
      );
    fill(log, ...rows, !this.lines.length && el("p", "aside", text("tavern.quiet")));
    if (wasAtEnd) log.scrollTop = log.scrollHeight;

    const focused = this.mutes.querySelector<HTMLElement>(":focus")?.dataset.key;
    fill(
      this.mutes,
      ...table.seats.map((it, seat) => seat !== table.seat && isPerson(it) && this.muteButton(seat, it.name)),
    );
    this.mutes.querySelector<HTMLElement>(`[data-key="${focused}"]`)?.focus();
  }

  private muteButton(seat: number, name: string): HTMLElement {
    const toggle = () => {
      setMuted(name, !isMuted(name));
      playSound("tap");
      this.draw();
    };
    const element = button("plain tab", toggle, icon("bell"), text("tavern.mute", { name }));
    return Object.assign(keyed(`mute-${seat}`, element), { ariaPressed: String(isMuted(name)) });
  }
}
