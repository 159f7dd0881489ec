import { text } from "../core/content";
import { el, icon } from "../core/dom";
import type { FighterView } from "../core/messages";

/** A chip for each attack that a fighter's armour blunts. */
export function armourChips(mitigation: FighterView["mitigation"]): HTMLElement[] {
  return (["sword", "shield", "sorcery"] as const).flatMap((attack) => {
    const amount = mitigation?.[attack];
    if (!amount) return [];
    const words = text("fight.armour", { amount, attack: text(attack) });
    return Object.assign(el("b", "chip armour", icon(attack), `-${amount}`), {
      role: "img",
      ariaLabel: words,
      title: words,
    });
  });
}
