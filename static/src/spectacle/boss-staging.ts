/** Stages the big moments of a boss's fight. Each one removes all that it added, however it ends. */

import { text } from "../core/content";
import { el, find } from "../core/dom";
import { styled } from "../core/markup";
import type { PhaseBegan } from "../core/messages";
import { animate, reducedMotion, setSlowMotion, wait } from "../core/motion";
import { DROP, FLING, INTRO, LANDED } from "../puppets/fighting";
import type { Motion, Pose } from "../puppets/pose";
import { playSound, playTune } from "../sound";
import type { Actor } from "../stage/actor";
import type { Stage } from "../stage/stage";

/** A card stays for this long, and this much more for each letter. */
const CARD_MS = { least: 1100, perLetter: 22 };
const LAST_BLOW = { speed: 0.22, ms: 340 };

const CROUCHED: Pose = { squash: 0.14, body: 8, head: 12 };
const ROARING: Pose = { root: -5, body: -6, head: -14, "arm-front": -14, "arm-back": -34, tail: 36, squash: -0.08 };
const shudder = (offset: number, root: number): Motion["frames"][number] => [offset, { ...CROUCHED, root }];

const GATHER: Motion = {
  ms: 800,
  holds: true,
  frames: [
    [0, {}],
    ...[0.3, 0.44, 0.56, 0.67, 0.77, 0.86, 0.94].map((at, i) => shudder(at, i % 2 ? 3 : -3)),
    shudder(1, 0),
  ],
};
const ROAR: Motion = {
  ms: 1200,
  frames: [
    [0, CROUCHED, FLING],
    [0.16, { ...ROARING, lift: 26, sorcery: 0.5, shield: 0.2 }],
    [0.7, { ...ROARING, head: -8, sorcery: 0.4 }, DROP],
    [0.85, LANDED],
    [1, {}],
  ],
};

export class BossStaging {
  private readonly theatre = find("#theatre");

  constructor(
    private readonly stage: Stage,
    private readonly signal: AbortSignal,
  ) {}

  /** The boss gathers itself in the dark, then roars into the light behind its name card. */
  async entrance(boss: Actor, hero: Actor, name: string, epithet: string, cry: string): Promise<void> {
    const { signal } = this;
    await this.spotlight(boss, "entrance", "map", async () => {
      playSound("boss-looms");
      const silhouette = { filter: ["brightness(0)", "brightness(0)"] };
      await Promise.all([
        boss.play(GATHER, signal),
        animate(boss.element, silhouette, { duration: GATHER.ms }, signal),
      ]);
      if (cry) playSound(cry);
      this.burst("boss-card");
      this.showCard(name, epithet);
      const reading = wait(CARD_MS.least + CARD_MS.perLetter * (name + epithet).length, signal);
      await Promise.all([boss.play(ROAR, signal).then(() => hero.play(INTRO, signal)), reading]);
    });
  }

  /** Holds the fight while the boss shudders, changes behind a flash, and roars. */
  async phaseChange(boss: Actor, name: string, { actor, stage }: PhaseBegan): Promise<void> {
    const { signal } = this;
    // A phase that comes only on Hard keeps the number of the one before it.
    const heading =
      actor.phase === boss.view.phase ? text("fight.encore") : text("fight.act", { number: actor.phase ?? 1 });
    await this.spotlight(boss, "phase", "scene", async () => {
      playSound("boss-looms");
      boss.setFace("hurt");
      await boss.play(GATHER, signal);
      await (stage ? this.stage.show(stage) : boss.show(actor));
      boss.setFace("cross");
      this.burst("gong");
      this.showCard(heading, name);
      await boss.play(ROAR, signal);
    });
  }

  /** Slows a round from the top of its wind-up until the blow has sunk in. */
  async lastBlow(loser: Actor): Promise<void> {
    setSlowMotion(LAST_BLOW.speed);
    playSound("last-blow");
    await this.spotlight(loser, "last-blow", "scene", () => wait(LAST_BLOW.ms, this.signal));
    setSlowMotion(1);
  }

  /** Dims the scenery, closes in on an actor and thins the music, for as long as `moment` lasts. */
  private async spotlight(on: Actor, kind: string, music: "map" | "scene", moment: () => Promise<void>): Promise<void> {
    const { dataset, style } = this.theatre;
    const rays = el("div", "rays");
    style.setProperty("--focus", String(on.view.x));
    style.setProperty("--focus-top", on.top);
    dataset.moment = kind;
    this.stage.floor.prepend(rays);
    playTune(this.stage.tune, music);
    try {
      await moment();
    } finally {
      delete dataset.moment;
      rays.remove();
      this.theatre.querySelector(".name-card")?.remove();
      on.relax();
      playTune(this.stage.tune, "fight");
    }
  }

  private burst(sound: string): void {
    if (this.signal.aborted) return;
    playSound(sound);
    this.stage.shake();
    if (reducedMotion()) return;
    const flash = this.theatre.appendChild(el("div", "flash"));
    animate(flash, { opacity: [0.85, 0] }, { duration: 380, easing: "ease-out" }, this.signal).then(() =>
      flash.remove(),
    );
  }

  private showCard(heading: string, line: string): void {
    const card = el("div", "name-card", el("bdi", "heading inked", heading), el("bdi", "line", styled(line)));
    card.style.setProperty("--letters", String(heading.length));
    card.ariaHidden = "true";
    this.theatre.append(card);
  }
}
