/** The picture and sound of each element as its Sorcery lands. Each has its own shape and motion, not only a colour. */
import type { ElementDefinition } from "../core/messages";
import { reducedMotion } from "../core/motion";
import { elementOf } from "../items/elements";
import { playSound } from "../sound";
import { drawing, type Particles, type Spot } from "../stage/particles";

interface Impact {
  sound: string;
  shape: () => SVGSVGElement;
  /** How the shape appears, peaks, lingers and goes. */
  motion: string[];
  /** It stands on the ground, rather than where the spell struck. */
  grounded?: boolean;
  debris: () => SVGSVGElement;
  /** How far the debris has risen midway and at the end, in its own heights. */
  rise: [number, number];
}

const inked = (shapes: string, width = 4) =>
  drawing(`<g stroke="#3a2433" stroke-width="${width}" stroke-linejoin="round" stroke-linecap="round">${shapes}</g>`);

const WHIRL =
  "M-78-66C-30-92 76-84 78-58S-58-26-62-42M-60-14C-20 8 62-8 60-28M-44 20C-14 38 46 24 44 6M-24 52C-4 64 32 54 30 40M-6 80Q10 86 18 72";

const IMPACTS: Record<NonNullable<ElementDefinition["impact"]>, Impact> = {
  flame: {
    sound: "impact-fire",
    shape:
      inked(`<path fill="var(--tint-main, #f0562f)" d="M-48 96C-92 72-84 24-70-8Q-64 14-50 18C-62-22-40-44-34-70Q-26-46-14-40C-18-68 0-88 18-102C12-66 40-52 40-22Q54-32 56-52C80-20 66 6 68 24Q80 18 84 4C94 50 80 80 48 96Z"/>
      <path fill="var(--tint-mid, #ffa23a)" stroke="none" d="M-36 94C-66 74-62 52-58 36Q-44 48-34 44C-42 16-30 0-26-18Q-16-2-4-2C-8-22-2-38 8-52C12-24 32-14 30 16Q42 12 48 0C62 40 66 74 36 94Z"/>
      <path fill="var(--tint-pale, #fff0a8)" stroke="none" d="M-18 94C-38 78-30 58-22 44Q-16 56-6 56C-10 40-2 28 6 16C10 40 40 66 20 94Z"/>`),
    motion: ["scale(.7, .1)", "scale(.9, 1.15) skewX(-6deg)", "scale(1, .95) skewX(6deg)", "scale(.5, 1.3)"],
    grounded: true,
    debris: inked(
      `<path fill="var(--tint-mid, #ffc23d)" d="M8-90C16-30 66-10 56 40S-50 100-58 36Q-56 0-30-24Q-24 0-12 0Q-20-50 8-90Z"/>`,
      16,
    ),
    rise: [3, 7],
  },
  splash: {
    sound: "impact-water",
    shape:
      inked(`<path fill="var(--tint-main, #4fb0ea)" d="M-52 62C-56 30-76 14-92 10C-108 0-94-20-80-8Q-60 14-44 14C-42-14-52-36-62-50C-70-70-44-76-42-54Q-34-22-16-14C-6-34-8-58-10-76C-10-100 18-98 12-74Q8-36 22-16C38-22 46-40 50-52C58-72 80-58 66-42Q48-12 50 14C64 14 74 4 82-4C98-14 106 8 90 14Q60 30 54 62Q0 84-52 62Z"/>
      <path fill="var(--tint-pale, #c9f0ff)" stroke="none" d="M-34 58Q-36 40-50 30Q-24 36-26 4Q-6 22 2-14Q12 20 32 4Q28 36 52 30Q38 42 36 58Q0 70-34 58Z"/>
      <path fill="none" stroke="#fff" d="M-2-84v10M-55-60l4 8M61-55l-4 7"/>`),
    motion: ["scale(.2)", "scale(1, 1.1)", "scale(1.1, .95)", "translateY(30%) scale(1.3, .4)"],
    debris: inked(`<path fill="var(--tint-mid, #8fd6fa)" d="M0-90C20-40 58-10 56 34S-56 104-56 34Q-50-10 0-90Z"/>`, 16),
    rise: [3.5, -4],
  },
  whirl: {
    sound: "impact-air",
    shape:
      inked(`<path fill="var(--tint-mid, #e6fbf2)" opacity=".55" stroke="none" d="M-78-66C-30-92 76-84 78-58L44 6 18 76-6 80Z"/>
      <path fill="none" stroke-width="15" d="${WHIRL}"/><path fill="none" stroke="var(--tint-mid, #e6fbf2)" stroke-width="8" d="${WHIRL}"/>`),
    motion: [
      "scale(.3, .5)",
      "scale(1.15, 1) skewX(-12deg)",
      "scale(1.2, 1.1) skewX(12deg)",
      "translateY(-25%) scale(1.3, 1.1) skewX(-12deg)",
    ],
    grounded: true,
    debris: inked(
      `<path fill="var(--tint-main, #9fdc7a)" d="M-84 50C-70-50 10-80 84-60C70 30 10 80-84 50ZM-84 50L20-16"/>`,
      16,
    ),
    rise: [1, 4.5],
  },
  spikes: {
    sound: "impact-earth",
    shape: inked(`<path fill="var(--tint-main, #a9784e)" d="M-88 94L-94 26-66 44-40 94ZM40 94L62 24 92 2 86 94Z"/>
      <path fill="var(--tint-mid, #c2925e)" d="M-62 96L-58 10-38-22-16 30 6-62 30-34 44 40 60 96Z"/>
      <path fill="#5b1f5a" opacity=".25" stroke="none" d="M6-62L30-34 44 40 60 96H18L20-4ZM-38-22L-16 30-24 96H-38ZM92 2L86 94H70Z"/>
      <path fill="none" stroke-width="3" d="M-16 30L-24 70M2 14l10 16-8 18M-50 50l10 8"/>
      <path fill="var(--tint-dark, #7a5238)" d="M-100 98Q-92 78-72 86Q-56 72-38 86Q-14 74 6 86Q30 72 48 86Q84 72 100 98Z"/>`),
    motion: ["scaleY(0)", "scaleY(1.1)", "scaleY(1)", "scaleY(.2)"],
    grounded: true,
    debris: inked(`<path fill="var(--tint-main, #a9784e)" d="M-70-20L-20-70 56-50 76 20 20 70-54 50Z"/>`, 16),
    rise: [2.5, -4.5],
  },
};

const DEBRIS = 7;
const GROUNDED_Y = 150;

/** Redraws a shape in shades of an element's own colour, if it has one. */
function tinted(picture: SVGSVGElement, colour?: string): SVGSVGElement {
  const shades = { main: "#fff 0%", mid: "#fff 35%", pale: "#fff 75%", dark: "#000 30%" };
  for (const [shade, mix] of colour ? Object.entries(shades) : []) {
    picture.style.setProperty(`--tint-${shade}`, `color-mix(in srgb, ${colour}, ${mix})`);
  }
  return picture;
}

export function showElementImpact(particles: Particles, element: string, spot: Spot): void {
  const { impact, colour, sound } = elementOf(element);
  const look = IMPACTS[impact ?? "splash"];
  const { shape, motion, grounded, debris, rise } = look;
  const frames = { transform: reducedMotion() ? "none" : motion, opacity: [1, 1, 1, 0], offset: [0, 0.2, 0.6, 1] };
  particles.add(
    grounded ? { ...spot, y: GROUNDED_Y } : spot,
    `impact ${grounded ? "grounded" : ""}`,
    tinted(shape(), colour),
    frames,
    680,
  );
  playSound(sound ?? look.sound);
  for (let index = 0; index < DEBRIS && !reducedMotion(); index++) {
    const [across, vigour] = [(index / (DEBRIS - 1) - 0.5) * 1300, 70 + Math.random() * 50];
    const at = (share: number, height: number) =>
      `translate(${across * share}%, ${-height * vigour}%) rotate(${(across * share) / 4}deg)`;
    const flight = {
      transform: ["none", at(0.6, rise[0]), at(1, rise[1])],
      opacity: [1, 1, 1, 0],
      easing: ["ease-out", "ease-in"],
    };
    particles.add(spot, "mote", tinted(debris(), colour), flight, 760);
  }
}
