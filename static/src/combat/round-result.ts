/** Shows and words a round's result, and the hints about the next round. */

import { text } from "../core/content";
import { type Child, el, icon } from "../core/dom";
import type { Attack, FightView, RoundPlayed } from "../core/messages";
import { ATTACKS } from "../stage/attack-buttons";
import { pastRounds } from "./history";

const RELATION = { win: "fight.beats", loss: "fight.loses", draw: "fight.draw" } as const;
const FOR_THE_FOE = { win: "loss", loss: "win", draw: "draw" } as const;
/** How many rounds back the hero made the pick that each habit would lead to next. */
const HABIT_SPAN = { repeats: 1, alternates: 2, cycles: 3 } as const;

const badge = (attack: Attack, standing: string, mark?: Child) =>
  el("div", `pick ${attack} ${standing}`, icon(attack), el("span", "inked", text(attack)), mark);

/** Names the trick that won the round, if both picked alike and it was no draw. */
function trickWin({ picks: [hero, foe], result }: RoundPlayed, fight: FightView): string | undefined {
  if (hero !== foe || result === "draw") return undefined;
  const trick = result === "win" ? fight.tricks?.find((known) => known.do === "shove") : fight.foe.trick;
  return trick ? text("fight.trick-wins", { trick: trick.name }) : undefined;
}

export function verdict(round: RoundPlayed, fight: FightView): HTMLElement[] {
  const { picks, result, feint } = round;
  const [hero, foe] = picks;
  // The hero stays on the left, so a right-to-left reader comes to the enemy's pick first.
  const told = document.dir === "rtl" ? FOR_THE_FOE[result] : result;
  return [
    badge(hero, result === "loss" ? "beaten" : ""),
    el("div", `relation inked ${result}`, trickWin(round, fight) ?? text(RELATION[told])),
    badge(foe, result === "win" ? "beaten" : "", feint && el("b", "feint", text("fight.feint"))),
  ];
}

/** The round in words, for a screen reader. */
export function describeRound(round: RoundPlayed, fight: FightView): string {
  const [hero, foe] = [text(round.picks[0]), text(round.picks[1])];
  const won = round.result === "win";
  const outcome = [
    trickWin(round, fight) ?? text("fight.verdict", { winner: won ? hero : foe, loser: won ? foe : hero }),
    text("fight.damage", { name: (won ? fight.foe : fight.hero).name, damage: round.damage ?? 0 }),
  ];
  return [
    text("fight.picks", { hero, foe, name: fight.foe.name }),
    ...(round.feint ? [text("history.feint")] : []),
    ...(round.result === "draw" ? [`${text("fight.draw")}.`] : outcome),
    ...(round.fired ?? []).map(({ who, name }) => `${text("says", { name: fight[who].name, words: name })}.`),
    ...[fight.hero, fight.foe].map(
      ({ name, full_health: full }, side) => `${text("hearts", { name, full, health: round.health[side] ?? 0 })}.`,
    ),
  ].join(" ");
}

const hint = (className: string, art: string, words: string) => el("p", `omen ${className}`, icon(art), words);

/** What the foe has given away of its next pick: one attack, either of two, or one that it will not use. */
function tellHint({ tell, ruled_out, wavers, tossed, evidence, foe }: FightView): HTMLElement | undefined {
  const told = evidence ? "fight.tell.short" : "fight.tell";
  if (tell) return hint(`tell ${tell}`, tell, text(told, { name: foe.name, attack: text(tell) }));
  if (!ruled_out) return undefined;
  const [first, second] = ATTACKS.filter((attack) => attack !== ruled_out);
  if (!wavers || !first || !second) return hint("", "eye", text("fight.ruled-out", { attack: text(ruled_out) }));
  const words = text(tossed ? "fight.tosses" : "fight.wavers", { first: text(first), second: text(second) });
  return el("p", `omen tell wavers ${tossed ? "tossed" : ""}`, icon(first), icon(second), words);
}

function habitHint({ spotted, history }: FightView): HTMLElement | undefined {
  const expected = spotted && pastRounds(history).at(-HABIT_SPAN[spotted])?.hero;
  if (!spotted || !expected) return undefined;
  return hint("spotted", "eye", text(`fight.spotted.${spotted}`, { attack: text(expected) }));
}

/** The hints about the coming round: what is known of the foe's pick, and then the round's other conditions. */
export function roundHints(fight: FightView): { tell?: HTMLElement; conditions: HTMLElement[] } {
  const { barred, reversed_triangle, stakes, evidence } = fight;
  // With evidence the buttons show what these mean, so fewer words will do.
  const length = evidence ? ".short" : "";
  const conditions = [
    reversed_triangle && hint("reversed", "sparkle", text(`fight.reversed${length}`)),
    stakes && hint("reversed", "heart-cracked", text(`fight.stakes${length}`, { times: stakes })),
    barred && hint("", "lock", text("fight.barred", { attack: text(barred) })),
    habitHint(fight),
  ];
  return { tell: tellHint(fight), conditions: conditions.filter((element) => element instanceof HTMLElement) };
}
