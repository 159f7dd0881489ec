/** The foe's bestiary page, which its plate opens during a fight. */

import { trickIcon } from "../combat/nerve";
import { text } from "../core/content";
import { button, el, icon } from "../core/dom";
import { onKey } from "../core/input";
import { styled } from "../core/markup";
import type { BagView, BeastView, FighterView, FightView } from "../core/messages";
import { Panel } from "../overlays/panel";
import { scrolling } from "../overlays/scrolling";
import { playSound } from "../sound";
import { enemyPage } from "./enemy-page";

function inCurrentPhase(beast: BeastView, foe: FighterView): BeastView {
  const { name, moves, element, mitigation, says, effects } = foe;
  return {
    ...beast,
    name,
    opening: says || beast.opening,
    power: { sword: moves.sword.power, shield: moves.shield.power, sorcery: moves.sorcery.power },
    element,
    mitigation,
    effects,
  };
}

/** The effects that the foe has copied. They are worded for the hero, so they stand apart from its own. */
function mirroredEffects(effects: string[]): HTMLElement {
  const lines = effects.map((about) => el("small", "", styled(about)));
  return el("li", "mirrored", icon("sparkle"), el("div", "", text("bestiary.mirrored"), ...lines));
}

/** The foe's trick, what the tags now on the screen mean, and what it has copied. */
function fightFacts({ foe, guarded, draws_feed }: FightView): HTMLElement[] {
  const { trick, mitigation, tosses, mirrored = [] } = foe;
  return [
    trick &&
      el("li", "", trickIcon(trick.do), styled(text("bestiary.trick", { trick: trick.name, about: trick.about }))),
    tosses && el("li", "", icon("coin"), text("bestiary.tosses", { every: tosses })),
    guarded && el("li", "", icon(guarded), text("bestiary.guarded", { attack: text(guarded) })),
    mitigation && el("li", "", icon("armour"), text("bestiary.armoured")),
    draws_feed && el("li", "", icon("sparkle"), text("bestiary.draws-feed")),
    mirrored.length > 0 && mirroredEffects(mirrored),
  ].filter((fact) => fact instanceof HTMLElement);
}

export class FoePageButton {
  readonly element = button("study", () => this.open(), icon("book"), el("kbd", "", "B"));
  private readonly panel = new Panel().closedBy("b");
  private beast?: BeastView;
  private fight?: FightView | null;

  constructor() {
    this.element.hidden = true;
    onKey((key) => key === "b" && this.open());
  }

  async show(fight?: FightView | null, bag?: BagView | null): Promise<void> {
    this.beast = fight?.page && !fight.ending ? bag?.bestiary[fight.page] : undefined;
    this.fight = fight;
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
    const { beast, fight } = this;
    if (!beast || !fight) return;
    const page = await enemyPage(inCurrentPhase(beast, fight.foe));
    // The fight may have ended while the portrait was loading.
    if (!this.beast) return;
    page.querySelector(".facts")?.append(...fightFacts(fight));
    const body = scrolling("", page);
    this.panel.show("foe", text("bestiary"), this.panel.closeButton(), body);
  }
}
