/** The chips under a fighter's health: powers, element, armour, Nerve and whatever is in force. */

import { text } from "../core/content";
import { type Child, el, icon } from "../core/dom";
import { plain } from "../core/markup";
import type { FighterView, FightView } from "../core/messages";
import { elementIcon } from "../items/elements";
import { ATTACKS } from "../stage/attack-buttons";
import { armourChips } from "./armour";
import { pips, trickIcon } from "./nerve";

const chip = (className: string, words: string, ...children: Child[]) =>
  Object.assign(el("b", `chip ${className}`, ...children), { role: "img", ariaLabel: words, title: words });

function powers({ name, moves, damage, unblocked }: FighterView): HTMLElement {
  const amounts = unblocked ?? damage;
  const blows = ATTACKS.map((attack, index) => ({ attack, amount: amounts?.[index] ?? moves[attack].power }));
  const words = text("fight.powers", { name, ...Object.fromEntries(blows.map((it) => [it.attack, it.amount])) });
  return chip("powers", words, ...blows.map(({ attack, amount }) => el("span", attack, icon(attack), String(amount))));
}

function foeNerve({ foe: { name, trick, nerve = 0, armed }, full_nerve: full = 3 }: FightView): Child {
  if (!trick) return null;
  const values = { name, trick: trick.name, about: plain(trick.about), nerve, full };
  return armed
    ? chip("armed", text("nerve.foe.armed", values), trickIcon(armed), trick.name)
    : chip("foe-nerve", text("nerve.foe", values), trickIcon(trick.do), pips(nerve, full));
}

function heroArmed({ hero: { armed }, tricks }: FightView): Child {
  const trick = tricks?.find((known) => known.do === armed);
  return (
    trick && chip("armed", text("nerve.armed", { trick: trick.name, about: plain(trick.about) }), trickIcon(trick.do))
  );
}

export function plateNotes(side: "hero" | "foe", fight: FightView): Child[] {
  const fighter = fight[side];
  const { element, stored, mitigation } = fighter;
  const isFoe = side === "foe";
  return [
    isFoe && fight.evidence && powers(fighter),
    element && elementIcon(element),
    // With evidence, the attack buttons count the armour in.
    ...(fight.evidence ? [] : armourChips(mitigation)),
    isFoe ? foeNerve(fight) : heroArmed(fight),
    stored ? el("b", "chip", text("fight.stored", { amount: stored })) : null,
    isFoe && fight.draws_feed && !stored && el("b", "chip feeds", text("fight.draws-feed")),
    fight[isFoe ? "hero" : "foe"].unblocked && el("b", "chip feeds", text("fight.first-hit-blocked")),
  ];
}
