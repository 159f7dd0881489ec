/** A quest's page of the journal during a scene, which either opens it or keeps it at hand behind a button. */

import { contentHash, text } from "../core/content";
import { button, el, fill, icon } from "../core/dom";
import type { QuestView } from "../core/messages";
import { Memo } from "../core/screen";
import { questPage } from "../overlays/journal";
import { Panel } from "../overlays/panel";
import { playSound } from "../sound";

export class SceneJournal {
  readonly button = button("chunky gold tool scene-journal", () => this.open());
  private readonly panel = new Panel(() => this.dismiss()).closedBy("j");
  private readonly drawn = new Memo();
  private quest?: QuestView;
  private awaited = false;

  /** `onRead` is called when the player closes a page that the scene was waiting on. */
  constructor(private readonly onRead: () => void) {
    this.button.hidden = true;
  }

  /** Without a quest that has begun, the page is blank. */
  show(mode: "open" | "at-hand" | "away", quest?: QuestView): void {
    if (!this.drawn.changed(mode, quest, contentHash())) return;
    const stillReading = this.panel.isOpen && !this.awaited && mode === "at-hand";
    this.quest = quest;
    this.awaited = mode === "open";
    this.button.hidden = mode !== "at-hand";
    if (!this.button.hidden) fill(this.button, icon("book"), el("span", "inked", text("journal")));
    if (this.awaited || stillReading) this.open();
    else this.panel.close();
  }

  private open(): void {
    playSound("page");
    this.panel.show("journal", text("journal"), this.panel.closeButton(), questPage(this.quest));
  }

  private dismiss(): void {
    if (this.awaited) this.onRead();
    else this.panel.close();
  }
}
