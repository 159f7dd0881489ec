/** Animates a trick being used, by either side. */

import { text } from "../core/content";
import { announce } from "../core/dom";
import type { Gesture, TrickUsed } from "../core/messages";
import { GESTURES } from "../puppets/gestures";
import { playSound } from "../sound";
import type { Particles } from "../stage/particles";
import type { Combatant } from "./round-animation";

const TRICK_GESTURES: Record<TrickUsed["do"], Gesture> = {
  peek: "point",
  brace: "shield",
  double: "cheer",
  heal: "nod",
  shove: "stomp",
  sharpen: "sword",
};

export async function performTrick(
  trick: TrickUsed,
  combatants: Record<TrickUsed["who"], Combatant>,
  particles: Particles,
  signal: AbortSignal,
): Promise<void> {
  const { actor, fighter } = combatants[trick.who];
  const heals = trick.do === "heal";
  announce(text("nerve.used", { name: fighter.name, trick: trick.name }));
  playSound(heals ? "heal" : "effect");
  particles.scatter(`trick-${trick.do}`, { x: actor.view.x, y: 190 });
  const words = heals ? `${trick.name} +${trick.amount}` : trick.name;
  // The hints are still up under the hero's feet, and a foe may be too tall to write above.
  if (trick.who === "hero") particles.pop("effect", { x: actor.view.x, y: 400 }, words);
  else particles.label(actor.view.x, [{ className: "effect", words }]);
  combatants.hero.plate.setHealth(trick.health[0]);
  combatants.foe.plate.setHealth(trick.health[1]);
  await actor.play(GESTURES[TRICK_GESTURES[trick.do]], signal);
}
