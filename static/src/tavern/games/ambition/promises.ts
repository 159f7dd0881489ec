/** The promises that stand, as chips. Those that concern the player come first. */
import { el } from "../../../core/dom";
import type { AmbitionPromise, AmbitionView } from "./messages";
import { type AmbitionHost, face, namesOf, spokenAs } from "./parts";

interface Pact {
  duty: AmbitionPromise["duty"];
  until: number;
  /** Whom it helps or hurts, unless it binds all its players alike. */
  object?: number;
  bound: Set<number>;
}

/** Gathers the promises that read as one, such as three players' promises to share. */
function pactsOf(promises: AmbitionPromise[]): Pact[] {
  const pacts = new Map<string, Pact>();
  for (const { by, to, duty, until, victim } of promises) {
    const object = duty === "share" || duty === "spare" ? undefined : (victim ?? to);
    const key = [duty, until, duty === "spare" ? [by, to].sort() : object].join();
    const pact = pacts.get(key) ?? { duty, until, object, bound: new Set() };
    pact.bound.add(by);
    pacts.set(key, pact);
  }
  return [...pacts.values()];
}

export function promiseChips(host: AmbitionHost, { promises, seat, turn }: AmbitionView): HTMLElement[] {
  if (!promises.length) return [el("li", "none", host.word("talk.none"))];
  const concern = ({ bound, object }: Pact) => (bound.has(seat) ? 2 : object === seat ? 1 : 0);
  return pactsOf(promises)
    .sort((a, b) => concern(b) - concern(a))
    .map(({ duty, until, object, bound }) => {
      const turns = until - turn + 1;
      const chip = el(
        "li",
        bound.has(seat) ? "mine" : "",
        el("span", "faces", ...[...bound].map((each) => face(host, each))),
        el("span", "", host.word(`duty.${duty}`)),
        object !== undefined && face(host, object),
        el("b", "left", host.picture("hourglass"), String(turns)),
      );
      const promise = host.word(`promise.${duty}`, { name: namesOf(host, ...bound), other: namesOf(host, object) });
      chip.title = host.word("promise.left", { promise, turns });
      return spokenAs(chip, chip.title);
    });
}
