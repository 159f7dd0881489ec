/** Animates one round of a fight: both attacks, the hit and any effects. */

import { text } from "../core/content";
import type { Attack, FighterView, Fired, Result, RoundPlayed } from "../core/messages";
import { wait } from "../core/motion";
import { IMPACT, ROUND_MS, ROUNDS } from "../puppets/fighting";
import { playSound } from "../sound";
import type { Actor } from "../stage/actor";
import type { Particles, Spot } from "../stage/particles";
import type { Stage } from "../stage/stage";
import type { NamePlate } from "./name-plate";

export interface Combatant {
  actor: Actor;
  fighter: FighterView;
  plate: NamePlate;
}

const MIRRORED: Record<Result, Result> = { win: "loss", loss: "win", draw: "draw" };
const MIDDLE: Spot = { x: 50, y: 170 };
const FLIGHT_MS = 260;
const EFFECT_ART: Partial<Record<Fired["do"], string>> = { heal: "heart", steal: "coin", block: "shield" };

const near = ({ actor }: Combatant, y: number, inwards = 0): Spot => ({
  x: actor.view.x + Math.sign(50 - actor.view.x) * inwards,
  y,
});

export class RoundAnimation {
  constructor(
    private readonly combatants: { hero: Combatant; foe: Combatant },
    private readonly particles: Particles,
    private readonly stage: Stage,
  ) {}

  async play(round: RoundPlayed, signal: AbortSignal): Promise<void> {
    const { hero, foe } = this.combatants;
    const acting = Promise.all([
      this.attack(hero, foe, round.picks[0], round.result, signal),
      this.attack(foe, hero, round.picks[1], MIRRORED[round.result], signal),
    ]);
    await wait(ROUND_MS * IMPACT, signal);
    if (round.result === "draw") this.parry(round.picks[0]);
    else if (round.result === "win") this.strike(hero, foe, round.picks[0], round);
    else this.strike(foe, hero, round.picks[1], round);
    for (const [index, fired] of (round.fired ?? []).entries()) this.showEffect(fired, index);
    hero.plate.setHealth(round.health[0]);
    foe.plate.setHealth(round.health[1]);
    await acting;
  }

  wound(victim: Combatant, damage: number): void {
    victim.actor.setFace("hurt");
    this.particles.flash("burst", near(victim, 150, 7));
    this.particles.scatter("star", near(victim, 160, 7));
    this.particles.pop(victim === this.combatants.hero ? "damage ours" : "damage", near(victim, 400, 4), `-${damage}`);
    playSound(damage >= victim.fighter.health ? "big-hit" : "hit");
    if (victim.fighter.hurt_sound) playSound(victim.fighter.hurt_sound);
    this.stage.shake();
  }

  private attack(
    self: Combatant,
    other: Combatant,
    attack: Attack,
    result: Result,
    signal: AbortSignal,
  ): Promise<void> {
    self.actor.setFace("cross");
    self.actor.element.classList.toggle("foremost", result === "win");
    if (attack === "sorcery") {
      const target = { win: near(other, 190, 4), draw: { ...MIDDLE, y: 230 }, loss: near(self, 220, 14) }[result];
      const leaves = ROUND_MS * IMPACT - FLIGHT_MS;
      this.particles
        .cast(self.fighter.moves.sorcery.art, near(self, 270, 12), target, FLIGHT_MS, leaves)
        .catch(() => {});
    }
    return self.actor.play(ROUNDS[attack][result], signal);
  }

  private parry(attack: Attack): void {
    const spot = attack === "sorcery" ? { ...MIDDLE, y: 230 } : MIDDLE;
    this.particles.flash(attack === "sorcery" ? "puff" : "burst", spot, "slight");
    this.particles.scatter("sparkle", spot);
    playSound("draw");
  }

  private strike(winner: Combatant, loser: Combatant, attack: Attack, round: RoundPlayed): void {
    const heading = `${attack} ${winner === this.combatants.foe ? "leftward" : ""}`;
    if (attack === "sword") this.particles.flash("smear", near(loser, 230, 14), heading);
    if (attack === "shield") this.particles.flash("wave", near(winner, 130, 32), heading);
    playSound(winner.fighter.moves[attack].sound);
    if (round.damage) this.wound(loser, round.damage);
    else {
      this.particles.pop("damage none", near(loser, 400, 4), "0");
      playSound("block");
    }
    const remarks = [
      round.mitigated && text("fight.mitigated", { amount: round.mitigated }),
      round.matchup && round.matchup !== "even" && text(`matchup.${round.matchup}`),
    ].filter(Boolean);
    if (remarks.length) this.particles.pop("remark", near(loser, 320, 4), remarks.join(" · "));
  }

  private showEffect({ who, name, do: outcome, amount }: Fired, index: number): void {
    const holder = this.combatants[who];
    const other = this.combatants[who === "hero" ? "foe" : "hero"];
    const harms = outcome === "hurt" || outcome === "reflect";
    const label = outcome === "block" || harms ? name : `${name} +${amount}`;
    this.particles.pop("effect", near(holder, 90 - index * 50, 3), label, 160 * (index + 1));
    this.particles.scatter(EFFECT_ART[outcome] ?? "sparkle", near(holder, 170), 4);
    if (harms) this.particles.pop("damage slight", near(other, 260, -8), `-${amount}`, 200);
    playSound(outcome === "heal" ? "heal" : outcome === "steal" ? "coin" : "effect");
  }
}
