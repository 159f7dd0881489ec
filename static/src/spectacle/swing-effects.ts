/** What is seen of a chop, a slap or a throw, besides the fighter. */
import { gearIcon, icon } from "../core/dom";
import { animate, reducedMotion } from "../core/motion";
import { IMPACT, ROUND_MS } from "../puppets/fighting";
import type { Actor } from "../stage/actor";
import { drawing, type Particles, type Spot, shift } from "../stage/particles";
import { type Swing, THROW } from "./swing-motions";

const CLEFT = drawing(`<path class="tint" d="M-52-104C16-84 40-10 14 98C2 20-8-44-52-104Z"/>
  <path class="pale" d="M-52-104C6-76 26-8 14 98C-4 24-14-40-52-104Z"/>
  <path class="pale" d="M-62-62C-36-30-28 6-26 44C-38 6-46-26-62-62ZM44-56C58-22 56 16 44 52C46 14 48-20 44-56Z"/>`);
const DUST =
  drawing(`<path class="pale" d="M-30 20C-44-4-70-14-78 4C-100-2-104 22-88 24ZM30 20C44-4 70-14 78 4C100-2 104 22 88 24Z"/>
  <path class="bold" d="M-26 22L-34-14-12 6 0-30 12 6 36-12 26 22Z"/>`);
const SMACK = drawing(`<path class="tint" d="M-100 26C-50-44 50-52 98-6C40-24-40-14-100 26Z"/>
  <path class="pale" d="M-100 26C-44-30 46-38 98-6C40-14-40-4-100 26ZM-72 48C-30 20 24 14 66 22C20 24-28 32-72 48Z"/>
  <path class="bold" d="M52-44L62-80 76-72ZM78-30L110-48 112-32ZM80 22L110 36 100 48Z"/>`);

/** Marks where a swing lands. `heading` holds the classes that tint and turn it. */
export function showSwingImpact(particles: Particles, swing: Swing, spot: Spot, heading: string): void {
  const opacity = [1, 1, 0];
  if (swing === "chop") {
    const transform = ["translateY(-30%) scaleY(.4)", "none", "translateY(6%)"];
    particles.add(spot, `smear ${heading}`, CLEFT(), { transform, opacity, offset: [0, 0.2, 1] }, 420);
    particles.add(
      { ...spot, y: 20 },
      "wave",
      DUST(),
      { transform: ["scale(.5)", "none", "scale(1.3, 1)"], opacity },
      480,
    );
  } else if (swing === "slap") {
    particles.add(spot, `smear ${heading}`, SMACK(), { transform: ["scaleX(.5)", "none", "scale(1.1)"], opacity }, 300);
    const back = { transform: ["scale(.5, -.8)", "scale(.8, -.8)", "scale(.9, -.9)"], opacity };
    particles.add({ ...spot, y: spot.y - 50 }, `smear ${heading}`, SMACK(), back, 300, 270);
  }
}

/** Sends the thrower's weapon spinning to `to` and back. Without one in hand, it throws `art` or the plain emblem. */
export function throwWeapon(
  particles: Particles,
  thrower: Actor,
  art: string | null,
  [from, to]: [Spot, Spot],
  signal: AbortSignal,
): void {
  const held = thrower.element.querySelector<SVGGElement>('[data-part="socket-sword"]');
  const [delay, duration] = [THROW.leaves * ROUND_MS, (THROW.caught - THROW.leaves) * ROUND_MS];
  const turns = reducedMotion() ? 0 : Math.sign(to.x - from.x);
  const at = (share: number, arc: number, turn: number) => `${shift(from, to, share, arc)} rotate(${turn * turns}turn)`;
  const hit = (IMPACT - THROW.leaves) / (THROW.caught - THROW.leaves);
  const flight = {
    transform: [at(1, 0, 0), at(0.5, 190, 0.6), at(0, 0, 1.25), at(0, 0, 1.25), at(0.5, 240, 0.1), at(1, 20, -1)],
    offset: [0, hit / 2, hit, hit + 0.12, 0.72, 1],
    opacity: [1, 1],
  };
  const weapon = (held && copyOf(held, thrower.scale * 1.3)) ?? (art ? gearIcon(art) : icon("sword"));
  particles.add(to, "missile thrown", weapon, flight, duration, delay, signal);
  if (held) animate(held, { opacity: [0, 0] }, { delay, duration }, signal);
}

/** Copies a part of a puppet into a drawing of its own. */
function copyOf(part: SVGGElement, scale: number): SVGSVGElement | undefined {
  const { x, y, width, height } = part.getBBox();
  if (!width || !part.ownerSVGElement) return undefined;
  const copy = part.ownerSVGElement.cloneNode() as SVGSVGElement;
  copy.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
  copy.style.setProperty("--size", String(width * scale));
  copy.append(part.cloneNode(true));
  return copy;
}
