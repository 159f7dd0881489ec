/** The Duels dialog: the player's record, a challenge link for a friend, and the leaderboard. */

import { type TextKey, text } from "../core/content";
import { el, icon } from "../core/dom";
import type { DuelStatus } from "../core/messages";
import { sidePage } from "../core/urls";
import { action, Panel } from "../overlays/panel";
import { showLink } from "../sharing/link-sheet";
import { playSound } from "../sound";
import type { SendDuelCommand } from "./send";

/** A link that opens a new tab, because leaving this one would end the search. */
export const pageLink = (path: string, art: string, label: TextKey) =>
  Object.assign(el("a", "plain", icon(art), text(label)), sidePage(path));

const row = (art: string, label: TextKey, figure: number) =>
  el("div", "tally", icon(art), el("span", "", text(label)), el("b", "inked", String(figure)));

export class Lobby {
  private readonly panel = new Panel();

  constructor(private readonly send: SendDuelCommand) {}

  open({ record }: DuelStatus): void {
    playSound("page");
    const figures = record
      ? [
          row("trophy", "duel.rating", record.rating),
          row("star", "duel.wins", record.wins),
          row("heart-cracked", "duel.losses", record.losses),
        ]
      : [el("div", "crest", icon("trophy")), el("p", "aside", text("duel.hall.about"))];
    this.panel.show(
      "hall",
      text("duel.hall"),
      this.panel.closeButton(),
      ...figures,
      action("gold", text("duel.challenge"), () => this.challenge()),
      pageLink("/leaderboard", "trophy", "board.title"),
    );
  }

  private async challenge(): Promise<void> {
    const path = (await this.send({ type: "challenge" }))?.challenge;
    if (!path) return;
    this.panel.close();
    showLink(path, text("duel.challenge"), text("duel.challenge.about"));
  }
}
