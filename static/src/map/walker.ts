import { contentHash, text } from "../core/content";
import { el, fill } from "../core/dom";
import { styled } from "../core/markup";
import type { Look, Wing } from "../core/messages";
import { animate, reducedMotion, wait } from "../core/motion";
import { loadPuppet, type Puppet } from "../puppets/puppet";
import { type Line, nth, type Point } from "./geometry";

const translation = ([x, y]: Point) => `translate(${x.toFixed(1)}px, ${y.toFixed(1)}px)`;

/** The hero on the map, with what floats over their head. */
export class Walker {
  private readonly body = el("div", "map-body");
  private readonly cue = el("div", "map-cue");
  private readonly bubble = el("div", "map-bubble");
  readonly element = el("div", "map-pin map-hero", this.body, this.cue, this.bubble);
  private puppet?: Puppet;
  private worn = "";
  private facing: Wing = "right";
  private bubbleTimer?: number;

  constructor() {
    this.element.setAttribute("aria-hidden", "true");
    this.cue.hidden = this.bubble.hidden = true;
  }

  async setLook(look: Look): Promise<void> {
    const worn = JSON.stringify([look, contentHash()]);
    if (worn === this.worn) return;
    const puppet = await loadPuppet(look);
    this.worn = worn;
    this.puppet = puppet;
    puppet.setAlive(true);
    puppet.turn(this.facing);
    fill(this.body, puppet.element);
  }

  stand(spot: Point, canEnter: boolean): void {
    this.element.style.transform = translation(spot);
    this.cue.textContent = text("map.enter");
    this.cue.hidden = !canEnter;
    this.puppet?.setWalking(false);
  }

  face(from: Point, to: Point): void {
    if (Math.abs(to[0] - from[0]) > 8) this.facing = to[0] > from[0] ? "right" : "left";
    this.puppet?.turn(this.facing);
  }

  async walk(line: Line, ms: number, signal: AbortSignal): Promise<void> {
    const end = nth(line, line.length);
    this.hideBubble();
    this.face(nth(line, 0), end);
    this.stand(end, false);
    if (reducedMotion()) return wait(ms / 2, signal);
    this.puppet?.setWalking(true);
    await animate(this.element, { transform: line.map(translation) }, { duration: ms }, signal);
    this.puppet?.setWalking(false);
  }

  /** Shows a speech bubble. `overhang` tells how far one of some width must shift to stay on the screen. */
  say(words: string, overhang: (width: number) => number): void {
    this.hideBubble();
    this.bubble.replaceChildren(styled(words));
    this.bubble.hidden = false;
    this.bubble.style.setProperty("--shift", `${overhang(this.bubble.offsetWidth)}px`);
    this.bubbleTimer = setTimeout(() => this.hideBubble(), 2600 + words.length * 45);
  }

  hideBubble(): void {
    clearTimeout(this.bubbleTimer);
    this.bubble.hidden = true;
  }
}
