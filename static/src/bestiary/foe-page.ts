/** The foe's bestiary page, which its plate opens during a fight. */

import { trickIcon } from "../combat/nerve";
import { text } from "../core/content";
import { button, el, icon } from "../core/dom";
import { onKey } from "../core/input";
import type { BagView, BeastView, FightView, TrickView } from "../core/messages";
import { Panel } from "../overlays/panel";
import { playSound } from "../sound";
import { enemyPage } from "./enemy-page";

export class FoePageButton {
  readonly element = button("study", () => this.open(), icon("book"), el("kbd", "", "B"));
  private readonly panel = new Panel();
  private beast?: BeastView;
  private trick?: TrickView | null;

  constructor() {
    this.element.hidden = true;
    onKey(({ key }) => key.toLowerCase() === "b" && this.open());
  }

  async show(fight?: FightView | null, bag?: BagView | null): Promise<void> {
    this.beast = fight?.page && !fight.ending ? bag?.bestiary[fight.page] : undefined;
    this.trick = fight?.foe.trick;
    this.element.hidden = !this.beast;
    if (!this.beast) return this.panel.close();
    this.element.ariaLabel = text("bestiary.open", { name: this.beast.name });
    if (this.panel.isOpen) await this.draw();
  }

  private open(): void {
    if (!this.beast) return;
    playSound("page");
    this.draw();
  }

  private async draw(): Promise<void> {
    const { beast, trick } = this;
    const page = beast && (await enemyPage(beast));
    // The fight may have ended while the portrait was loading.
    if (!page || !this.beast) return;
    const words = trick && text("bestiary.trick", { trick: trick.name, about: trick.about });
    if (trick) page.querySelector(".facts")?.append(el("li", "", trickIcon(trick.do), words));
    const body = Object.assign(el("div", "scrolls", page), { tabIndex: 0 });
    this.panel.show("foe", text("bestiary"), this.panel.closeButton(), body);
  }
}
