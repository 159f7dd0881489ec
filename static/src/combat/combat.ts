/** The fight screen. */

import { FoePageButton } from "../bestiary/foe-page";
import { text } from "../core/content";
import type { ShownView } from "../core/director";
import { announce, el, fill, find } from "../core/dom";
import { plain, styled } from "../core/markup";
import type {
  Attack,
  Bitten,
  DuelView,
  FightBegan,
  FightEnded,
  FightView,
  HeroView,
  PhaseBegan,
  RoundPlayed,
  StageView,
  TrickUsed,
} from "../core/messages";
import { animate, wait } from "../core/motion";
import { Memo, type Send } from "../core/screen";
import { experienceBar } from "../hud/portrait";
import { brandish, DEFEAT, FLINCH, INTRO, VICTORY, windUp } from "../puppets/fighting";
import { GESTURES } from "../puppets/gestures";
import { playSound, playTune } from "../sound";
import { loadSpectacle } from "../spectacle/load";
import type { AttackButtons } from "../stage/attack-buttons";
import { Particles } from "../stage/particles";
import type { Stage } from "../stage/stage";
import { bubble } from "../story/bubble";
import { duelBadges } from "./duel-badges";
import { HistoryStrip } from "./history";
import { LastingRules } from "./lasting-rules";
import { NamePlate } from "./name-plate";
import { NerveButton } from "./nerve";
import { plateNotes } from "./plate-notes";
import { type Combatant, RoundAnimation } from "./round-animation";
import { describeRound, roundHints, verdict } from "./round-result";
import { RunAwayButton } from "./run-away";
import { performTrick } from "./trick-animation";

type Combatants = { hero: Combatant; foe: Combatant };

/** A quip stays for this long, and this much more for each letter. */
const QUIP_MS = { least: 1300, perLetter: 45 };

export class Combat {
  /** In the Wilds, this takes the place of the experience bar. */
  runStrip?: HTMLElement;
  private readonly root = find("#combat");
  private readonly foePage = new FoePageButton();
  private readonly history = new HistoryStrip(find("#history"));
  private readonly lasting = new LastingRules();
  private readonly nerve: NerveButton;
  private readonly plates = {
    hero: new NamePlate(find("#hero-plate")),
    foe: new NamePlate(find("#foe-plate"), this.foePage.element),
  };
  private readonly verdict = find("#verdict");
  private readonly hints = find("#omens");
  private readonly quips = find("#quips");
  private readonly runAwayButton = new RunAwayButton(() => this.runAway());
  private readonly hintedRound = new Memo();
  private readonly particles: Particles;
  private fight?: FightView | null;
  private hero?: HeroView;
  private duel?: DuelView;
  private woundUp = false;

  constructor(
    private readonly stage: Stage,
    private readonly attackButtons: AttackButtons,
    private readonly send: Send,
  ) {
    this.particles = new Particles(stage.air);
    this.nerve = new NerveButton(find("#nerve"), send);
  }

  async show({ fight, stage, hero, bag, duel }: Partial<ShownView>): Promise<void> {
    const before = this.duel;
    this.hero = hero;
    this.fight = fight;
    this.duel = duel;
    if (before?.id !== duel?.id) this.resetPoses();
    this.runAwayButton.show(fight, duel);
    this.nerve.show(fight);
    this.lasting.show(fight);
    await this.foePage.show(fight, bag);
    if (!fight || !stage) return;
    await this.showPlates(stage, fight, duel);
    if (duel && before?.id === duel.id) this.emote(duel, before);
    const [ours, theirs] = [this.stage.actor(fight.hero.actor), this.stage.actor(fight.foe.actor)];
    if (fight.ending) {
      (fight.ending === "won" ? theirs : fight.ending === "lost" ? ours : undefined)?.hold(DEFEAT);
      return;
    }
    if (duel?.picked) {
      // It may have been picked in another tab, or before a reload.
      if (!this.woundUp) this.commit(duel.picked);
      return;
    }
    this.woundUp = false;
    ours?.relax();
    if (duel?.result) return;
    if (fight.tell) theirs?.play(windUp(fight.tell));
    else theirs?.relax();
    this.showHints(fight);
    this.attackButtons.offer(fight.hero.moves, (attack) => this.commit(attack), fight);
    this.nerve.offer();
  }

  /** Clears away the last fight before the next one is seen. */
  async prepare(stage: StageView, fight: FightView): Promise<void> {
    this.fight = fight;
    this.hintedRound.forget();
    if (fight.round === 1) this.lasting.forget();
    this.hideControls();
    fill(this.quips);
    this.nerve.show(fight);
    await this.showPlates(stage, fight);
  }

  async perform(event: FightBegan | Bitten | RoundPlayed | TrickUsed | PhaseBegan | FightEnded, signal: AbortSignal) {
    const combatants = this.combatants();
    if (!combatants || !this.fight) return;
    const { hero, foe } = combatants;
    const spectacle = await loadSpectacle();
    const animation = new RoundAnimation(combatants, this.particles, this.stage, spectacle);
    const { epithet } = this.fight;
    const staging = epithet && spectacle ? new spectacle.BossStaging(this.stage, signal) : undefined;
    switch (event.type) {
      case "fight":
        announce(text("fight.begins", { name: foe.fighter.name, level: foe.fighter.level }));
        if (epithet && staging) {
          announce(plain(epithet));
          await staging.entrance(foe.actor, hero.actor, foe.fighter.name, epithet, event.sound);
          return this.quip(foe, event.quip);
        }
        if (event.sound) playSound(event.sound);
        this.quip(foe, event.quip);
        await Promise.all([hero.actor.play(INTRO, signal), foe.actor.play(INTRO, signal)]);
        return;
      case "bitten":
        await Promise.all([foe.actor.play(brandish("sword"), signal), this.bite(hero, animation, event, signal)]);
        return;
      case "round":
        this.hideControls();
        fill(this.quips);
        fill(this.verdict, ...verdict(event, this.fight));
        announce(describeRound(event, this.fight));
        await animation.play(event, signal, staging);
        return this.quip(foe, event.quip);
      case "trick":
        await performTrick(event, combatants, this.particles, signal);
        return this.quip(foe, event.quip);
      case "phase":
        if (event.name) foe.fighter = { ...foe.fighter, name: event.name };
        if (staging) {
          await staging.phaseChange(foe.actor, foe.fighter.name, event);
          await foe.plate.change(foe.fighter.name, event.actor);
          return this.quip(foe, event.quip);
        }
        playSound("gong");
        this.particles.flash("puff", { x: foe.actor.view.x, y: 200 }, "grand");
        await (event.stage ? this.stage.show(event.stage) : foe.actor.show(event.actor));
        await foe.plate.change(foe.fighter.name, event.actor);
        playTune(this.stage.tune, "fight");
        this.quip(foe, event.quip);
        return foe.actor.play(INTRO, signal);
      case "ended":
        return this.performEnding(combatants, event, signal);
      default:
        event satisfies never;
    }
  }

  private combatants(): Combatants | undefined {
    const [hero, foe] = (["hero", "foe"] as const).map((side) => {
      const fighter = this.fight?.[side];
      const actor = fighter && this.stage.actor(fighter.actor);
      return actor && { actor, fighter, plate: this.plates[side] };
    });
    return hero && foe && { hero, foe };
  }

  private async showPlates({ actors }: StageView, fight: FightView, duel?: DuelView): Promise<void> {
    const { hero, foe, evidence } = fight;
    const [ours, theirs] = [actors[hero.actor], actors[foe.actor]];
    const notes = (side: "hero" | "foe") => [
      ...plateNotes(side, fight),
      ...this.lasting.tags(fight[side], fight),
      ...duelBadges(side, duel),
    ];
    const progress = this.runStrip ?? (this.hero && experienceBar(this.hero, hero.level));
    this.root.classList.toggle("evidence", Boolean(evidence));
    await Promise.all([
      ours && this.plates.hero.show(hero, ours, [progress, ...notes("hero")], evidence),
      theirs && this.plates.foe.show(foe, theirs, notes("foe"), evidence),
      this.history.show(fight, ours, theirs),
    ]);
  }

  /** Clears poses and quips when a duel starts or ends, since it shares the stage with the adventure. */
  private resetPoses(): void {
    fill(this.quips);
    fill(this.verdict);
    for (const actor of this.stage.everyone()) if (!actor.view.fallen) actor.relax();
  }

  private emote(duel: DuelView, before: DuelView): void {
    for (const { who, number, text: words, gesture } of duel.emoted ?? []) {
      const corner = this.combatants()?.[who];
      if (!corner || before.emoted?.some((old) => old.who === who && old.number === number)) continue;
      playSound("bubble");
      this.quip(corner, words);
      if (!duel.result) corner.actor.play(GESTURES[gesture]);
    }
  }

  private showHints(fight: FightView): void {
    const { tell, conditions } = roundHints(fight);
    conditions.push(...this.lasting.hints(fight));
    const signs = tell ? [...conditions, tell] : conditions;
    fill(this.hints, conditions.length > 0 && el("div", "conditions", ...conditions), tell);
    if (!signs.length || !this.hintedRound.changed(fight.round, fight.tell, fight.ruled_out)) return;
    playSound("tell");
    for (const sign of signs) announce(sign.textContent ?? "");
  }

  /** Plays the hero's wind-up at once, which hides the wait for the server. */
  private commit(attack: Attack): void {
    this.woundUp = true;
    this.hideControls();
    const actor = this.combatants()?.hero.actor;
    actor?.setFace("cross");
    actor?.play(windUp(attack));
  }

  private hideControls(): void {
    this.attackButtons.hide();
    this.runAwayButton.hide();
    this.nerve.lock();
    fill(this.hints);
    fill(this.verdict);
  }

  private runAway(): boolean {
    const sent = this.send({ type: "run" });
    if (sent) this.hideControls();
    return sent;
  }

  private quip({ actor, fighter }: Combatant, markup?: string): void {
    if (!markup) return;
    const words = plain(markup);
    const said = bubble({
      words: el("p", "words", styled(markup)),
      letters: words.length,
      speaker: actor,
      company: this.stage.everyone(),
    });
    fill(this.quips, said);
    announce(text("says", { name: fighter.name, words }));
    const delay = QUIP_MS.least + QUIP_MS.perLetter * words.length;
    animate(said, { opacity: [1, 0] }, { delay, duration: 200 }).then(() => said.remove());
  }

  private async bite(
    hero: Combatant,
    animation: RoundAnimation,
    { damage, health }: Bitten,
    signal: AbortSignal,
  ): Promise<void> {
    await wait(330, signal);
    animation.wound(hero, damage);
    hero.plate.setHealth(health);
    this.particles.pop("effect", { x: 50, y: 60 }, text("fight.bite"));
    announce(`${text("fight.bite")} ${text("fight.damage", { name: hero.fighter.name, damage })}`);
    await hero.actor.play(FLINCH, signal);
  }

  private async performEnding(
    { hero, foe }: Combatants,
    { ending, quip }: FightEnded,
    signal: AbortSignal,
  ): Promise<void> {
    this.quip(foe, quip);
    const reading = wait(quip ? QUIP_MS.least : 0, signal);
    if (ending === "ran" || ending === "escaped") {
      await reading;
      playSound("flee");
      const { fighter } = ending === "ran" ? hero : foe;
      return this.stage.release(fighter.actor)?.leave(ending === "ran" ? "left" : "right", "run", signal);
    }
    const [winner, loser] = ending === "won" ? [hero, foe] : [foe, hero];
    winner.actor.setFace("happy");
    loser.actor.setFace("hurt");
    await Promise.all([winner.actor.play(VICTORY, signal), loser.actor.play(DEFEAT, signal), reading]);
  }
}
