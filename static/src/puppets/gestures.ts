/** The gestures that actors can make in a scene. */
import type { Gesture } from "../core/messages";
import { brandish, FLINCH, VICTORY } from "./fighting";
import type { Motion, Pose } from "./pose";

/** Passes through the poses evenly, from rest and back to it. */
export function through<Shape = Pose>(ms: number, ...poses: NoInfer<Partial<Shape>>[]): Motion<Partial<Shape>> {
  const all = [{}, ...poses, {}];
  return { ms, frames: all.map((pose, index) => [index / (all.length - 1), pose]) };
}

const twice = (ms: number, first: Pose, second: Pose) => through(ms, first, second, first, second);

const SPRAWLED: Pose = {
  root: 76,
  head: -30,
  "arm-back": -70,
  "arm-front": 50,
  "leg-front": 44,
  lift: 52,
  advance: -0.35,
};
const RAISED: Pose = { "arm-back": -48, head: -9, body: -4, shield: 0.35 };

export const GESTURES: Record<Gesture, Motion> = {
  bow: through(900, { body: 26, head: 16, "arm-back": 50 }, { body: 28, head: 18, "arm-back": 50 }),
  cheer: VICTORY,
  fall: {
    ms: 620,
    holds: true,
    frames: [
      [0, {}, "ease-out"],
      [0.35, { root: 32, head: -16, "arm-back": -80, "arm-front": 70, "leg-front": 60, lift: 80 }, "ease-in"],
      [0.65, { ...SPRAWLED, squash: 0.08 }, "ease-out"],
      [0.82, { ...SPRAWLED, root: 68, lift: 72 }, "ease-in"],
      [1, SPRAWLED],
    ],
  },
  flinch: FLINCH,
  hop: through(460, { squash: 0.12 }, { lift: 56, squash: -0.08 }, { squash: 0.1 }),
  laugh: twice(760, { body: -9, head: -14, lift: 10 }, { body: -3, head: -6, squash: 0.05 }),
  nod: twice(640, { head: 12, body: 2 }, { head: -3 }),
  pocket: through(560, { "arm-back": 30, head: 9 }, { "arm-back": 96, head: 13, body: 5, shield: -0.8 }),
  point: through(
    800,
    { "arm-back": -44, body: -5 },
    { "arm-back": -20, body: 9, root: 4 },
    { "arm-back": -20, body: 8 },
  ),
  rise: {
    ms: 620,
    frames: [
      [0, SPRAWLED],
      [0.5, { root: -8, lift: 60, squash: -0.08 }, "ease-in"],
      [0.78, { squash: 0.14 }],
      [1, {}],
    ],
  },
  shake: twice(620, { head: -11, body: -2 }, { head: 11, body: 2 }),
  shiver: through(640, ...Array.from({ length: 9 }, (_, i) => ({ root: i % 2 ? 2.5 : -2.5, squash: 0.05 }))),
  show: through(1100, RAISED, { ...RAISED, head: -12, lift: 6 }, RAISED),
  shrug: through(800, ...[0, 8].map((head) => ({ "arm-back": -46, "arm-front": 46, head, squash: -0.04 }))),
  stomp: twice(700, { "leg-back": -46, root: -6, lift: 16, "arm-front": 30 }, { squash: 0.12, body: 5 }),
  wave: twice(1100, { "arm-back": -76, head: -6 }, { "arm-back": -34, head: -3 }),
  sword: brandish("sword"),
  shield: brandish("shield"),
  sorcery: brandish("sorcery"),
};
