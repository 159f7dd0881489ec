/** A fighter's name, level and hearts. */

import { contentHash, text } from "../core/content";
import { el, fill, icon } from "../core/dom";
import type { FighterView, HeroView, Look } from "../core/messages";
import { animate } from "../core/motion";
import { Memo } from "../core/screen";
import { experienceBar, portrait } from "../hud/portrait";
import { armourChips } from "./armour";

// On a phone, a second row for the hero would run into the foe's name.
const HEARTS_ACROSS = 18;
// A boss's hearts shrink further, or its plate would cover its head.
const BOSS_HEARTS_ACROSS = 24;
const CRACKED_MS = 1000;

export class NamePlate {
  private readonly hearts = Object.assign(el("div", "hearts"), { role: "img" });
  private readonly notes = el("div", "notes");
  private readonly drawn = new Memo();
  private name = "";
  private health = 0;

  constructor(private readonly root: HTMLElement) {}

  async show(fighter: FighterView, look: Look, badges: HTMLElement[], hero?: HeroView): Promise<void> {
    const { name, level, full_health, element, stored, mitigation } = fighter;
    if (this.drawn.changed(name, level, full_health, look, contentHash())) {
      const face = await portrait(look, level);
      this.name = name;
      const rows = full_health > HEARTS_ACROSS ? Math.max(2, Math.ceil(full_health / BOSS_HEARTS_ACROSS)) : 1;
      this.hearts.style.setProperty("--across", String(Math.ceil(full_health / rows)));
      fill(this.hearts, ...Array.from({ length: full_health }, () => el("span")));
      fill(this.root, face, el("div", "vitals", el("bdi", "name inked", name), this.hearts, this.notes));
    }
    fill(
      this.notes,
      hero && experienceBar(hero, level),
      element && icon(element, text(element)),
      ...armourChips(mitigation),
      stored ? el("b", "chip", text("fight.stored", { amount: stored })) : null,
      ...badges,
    );
    this.health = fighter.health;
    this.setHealth(fighter.health);
  }

  /** Updates the hearts. Lost ones crack white, then empty. */
  setHealth(health: number): void {
    for (const [index, heart] of [...this.hearts.children].entries()) {
      const full = index < health;
      const art = icon(full ? "heart" : "heart-empty");
      if (heart.querySelector("img")?.src !== art.src) fill(heart, art);
      if (full === index < this.health) continue;
      animate(heart, { transform: ["scale(1.7)", "none"] }, { duration: 320, easing: "ease-out" });
      if (!full) {
        const cracked = heart.appendChild(icon("heart-cracked"));
        animate(cracked, { opacity: [1, 1, 1, 0] }, { duration: CRACKED_MS }).then(() => cracked.remove());
      }
    }
    this.health = health;
    this.hearts.ariaLabel = text("hearts", { name: this.name, health, full: this.hearts.childElementCount });
  }
}
