/** Reads the short answer to a pick, which webapp/play/short_picks.py writes. */
import type { Fired, GameEvent, RoundPlayed, Update } from "../core/messages";

type Letter = "s" | "h" | "m";
type ShortFired = [byFoe: 0 | 1, name: string, action: Fired["do"], amount: number, late?: 1];
type ShortRound = [
  letters: string,
  ourHealth: number,
  theirHealth: number,
  damage: number,
  element: NonNullable<RoundPlayed["element"]> | 0,
  others: Partial<RoundPlayed>,
  ...fired: ShortFired[],
];
export type ShortUpdate = [events: (GameEvent | ShortRound)[], patch: Update["patch"], language?: string];

const WORDS = { s: "sword", h: "shield", m: "sorcery", w: "win", l: "loss", d: "draw" } as const;

function wholeRound([letters, ourHealth, theirHealth, damage, element, others, ...effects]: ShortRound): RoundPlayed {
  const [ours, theirs, result] = [...letters] as [Letter, Letter, "w" | "l" | "d"];
  return {
    type: "round",
    picks: [WORDS[ours], WORDS[theirs]],
    result: WORDS[result],
    health: [ourHealth, theirHealth],
    damage,
    fired: effects.map(([byFoe, name, action, amount, late]) => ({
      who: byFoe ? "foe" : "hero",
      name,
      do: action,
      amount,
      ...(late && { late: true }),
    })),
    ...(element && { element }),
    ...others,
  };
}

export function wholeUpdate([short, patch, language]: ShortUpdate, version: number): Update {
  const events = short.map((event) => (Array.isArray(event) ? wholeRound(event) : event));
  return { type: "update", version, events, patch, ...(language && { language }) };
}
