/** The backdrop and actors that scenes and fights share. */

import { artPath, assetUrl } from "../core/content";
import { el } from "../core/dom";
import type { ActorView, StageView } from "../core/messages";
import { lateArrivals } from "../core/missing-art";
import { animate, reducedMotion } from "../core/motion";
import { Actor } from "./actor";
import { loadBackdrop } from "./backdrop";
import { Cover } from "./cover";

export class Stage {
  /** Sparks, numbers and quips go here. Its origin is the middle of the ground line. */
  readonly air = el("div", "field air");
  /** The actors stand here, in front of whatever is prepended. */
  readonly floor = el("div", "field");
  readonly cover: Cover;
  /** The id of the music that was last shown with it. */
  tune = "";
  private readonly actors = new Map<string, Actor>();
  private painted?: string;

  constructor(private readonly root: HTMLElement) {
    this.cover = new Cover(root);
  }

  actor(id: string): Actor | undefined {
    return this.actors.get(id);
  }

  everyone(): Actor[] {
    return [...this.actors.values()];
  }

  async show(view: StageView): Promise<void> {
    this.tune = view.tune;
    // A cover goes on before the stage is seen, and comes off only once the stage is ready.
    if (view.fade || view.picture) await this.cover.show(view);
    const path = artPath(`stages/${view.art}`);
    const url = assetUrl(path) + lateArrivals;
    const cast = () => Promise.all(Object.entries(view.actors).map(([id, actor]) => this.place(id, actor)));
    // Actors wait for their backdrop, or they would be seen on the old one. At first there is no old one.
    const [backdrop] = await Promise.all([url !== this.painted && loadBackdrop(path), this.painted || cast()]);
    await cast();
    for (const id of this.actors.keys()) if (!(id in view.actors)) this.release(id)?.element.remove();
    this.frame();
    await this.cover.show(view);
    if (!backdrop) return;

    if (this.painted) animate(this.root, { opacity: [0.2, 1] }, { duration: 240 });
    this.painted = url;
    this.root.replaceChildren(backdrop.behind, this.floor, backdrop.inFront, this.air);
    for (const [name, value] of Object.entries(backdrop.trim)) document.body.style.setProperty(name, value);
  }

  /** Tells the styles how much room the cast needs. */
  private frame(): void {
    const [theatre, cast] = [this.root.parentElement, this.everyone()];
    const hasGiant = cast.some((actor) => actor.isGiant);
    theatre?.style.setProperty("--largest", String(Math.max(1, ...cast.map((actor) => actor.scale))));
    theatre?.style.setProperty("--tallest", String(Math.max(1, ...cast.map((actor) => actor.height))));
    theatre?.classList.toggle("with-giant", hasGiant);
  }

  async place(id: string, view: ActorView): Promise<Actor> {
    const actor = this.actors.get(id) ?? new Actor(view);
    await actor.show(view);
    if (!this.actors.has(id)) this.floor.append(actor.element);
    this.actors.set(id, actor);
    return actor;
  }

  /** Takes an actor out of the cast, but leaves them in sight to make their exit. */
  release(id: string): Actor | undefined {
    const actor = this.actors.get(id);
    this.actors.delete(id);
    return actor;
  }

  shake(): void {
    const transform = [8, -6, 4, -2, 0].map((pixels) => `translate(${pixels}px, ${-pixels / 2}px)`);
    if (!reducedMotion()) animate(this.floor, { transform, easing: "steps(1)" }, { duration: 240 });
  }

  /** Ends every held pose, and clears the particles. */
  resetPoses(): void {
    for (const actor of this.actors.values()) actor.relax();
    this.air.replaceChildren();
  }

  /** Clears the stage once it is out of sight. */
  clear(): void {
    this.cover.show({});
    this.actors.clear();
    this.floor.replaceChildren();
    this.air.replaceChildren();
  }
}
