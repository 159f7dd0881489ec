/** Short-lived effects above the stage: flashes, sparks, damage numbers and missiles. */

import { artPath } from "../core/content";
import { el, gearIcon, icon } from "../core/dom";
import { animate, reducedMotion } from "../core/motion";
import { asGroup, isDrawing, loadSvg, svg } from "../core/svg";

/** A point on the stage: `x` as for actors, and `y` in a puppet's units above the ground. */
export interface Spot {
  x: number;
  y: number;
}

const SHAPES = {
  burst: `<path class="bold" d="M0-26L16-74 26-24 68-46 40-6 88 8 38 20 56 62 14 36-4 76-16 32-58 48-34 10-72-14-30-18-40-58Z"/>
    <path class="pale" d="M0-16L10-46 16-15 42-28 25-4 55 5 24 12 35 38 9 22-2 47-10 20-36 30-21 6-45-9-19-11-25-36Z"/>`,
  smear: `<path class="pale" d="M-70-96C40-84 86-6 44 96C30 92 18 88 12 76C44 14 20-52-70-96Z"/>
    <path class="tint" d="M-70-96C40-84 86-6 44 96C72-2 34-72-70-96Z"/>`,
  wave: `<path class="tint" d="M-22-88C46-52 46 52-22 88C16 44 16-44-22-88Z"/>
    <path class="pale" d="M20-66C70-36 70 36 20 66C48 32 48-32 20-66Z"/>`,
  puff: `<path class="pale" d="M-46 34C-92 28-92-34-50-40C-46-86 20-92 36-50C86-56 96 10 56 26C40 58-26 62-46 34Z"/>`,
};

function particleAt(spot: Spot, className: string, ...children: Array<Node | string>): HTMLElement {
  const element = el("div", `spark ${className}`, ...children);
  element.style.setProperty("--x", String(spot.x));
  element.style.setProperty("--y", String(spot.y));
  return element;
}

/** Returns a function that makes a new drawing of these shapes, which lie within 100 of the origin. */
export const drawing = (shapes: string) => (): SVGSVGElement =>
  Object.assign(svg("svg", { viewBox: "-100 -100 200 200" }), { innerHTML: shapes });

/** The transform that moves a particle at `to` a share of the way back to `from`, and `arc` units up. */
export const shift = (from: Spot, to: Spot, share: number, arc: number) =>
  `translate(calc(${(from.x - to.x) * share} * var(--span) / 100), calc(${(to.y - from.y) * share - arc} * var(--puppet-unit)))`;

const LABEL_MS = { alone: 1400, queued: 750 };

export class Particles {
  constructor(private readonly air: HTMLElement) {}

  flash(shape: keyof typeof SHAPES, spot: Spot, className = ""): void {
    const element = particleAt(spot, `${shape} ${className}`, drawing(SHAPES[shape])());
    const scale = ["scale(.5)", "scale(1.1)", "scale(1)", "scale(1.2)"];
    this.emit(element, { transform: scale, opacity: [1, 1, 1, 0], offset: [0, 0.15, 0.65, 1] }, 380);
  }

  /** Shows any picture for the length of its animation. */
  add(
    spot: Spot,
    className: string,
    picture: Node,
    keyframes: PropertyIndexedKeyframes,
    ms: number,
    delay = 0,
    signal?: AbortSignal,
  ): void {
    this.emit(particleAt(spot, className, picture), keyframes, ms, delay, signal);
  }

  /** Shows labels under a fighter's feet, one at a time, so that however many there are they hide nobody. */
  label(x: number, labels: Array<{ className: string; words: string }>): void {
    for (const old of this.air.querySelectorAll(`.label[data-x="${x}"]`)) old.remove();
    for (const [index, { className, words }] of labels.entries()) {
      const element = particleAt({ x, y: 0 }, `label ${className}`, words);
      element.dataset.x = String(x);
      const ms = index === labels.length - 1 ? LABEL_MS.alone : LABEL_MS.queued;
      this.emit(element, { opacity: [0, 1, 1, 0], offset: [0, 0.08, 0.92, 1] }, ms, index * LABEL_MS.queued);
    }
  }

  /** Throws a few icons outwards. */
  scatter(art: string, spot: Spot, count = 5): void {
    for (let index = 0; index < count && !reducedMotion(); index++) {
      const angle = ((index + Math.random()) / count) * Math.PI * 2;
      const thrown = `translate(${Math.cos(angle) * 330}%, ${Math.sin(angle) * 300}%) rotate(${angle}rad) scale(.6)`;
      this.emit(
        particleAt(spot, "mote", icon(art)),
        { transform: ["none", thrown], opacity: [1, 1, 0], easing: "ease-out" },
        560,
      );
    }
  }

  /** Pops words up and lets them drift off. They outlast a hurried round, so that they can still be read. */
  pop(className: string, spot: Spot, words: string, delay = 0): void {
    const frames = ["scale(.3)", "scale(1.3)", "scale(1)", "translateY(-.35em)", "translateY(-.6em)"];
    const keyframes = { transform: reducedMotion() ? "none" : frames, opacity: [0, 1, 1, 1, 0] };
    this.emit(
      particleAt(spot, `inked ${className}`, words),
      { ...keyframes, offset: [0, 0.08, 0.16, 0.85, 1] },
      1400,
      delay,
    );
  }

  /** Lobs a Sorcery's own picture, or the plain emblem if it has none. */
  async cast(art: string | null | undefined, from: Spot, to: Spot, ms: number, delay: number): Promise<void> {
    const missile = particleAt(
      to,
      to.x < from.x ? "missile leftward" : "missile",
      art ? await missileArt(art) : icon("sorcery"),
    );
    const transform = [
      `${shift(from, to, 1, 0)} scale(.4)`,
      `${shift(from, to, 0.55, 70)} scale(1)`,
      "scale(1.15)",
      "scale(1.3)",
    ];
    this.emit(missile, { transform, opacity: [1, 1, 1, 0], offset: [0, 0.4, 0.7, 1] }, ms / 0.7, delay);
  }

  private emit(
    element: HTMLElement,
    keyframes: PropertyIndexedKeyframes,
    duration: number,
    delay = 0,
    signal?: AbortSignal,
  ): void {
    this.air.append(element);
    animate(element, keyframes, { duration, delay }, signal).then(() => element.remove());
  }
}

async function missileArt(art: string): Promise<Element> {
  const path = artPath(`gear/${art}`);
  const drawing = isDrawing(path) && (await loadSvg(path));
  if (!drawing) return gearIcon(art);
  const cast = drawing.querySelector("[data-cast]");
  if (!cast) return drawing;
  // The cast may reuse the item's shapes, so they stay as definitions.
  const defs = svg("defs", {}, asGroup(drawing));
  cast.removeAttribute("display");
  drawing.append(defs, cast);
  drawing.setAttribute("viewBox", "-90 -90 180 180");
  return drawing;
}
