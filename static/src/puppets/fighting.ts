/** A fighter's twelve animations: a win, a loss and a draw for each attack, then intro, defeat and victory. */
import type { Attack, Result } from "../core/messages";
import type { Motion, Pose } from "./pose";

export const ROUND_MS = 1300;
/** Every round's motion lands its blow at this share of its time, then freezes until `THAW`. */
export const IMPACT = 0.38;
const THAW = 0.45;
export const COIL = 0.27;

const SNAP = "cubic-bezier(.6,0,.9,.5)";
export const FLING = "cubic-bezier(.1,.7,.3,1)";
export const DROP = "ease-in";

export const READY: Record<Attack, Pose> = {
  sword: { root: -5, body: -7, head: 3, "arm-front": 42, blade: 12, "arm-back": -20, "leg-back": -22, squash: 0.04 },
  shield: { root: -3, body: 6, head: 7, "arm-back": -26, "arm-front": -18, "leg-front": 16, shield: 0.3, squash: 0.07 },
  sorcery: { body: -7, head: -9, "arm-back": -62, "arm-front": 28, sorcery: 0.55, lift: 8, squash: -0.03 },
};
const COILED: Record<Attack, Pose> = {
  sword: { ...READY.sword, advance: -0.05, root: -8, body: -9, "arm-front": 62, blade: -8, squash: 0.1 },
  shield: { ...READY.shield, advance: -0.08, shield: 0.45, squash: 0.13 },
  sorcery: { ...READY.sorcery, body: -13, "arm-back": -84, "leg-front": 22, sorcery: 0.95, lift: 46, squash: -0.07 },
};
export const STRIDE: Pose = { "leg-back": -52, "leg-front": 46, tail: 42 };
const LUNGE: Pose = {
  ...STRIDE,
  root: 13,
  body: 8,
  head: -13,
  "arm-front": -138,
  blade: 86,
  "arm-back": 95,
  lift: 22,
};
const LOCKED: Pose = { ...LUNGE, root: 4, body: 2, head: -16, "arm-front": -170, blade: 70, lift: 0 };
const BASH: Pose = { ...STRIDE, root: 11, body: 9, head: -6, "arm-back": -34, "arm-front": 30, shield: 0.6, lift: 8 };
const CAST: Pose = { root: 6, body: 9, head: -6, "arm-back": -18, "arm-front": -24, tail: 32, sorcery: -0.4, lift: 30 };
export const REEL: Pose = {
  root: -19,
  body: -8,
  head: -11,
  "arm-back": -48,
  "arm-front": 44,
  "leg-back": -50,
  tail: 24,
};
export const LANDED: Pose = { squash: 0.13, body: 5, head: 5 };
const CHEER: Pose = { root: -4, head: -9, "arm-front": 74, blade: 12, "arm-back": -66, "leg-front": 36, tail: 30 };
const FLAT: Pose = { root: -78, head: 14, "arm-back": -52, "arm-front": -30, "leg-back": -34, lift: 46, advance: 0.36 };

/** The timing that all rounds share, so that any two fighters' blows meet. */
export function roundFrames<Shape>(
  ready: Shape,
  coiled: Shape,
  blow: Shape,
  after: Motion<Shape>["frames"],
): Motion<Partial<Shape>>["frames"] {
  return [[0, ready], [COIL, coiled, SNAP], [IMPACT, blow], [THAW, blow, FLING], ...after, [1, {}]];
}

function round(attack: Attack, blow: Pose, ...after: Motion["frames"]): Motion {
  return { ms: ROUND_MS, frames: roundFrames(READY[attack], COILED[attack], blow, after) };
}

export const ROUNDS: Record<Attack, Record<Result, Motion>> = {
  sword: {
    win: round(
      "sword",
      { ...LUNGE, advance: 0.36, squash: -0.07 },
      [0.58, { ...LUNGE, advance: 0.46, root: 15, blade: 98, lift: 0, squash: 0.08 }],
      [0.76, { advance: 0.18, root: -9, lift: 52, "arm-front": 30, blade: 10, "leg-back": -30 }, DROP],
      [0.88, LANDED],
    ),
    loss: round(
      "sword",
      { ...LUNGE, advance: 0.2, root: 8, squash: 0.1 },
      [0.64, { ...REEL, advance: -0.02, root: -24, blade: -110, lift: 84 }, DROP],
      [0.77, { ...LANDED, advance: -0.1, root: -9, blade: -40 }],
      [0.88, { advance: -0.1, root: 7, head: -10, blade: 12 }],
    ),
    draw: round(
      "sword",
      { ...LOCKED, advance: 0.08 },
      [0.54, { ...LOCKED, advance: 0.11, blade: 62, squash: 0.05 }],
      [0.62, { ...LOCKED, advance: 0.06, blade: 78 }, FLING],
      [0.78, { advance: -0.06, root: -10, lift: 40, blade: -20 }, DROP],
      [0.89, LANDED],
    ),
  },
  shield: {
    win: round(
      "shield",
      { ...COILED.shield, advance: 0.04, shield: 0.8 },
      [0.57, { ...BASH, advance: 0.28, squash: -0.06 }],
      [0.76, { advance: 0.2, root: -6, head: -8, "arm-back": -58, shield: 0.3, lift: 26 }, DROP],
      [0.88, LANDED],
    ),
    loss: round(
      "shield",
      { ...COILED.shield, squash: 0.2, head: 14 },
      [0.57, { ...REEL, root: 9, "leg-front": 48, lift: 96, squash: -0.14 }],
      [0.64, { ...REEL, root: -10, "leg-front": 20, lift: 104 }],
      [0.71, { ...REEL, root: 8, "leg-front": 48, lift: 92 }, DROP],
      [0.83, { ...LANDED, squash: 0.22 }],
    ),
    draw: round(
      "shield",
      { ...BASH, advance: 0.1, root: 6, squash: 0.09 },
      [0.62, { ...READY.shield, advance: -0.08, root: -13, lift: 22 }, DROP],
      [0.73, { ...READY.shield, advance: -0.08, squash: 0.14 }],
      [0.87, { ...READY.shield, head: -13, squash: -0.08 }],
    ),
  },
  sorcery: {
    win: round(
      "sorcery",
      { ...CAST, advance: 0.1 },
      [0.68, { ...CHEER, sorcery: 0.4, lift: 54, squash: -0.05 }, DROP],
      [0.86, LANDED],
    ),
    loss: round(
      "sorcery",
      { ...COILED.sorcery, root: -9, sorcery: -0.8, squash: 0.12 },
      [0.62, { ...REEL, advance: -0.04, root: -32, sorcery: -0.8, lift: 92 }, DROP],
      [0.75, { ...REEL, advance: -0.1, root: -18, squash: 0.16 }],
      [0.89, { advance: -0.1, root: 6, head: 9 }],
    ),
    draw: round(
      "sorcery",
      CAST,
      [0.62, { advance: -0.12, root: -13, head: -14, "arm-back": -70, tail: 50, lift: 34 }, DROP],
      [0.78, { ...LANDED, advance: -0.1 }],
      [0.9, { head: -9 }],
    ),
  },
};

const ready = (attack: Attack): Motion => ({
  ms: 110,
  holds: true,
  frames: [
    [0, {}],
    [1, READY[attack]],
  ],
});

const WIND_UPS = { sword: ready("sword"), shield: ready("shield"), sorcery: ready("sorcery") };

/** The pose before an attack: shown when a button is pressed, and by an enemy that gives its pick away. */
export const windUp = (attack: Attack) => WIND_UPS[attack];

export const FLINCH: Motion = {
  ms: 480,
  frames: [
    [0, {}, FLING],
    [0.3, { ...REEL, advance: -0.08, lift: 16 }, DROP],
    [0.7, LANDED],
    [1, {}],
  ],
};

export const INTRO: Motion = {
  ms: 700,
  frames: [
    [0, {}],
    [0.18, LANDED, FLING],
    [0.45, { ...CHEER, lift: 70, squash: -0.09, shield: 0.2, sorcery: 0.5 }, DROP],
    [0.68, { ...READY.sword, squash: 0.15 }],
    [1, {}],
  ],
};

export const DEFEAT: Motion = {
  ms: 900,
  holds: true,
  frames: [
    [0, {}],
    [0.2, { root: 9, head: 14, "arm-front": -20 }],
    [0.42, { root: -11, head: -12, squash: -0.06 }, DROP],
    [0.68, { ...FLAT, squash: 0.06 }, FLING],
    [0.82, { ...FLAT, root: -70, lift: 68 }, DROP],
    [1, FLAT],
  ],
};

export const VICTORY: Motion = {
  ms: 900,
  frames: [
    [0, {}],
    [0.14, LANDED, FLING],
    [0.34, { ...CHEER, lift: 84, squash: -0.08 }, DROP],
    [0.52, { ...CHEER, "leg-front": 0, squash: 0.12 }, FLING],
    [0.7, { ...CHEER, root: 5, lift: 48 }, DROP],
    [0.86, LANDED],
    [1, {}],
  ],
};

/** An attack on something that does not fight back. */
export const brandish = (attack: Attack): Motion => ({
  ms: 700,
  frames: [
    [0, {}],
    [0.3, COILED[attack], SNAP],
    [0.48, { sword: { ...LUNGE, advance: 0.3 }, shield: { ...BASH, advance: 0.2 }, sorcery: CAST }[attack], FLING],
    [0.84, LANDED],
    [1, {}],
  ],
});
