/** Shows and words a round's result, and the hints about the next round. */

import { text } from "../core/content";
import { el, icon } from "../core/dom";
import type { Attack, FightView, RoundPlayed } from "../core/messages";

const RELATION = { win: "fight.beats", loss: "fight.loses", draw: "fight.draw" } as const;

const badge = (attack: Attack, standing: string) =>
  el("div", `pick ${attack} ${standing}`, icon(attack), el("span", "inked", text(attack)));

export function verdict({ picks: [hero, foe], result }: RoundPlayed): HTMLElement[] {
  return [
    badge(hero, result === "loss" ? "beaten" : ""),
    el("div", `relation inked ${result}`, text(RELATION[result])),
    badge(foe, result === "win" ? "beaten" : ""),
  ];
}

/** The round in words, for a screen reader. */
export function describeRound(round: RoundPlayed, fight: FightView): string {
  const [hero, foe] = [text(round.picks[0]), text(round.picks[1])];
  const won = round.result === "win";
  const outcome = [
    text("fight.verdict", { winner: won ? hero : foe, loser: won ? foe : hero }),
    text("fight.damage", { name: (won ? fight.foe : fight.hero).name, damage: round.damage ?? 0 }),
  ];
  return [
    text("fight.picks", { hero, foe, name: fight.foe.name }),
    ...(round.result === "draw" ? [`${text("fight.draw")}.`] : outcome),
    ...(round.fired ?? []).map(({ who, name }) => `${text("says", { name: fight[who].name, words: name })}.`),
    ...[fight.hero, fight.foe].map(
      ({ name, full_health: full }, side) => `${text("hearts", { name, full, health: round.health[side] ?? 0 })}.`,
    ),
  ].join(" ");
}

/** Draws what is known about the coming round: a tell, a barred attack, the stakes. */
export function roundHints({ tell, ruled_out, barred, reversed_triangle, stakes, foe }: FightView): HTMLElement[] {
  const hint = (className: string, art: string, words: string) => el("p", `omen ${className}`, icon(art), words);
  return [
    reversed_triangle && hint("reversed", "sparkle", text("fight.reversed")),
    stakes && hint("reversed", "heart-cracked", text("fight.stakes", { times: stakes })),
    tell && hint(`tell ${tell}`, tell, text("fight.tell", { name: foe.name, attack: text(tell) })),
    ruled_out && !tell && hint("", "eye", text("fight.ruled-out", { attack: text(ruled_out) })),
    barred && hint("", "lock", text("fight.barred", { attack: text(barred) })),
  ].filter((element) => element instanceof HTMLElement);
}
