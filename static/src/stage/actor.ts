/** A puppet on the stage: its place, face, motions, entrances and exits. */

import { contentHash } from "../core/content";
import { el } from "../core/dom";
import type { ActorView, Gait, Wing } from "../core/messages";
import { lateArrivals } from "../core/missing-art";
import { animate } from "../core/motion";
import { Memo } from "../core/screen";
import { GESTURES } from "../puppets/gestures";
import { playMotion, stopMotion } from "../puppets/play-motion";
import type { Motion } from "../puppets/pose";
import { loadPuppet, type Puppet } from "../puppets/puppet";

/** Milliseconds to cross a phone's stage. */
const CROSSING_MS: Record<Gait, number> = { walk: 1500, run: 750, glide: 4200 };
/** Fighters stand about this far apart, measured in the width of an actor of size 1. */
const GAP = 1;
/** A fighter over this size is too large to fit beside the hero, so the picture is framed for it; see stage.css. */
const GIANT = 1.5;

/** A motion that is given this signal skips to its end. */
const atOnce = new AbortController();
atOnce.abort();

export class Actor {
  readonly element = el("div", "actor");
  private puppet?: Puppet;
  private held?: Motion;
  private readonly look = new Memo();

  constructor(public view: ActorView) {}

  /** How large the actor is drawn, once depth has shrunk them. */
  get scale(): number {
    return (this.view.look.size ?? 1) * (1 - (this.view.depth ?? 0) / 200);
  }

  get isGiant(): boolean {
    return this.scale > GIANT;
  }

  /** From the feet to the top of the head when standing, in puppet units. */
  get height(): number {
    return (this.puppet?.height ?? 0) * this.scale;
  }

  /** From the ground line to the top of the head, as a CSS length. */
  get top(): string {
    const height = this.height * (this.held ? 0.8 : 1);
    return `calc(${height} * var(--puppet-unit) + ${this.view.depth ?? 0} * var(--depth-unit))`;
  }

  async show(view: ActorView): Promise<void> {
    if (this.look.changed(view.look, contentHash(), lateArrivals)) await this.loadLook(view);
    this.view = view;
    const { style } = this.element;
    style.setProperty("--x", String(view.x));
    style.setProperty("--depth", String(view.depth ?? 0));
    style.setProperty("--scale", String(this.scale));
    this.element.classList.toggle("giant", this.isGiant);
    this.puppet?.turn(view.facing);
    this.puppet?.setPhase(view.phase ?? 1);
    this.setFace(view.face ?? "idle");
    if (view.fallen) this.hold(GESTURES.fall);
  }

  setFace(face: string): void {
    this.puppet?.setFace(face);
  }

  async play(motion: Motion, signal?: AbortSignal): Promise<void> {
    this.held = motion.holds ? motion : undefined;
    const looming = this.isGiant && document.body.dataset.screen === "combat";
    if (this.puppet) await playMotion(this.puppet, motion, GAP / this.scale, signal, looming);
  }

  /** Takes up a motion's last pose at once. */
  hold(motion: Motion): void {
    if (this.held !== motion) this.play(motion, atOnce.signal);
  }

  relax(): void {
    if (this.held && this.puppet) stopMotion(this.puppet);
    this.held = undefined;
  }

  /** Walks to the present place from a side of the screen, or from where `before` was. */
  async arrive(from: Wing | DOMRect, gait: Gait, signal: AbortSignal): Promise<void> {
    const now = this.element.getBoundingClientRect();
    const [x, y] = typeof from === "string" ? [this.beyond(from), 0] : [from.x - now.x, from.bottom - now.bottom];
    if (Math.abs(x) + Math.abs(y) < 2) return;
    await this.travel(x < 0 ? "right" : "left", [`translate(${x}px, ${y}px)`, "none"], x, gait, signal);
    this.puppet?.turn(this.view.facing);
  }

  async leave(wing: Wing, gait: Gait, signal?: AbortSignal): Promise<void> {
    const x = this.beyond(wing);
    this.relax();
    await this.travel(wing, ["none", `translateX(${x}px)`], x, gait, signal);
    this.element.remove();
  }

  private beyond(wing: Wing): number {
    const { left, right } = this.element.getBoundingClientRect();
    return wing === "left" ? -right : innerWidth - left;
  }

  private async travel(facing: Wing, transform: string[], pixels: number, gait: Gait, signal?: AbortSignal) {
    this.puppet?.turn(facing);
    this.puppet?.setWalking(gait !== "glide");
    const duration = CROSSING_MS[gait] * Math.min(Math.abs(pixels) / Math.min(innerWidth, 900) + 0.1, 1);
    await animate(this.element, { transform }, { duration, easing: gait === "glide" ? "ease-in" : "linear" }, signal);
    this.puppet?.setWalking(false);
  }

  private async loadLook(view: ActorView): Promise<void> {
    try {
      this.puppet = await loadPuppet(view.look);
    } catch (error) {
      this.look.forget();
      throw error;
    }
    this.puppet.setAlive(true);
    this.element.replaceChildren(this.puppet.element);
    if (this.held) this.play(this.held, atOnce.signal);
  }
}
