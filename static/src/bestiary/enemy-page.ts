/** One enemy's page of the bestiary. */

import { armourChips } from "../combat/armour";
import { text } from "../core/content";
import { el, icon } from "../core/dom";
import { styled } from "../core/markup";
import type { BeastView } from "../core/messages";
import { portrait } from "../hud/portrait";
import { elementIcon, elementRule } from "../items/elements";
import { ATTACKS } from "../stage/attack-buttons";
import { hintList, seenBar } from "./learned";

function facts({ health, power, element, mitigation, beaten, effects = [] }: BeastView): HTMLElement {
  const powers = power ? ATTACKS.map((attack) => el("li", "", icon(attack, text(attack)), String(power[attack]))) : [];
  const armour = armourChips(mitigation);
  return el(
    "ul",
    "facts",
    el("li", "", icon("heart", text("level-up.health")), String(health)),
    ...powers,
    element && el("li", "", elementIcon(element, false), elementRule(element, "spirit")),
    armour.length > 0 && el("li", "", icon("armour"), text("armour"), ...armour),
    beaten > 0 && el("li", "", icon("star"), text("bestiary.beaten", { count: beaten })),
    ...effects.map((effect) => el("li", "", icon("sparkle"), styled(effect))),
  );
}

export async function enemyPage(beast: BeastView): Promise<HTMLElement> {
  return el(
    "div",
    "card beast foe",
    await portrait(beast.look, beast.level),
    el("div", "about", el("h3", "", beast.name), el("p", "", styled(beast.about))),
    el("div", "clues", beast.opening && el("p", "opening", styled(beast.opening)), hintList(beast.hints)),
    el("div", "figures", facts(beast), seenBar(beast.seen)),
  );
}
