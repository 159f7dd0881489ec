/** Reads the short answer to a pick, which webapp/play/short_picks.py writes. */
import type { Fired, GameEvent, RoundPlayed, Update } from "./messages";

type ShortFired = [Fired["who"], Fired["name"], Fired["do"], Fired["amount"]];
type Others = Omit<RoundPlayed, "type" | "picks" | "result" | "health" | "fired">;
type ShortRound = [...RoundPlayed["picks"], RoundPlayed["result"], ...RoundPlayed["health"], Others, ...ShortFired[]];
export type ShortUpdate = [events: (GameEvent | ShortRound)[], patch: Update["patch"], language?: string];

function wholeRound([ours, theirs, result, ourHealth, theirHealth, others, ...effects]: ShortRound): RoundPlayed {
  const fired = effects.map(([who, name, action, amount]) => ({ who, name, do: action, amount }));
  return { type: "round", picks: [ours, theirs], result, health: [ourHealth, theirHealth], fired, ...others };
}

export function wholeUpdate([short, patch, language]: ShortUpdate, version: number): Update {
  const events = short.map((event) => (Array.isArray(event) ? wholeRound(event) : event));
  return { type: "update", version, events, patch, ...(language && { language }) };
}
