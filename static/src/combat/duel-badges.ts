/** What a duel adds to the name plates. */

import { text } from "../core/content";
import { el, icon } from "../core/dom";
import type { DuelView } from "../core/messages";

const badge = (className: string, art: string, words: string) => el("b", `chip sign ${className}`, icon(art), words);

function readiness({ foe_away, foe_picked }: DuelView): HTMLElement {
  if (foe_away) return badge("amiss", "plug", text("duel.away"));
  return foe_picked ? badge("ready", "tick", text("duel.picked")) : badge("", "face-puzzled", text("duel.choosing"));
}

export function duelBadges(side: "hero" | "foe", duel?: DuelView): HTMLElement[] {
  if (!duel || duel.result) return [];
  const missed = duel.missed[side === "hero" ? 0 : 1];
  return [
    missed > 0 && badge("amiss", "face-bored", text("duel.missed", { missed })),
    side === "foe" && readiness(duel),
  ].filter((element) => element instanceof HTMLElement);
}
