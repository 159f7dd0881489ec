/** A fighter's name, level and health, and what is known of them. */

import { contentHash, text, textWidth } from "../core/content";
import { type Child, el, fill } from "../core/dom";
import type { ActorView, FighterView } from "../core/messages";
import { Memo } from "../core/screen";
import { portrait } from "../hud/portrait";
import { type HealthMeter, healthMeter } from "./health";

export class NamePlate {
  private readonly notes = el("div", "notes");
  private readonly drawn = new Memo();
  private meter?: HealthMeter;
  private fighter?: FighterView;
  private health = 0;
  private evidence?: boolean;

  /** `opener` is a button that lies over the whole plate. */
  constructor(
    private readonly root: HTMLElement,
    private readonly opener?: HTMLElement,
  ) {}

  async show(fighter: FighterView, { look, phase }: ActorView, notes: Child[], evidence?: boolean): Promise<void> {
    const { name, level, full_health, notches } = fighter;
    if (this.drawn.changed(name, level, full_health, notches, look, phase, evidence, contentHash())) {
      const face = await portrait(look, level, phase);
      this.meter = healthMeter(fighter, evidence);
      this.meter.element.role = "img";
      this.root.style.setProperty("--letters", String(textWidth(name)));
      const vitals = el("div", "vitals", el("bdi", "name inked", name), this.meter.element, this.notes);
      fill(this.root, face, vitals, this.opener);
    }
    fill(this.notes, ...notes);
    this.fighter = fighter;
    this.evidence = evidence;
    this.health = fighter.health;
    this.setHealth(fighter.health);
  }

  /** Takes on a new phase's name and look, and keeps the rest as it is. */
  async change(name: string, actor: ActorView): Promise<void> {
    const { fighter, health, notes, evidence } = this;
    if (fighter) await this.show({ ...fighter, name, health }, actor, [...notes.childNodes], evidence);
  }

  setHealth(health: number): void {
    if (!this.meter || !this.fighter) return;
    this.meter.set(health, this.health);
    this.health = health;
    this.meter.element.ariaLabel = text("hearts", { name: this.fighter.name, health, full: this.fighter.full_health });
  }
}
