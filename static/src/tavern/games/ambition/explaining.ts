/** Puts a turn into words: what each player did, and why they moved as far as they did. */
import type { AmbitionOutcome, AmbitionTurn, AmbitionVerdict } from "./messages";
import { type AmbitionHost, namesOf, signed } from "./parts";

export interface Reason {
  steps: number;
  picture: string;
  /** Whose card it was. */
  seat?: number;
  words: string;
}

/** The parts of a player's move, which add up to it. */
export function reasonsFor(host: AmbitionHost, turn: AmbitionTurn, mover: AmbitionOutcome): Reason[] {
  const cards = turn.outcomes
    .filter(({ seat, play, steps }) => steps && (play.target ?? seat) === mover.seat)
    .map(({ seat, play, steps, spoilt_by }) => ({
      steps,
      seat,
      picture: play.card,
      words: spoilt_by.length
        ? host.word("why.spoilt", { steps: signed(steps), other: namesOf(host, ...spoilt_by) })
        : host.word(`why.${play.card}.${play.way}`, { steps: signed(steps), other: namesOf(host, seat) }),
    }));
  const ground = (steps: number, picture: string, key: string) =>
    steps ? [{ steps, picture, words: host.word(key, { steps: signed(steps) }) }] : [];
  const cutOff = mover.landed - cards.reduce((space, { steps }) => space + steps, mover.start);
  const slope = mover.end - mover.landed;
  return [
    ...cards,
    ...ground(cutOff, "flag", cutOff > 0 ? "why.start" : "why.goal"),
    ...ground(slope, slopePicture(slope), slope > 0 ? "why.forward" : "why.back"),
  ];
}

export const slopePicture = (steps: number) => (steps > 0 ? "wind" : "hill");

export function whyMoved(host: AmbitionHost, turn: AmbitionTurn, mover: AmbitionOutcome): string {
  const reasons = reasonsFor(host, turn, mover).map(({ words }) => words);
  const steps = signed(mover.end - mover.start);
  const key = ["prompt.still", "prompt.why"][reasons.length] ?? "prompt.sum";
  return host.word(key, { steps, reasons: reasons.join(", ") });
}

/** Without `other`, it leaves the target to be shown by their face. */
export function whatDid(host: AmbitionHost, { play, steps, spoilt_by }: AmbitionOutcome, other = ""): string {
  if (!steps) return host.word("did.nothing");
  const key = `did.${play.card}.${play.way}${spoilt_by.length ? ".spoilt" : ""}`;
  return host.word(key, { other }).trim();
}

export const tellOutcome = (host: AmbitionHost, outcome: AmbitionOutcome) =>
  host.word("told", {
    name: namesOf(host, outcome.seat),
    did: whatDid(host, outcome, namesOf(host, outcome.play.target)),
    steps: signed(outcome.end - outcome.start),
    space: outcome.end,
  });

export const tellVerdict = (host: AmbitionHost, { by, to, duty, kept }: AmbitionVerdict) =>
  host.word(kept ? "kept" : `broken.${duty}`, { name: namesOf(host, by), other: namesOf(host, ...to) });

/** How a player stood by their word this turn, if it was tested. One broken promise outweighs any kept. */
export function faithOf(turn: AmbitionTurn, seat: number): "kept" | "broken" | undefined {
  const verdicts = turn.verdicts.filter(({ by }) => by === seat);
  if (verdicts.length) return verdicts.every(({ kept }) => kept) ? "kept" : "broken";
}
