/** Animates one round of a fight: both attacks, the hit and any effects. */

import { text } from "../core/content";
import type { Attack, FighterView, Fired, Result, RoundPlayed } from "../core/messages";
import { wait } from "../core/motion";
import { COIL, FLINCH, IMPACT, ROUND_MS, ROUNDS } from "../puppets/fighting";
import { playSound } from "../sound";
import type { BossStaging } from "../spectacle";
import type { Spectacle } from "../spectacle/load";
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
/** How long each effect that ends a round is left to sink in. */
const LATE_MS = 650;
const EFFECT_ART: Partial<Record<Fired["do"], string>> = { heal: "heart", steal: "coin", block: "shield" };

const harms = (outcome: Fired["do"]) => outcome === "hurt" || outcome === "reflect" || outcome === "suffer";
/** The actions whose amounts are gains, which their labels add. */
const COUNTED: Array<Fired["do"]> = ["boost", "pierce", "heal", "steal", "store", "endure", "stakes", "nerve"];
const labelOf = ({ name, do: outcome, amount }: Fired) => (COUNTED.includes(outcome) ? `${name} +${amount}` : name);

/** The fighter whom an effect acts on. */
function targetOf({ who, do: outcome }: Fired): Fired["who"] {
  const other = who === "hero" ? "foe" : "hero";
  return outcome === "hurt" || outcome === "reflect" || outcome === "inflict" ? other : who;
}

/** A spot on or beside a fighter. `y` is as for one of ordinary height, and rises on a giant. */
const near = ({ actor }: Combatant, y: number, inwards = 0): Spot => ({
  x: actor.view.x + Math.sign(50 - actor.view.x) * inwards,
  y: actor.isGiant ? (y * actor.scale) / 1.5 : y,
});

/** The swing of an attack, if it is other than the plain thrust. */
function swingOf({ fighter }: Combatant, attack: Attack) {
  const { swing } = fighter.moves[attack];
  return attack === "sword" && swing !== "thrust" ? swing : undefined;
}

export class RoundAnimation {
  constructor(
    private readonly combatants: { hero: Combatant; foe: Combatant },
    private readonly particles: Particles,
    private readonly stage: Stage,
    private readonly spectacle?: Spectacle,
  ) {}

  /** Plays a round. With `staging`, a blow that ends the fight is slowed. */
  async play(round: RoundPlayed, signal: AbortSignal, staging?: BossStaging): Promise<void> {
    const { hero, foe } = this.combatants;
    const acting = Promise.all([
      this.attack(hero, foe, round.picks[0], round.result, signal),
      this.attack(foe, hero, round.picks[1], MIRRORED[round.result], signal),
    ]);
    await wait(ROUND_MS * COIL, signal);
    const { fired = [], midway } = round;
    const felled = [hero, foe][(midway ?? round.health).indexOf(0)];
    const slowed = felled && staging?.lastBlow(felled.actor);
    await wait(ROUND_MS * (IMPACT - COIL), signal);
    if (round.result === "draw") this.parry(round.picks[0]);
    else if (round.result === "win") this.strike(hero, foe, round.picks[0], round);
    else this.strike(foe, hero, round.picks[1], round);
    const early = { ...round, fired: fired.filter(({ late }) => !late) };
    for (const effect of early.fired) this.showEffect(effect);
    this.showLabels("hero", early);
    this.showLabels("foe", early);
    const [ours, theirs] = midway ?? round.health;
    const health = { hero: ours, foe: theirs };
    hero.plate.setHealth(ours);
    foe.plate.setHealth(theirs);
    await Promise.all([acting, slowed]);
    for (const effect of fired) if (effect.late && !signal.aborted) await this.playLate(effect, health, signal);
    hero.plate.setHealth(round.health[0]);
    foe.plate.setHealth(round.health[1]);
  }

  /** Plays one of the effects that end a round, by itself, so that each heart is seen to go and why. */
  private async playLate(effect: Fired, health: Record<Fired["who"], number>, signal: AbortSignal): Promise<void> {
    const side = targetOf(effect);
    const { actor, plate } = this.combatants[side];
    this.showEffect(effect);
    this.particles.label(actor.view.x, [{ className: "effect", words: labelOf(effect) }]);
    if (harms(effect.do)) {
      health[side] = Math.max(health[side] - effect.amount, 0);
      playSound("hit");
      actor.setFace("hurt");
      actor.play(FLINCH, signal);
    } else if (effect.do === "heal" || effect.do === "endure") health[side] += effect.amount;
    plate.setHealth(health[side]);
    await wait(LATE_MS, signal);
  }

  wound(victim: Combatant, damage: number, element?: RoundPlayed["element"]): void {
    victim.actor.setFace("hurt");
    if (element && this.spectacle) this.spectacle.showElementImpact(this.particles, element, near(victim, 170, 4));
    else {
      this.particles.flash("burst", near(victim, 150, 7));
      this.particles.scatter("star", near(victim, 160, 7));
    }
    const above = { ...near(victim, 0, victim.actor.isGiant ? 26 : 4), y: 400 };
    this.particles.pop(victim === this.combatants.hero ? "damage ours" : "damage", above, `-${damage}`);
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
    const swing = swingOf(self, attack);
    if (swing === "throw") {
      const target = result === "draw" ? MIDDLE : near(other, 190, result === "win" ? 6 : 16);
      const { art } = self.fighter.moves.sword;
      this.spectacle?.throwWeapon(this.particles, self.actor, art, [near(self, 240, -6), target], signal);
    }
    const motions = (swing && this.spectacle?.SWINGS[swing]) ?? ROUNDS[attack];
    return self.actor.play(motions[result], signal);
  }

  private parry(attack: Attack): void {
    const spot = attack === "sorcery" ? { ...MIDDLE, y: 230 } : MIDDLE;
    this.particles.flash(attack === "sorcery" ? "puff" : "burst", spot, "slight");
    this.particles.scatter("sparkle", spot);
    playSound("draw");
  }

  private strike(winner: Combatant, loser: Combatant, attack: Attack, round: RoundPlayed): void {
    const heading = `${attack} ${winner === this.combatants.foe ? "leftward" : ""}`;
    const swing = swingOf(winner, attack);
    if (swing && this.spectacle) this.spectacle.showSwingImpact(this.particles, swing, near(loser, 230, 10), heading);
    else if (attack === "sword") this.particles.flash("smear", near(loser, 230, 14), heading);
    if (attack === "shield") this.particles.flash("wave", near(winner, 130, 32), heading);
    playSound(winner.fighter.moves[attack].sound);
    if (round.damage) this.wound(loser, round.damage, round.element);
    else {
      this.particles.pop("damage none", near(loser, 400, 4), "0");
      playSound("block");
    }
  }

  private showEffect(effect: Fired): void {
    const { who, do: outcome, amount } = effect;
    const target = this.combatants[targetOf(effect)];
    const sparkling = effect.late || outcome === "inflict" ? target : this.combatants[who];
    this.particles.scatter(EFFECT_ART[outcome] ?? "sparkle", near(sparkling, 170), 4);
    if (harms(outcome)) this.particles.pop("damage slight", near(target, 260, -8), `-${amount}`, effect.late ? 0 : 200);
    playSound(outcome === "heal" ? "heal" : outcome === "steal" ? "coin" : "effect");
  }

  /** Names what changed the blow that a fighter took, and each of their effects that fired. */
  private showLabels(who: Fired["who"], { result, mitigated, matchup, fired = [] }: RoundPlayed): void {
    const struck = result === (who === "hero" ? "loss" : "win");
    const remarks = [
      struck && mitigated ? text("fight.mitigated", { amount: mitigated }) : "",
      struck && matchup && matchup !== "even" ? text(`matchup.${matchup}`) : "",
    ].filter(Boolean);
    const effects = fired.filter((effect) => effect.who === who).map(labelOf);
    this.particles.label(this.combatants[who].actor.view.x, [
      ...remarks.map((words) => ({ className: "remark", words })),
      ...effects.map((words) => ({ className: "effect", words })),
    ]);
  }
}
