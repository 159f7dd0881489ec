/** The bag during a run: its relics explained, its own bestiary, and the way to give up. */

import { bestiary } from "../bestiary/bestiary";
import { text } from "../core/content";
import { button, el, icon } from "../core/dom";
import type { RunView, View } from "../core/messages";
import type { Send } from "../core/screen";
import { action, Panel, tabs } from "../overlays/panel";
import { scrolling } from "../overlays/scrolling";
import { playSound } from "../sound";
import { depthTrack, relicLine, tierWords, vitals } from "./run-parts";

/** Asks before a run is given up. */
export function askToGiveUp(panel: Panel, send: Send, keep: () => void): void {
  playSound("page");
  panel.show(
    "sure",
    text("wilds.sure"),
    el("p", "aside", text("wilds.sure.about")),
    action("green main", text("cancel"), keep),
    action("sword", text("wilds.confirm"), () => send({ type: "end-run" })),
  );
}

export class RunBag {
  private readonly panel = new Panel().closedBy("b");
  private view?: View;
  private tab: "relics" | "bestiary" = "relics";

  constructor(private readonly send: Send) {}

  async show(view: View): Promise<void> {
    const moved = view.screen !== this.view?.screen || view.overlay?.type !== this.view?.overlay?.type;
    this.view = view;
    if (!view.run || moved) this.panel.close();
    else if (this.panel.isOpen && this.panel.dialog.dataset.kind === "run-bag") await this.draw();
  }

  /** Opens on the relics, with this one marked. */
  async open(relic = ""): Promise<void> {
    this.tab = "relics";
    playSound("rustle");
    await this.draw();
    const line = this.panel.dialog.querySelector(`[data-relic="${CSS.escape(relic)}"]`)?.parentElement;
    line?.classList.add("chosen");
    line?.scrollIntoView({ block: "nearest" });
  }

  private async draw(): Promise<void> {
    const { run, bag, map, fight, overlay } = this.view ?? {};
    if (!run) return;
    const turn = (tab: RunBag["tab"]) => {
      this.tab = tab;
      playSound("page");
      this.draw();
    };
    const giveUp = () => askToGiveUp(this.panel, this.send, () => this.panel.close());
    const page =
      this.tab === "bestiary" && bag
        ? await bestiary(bag)
        : relicsPage({ ...run, hearts: fight?.hero.health ?? run.hearts }, map && !overlay ? giveUp : undefined);
    const pages = tabs({ relics: text("run.relics"), bestiary: text("bestiary") }, this.tab, turn);
    this.panel.show("run-bag", text("bag"), this.panel.closeButton(), pages, page);
  }
}

function relicsPage(run: RunView, giveUp?: () => void): HTMLElement {
  const standing = el(
    "div",
    "run-standing",
    el("h3", "", run.kit, " ", el("small", "", tierWords(run))),
    depthTrack(run),
    vitals(run),
    giveUp && button("plain", giveUp, icon("flag"), text("run.give-up")),
  );
  const relics = run.relics.length
    ? el("ul", "relic-list", ...run.relics.map(relicLine))
    : el("p", "aside", text("run.relics.none"));
  return el("div", "run-bag counter", standing, scrolling("run-relics", relics));
}
