/** How a Sword wins, loses and draws when it chops, slaps or is thrown. A thrust is in puppets/fighting.ts. */
import type { MoveView, Result } from "../core/messages";
import { DROP, FLING, LANDED, READY, REEL, ROUND_MS, roundFrames, STRIDE } from "../puppets/fighting";
import type { Motion, Pose } from "../puppets/pose";

export type Swing = Exclude<MoveView["swing"], "thrust" | undefined>;

const OVERHEAD: Pose = { root: -14, body: -10, head: -8, "arm-front": 96, blade: -50, lift: 120, squash: -0.12 };
const CLEAVE: Pose = { ...STRIDE, root: 9, body: 7, head: -10, "arm-front": -128, blade: 98, squash: 0.1 };
const TWISTED: Pose = { root: -16, body: -14, head: 14, "arm-front": 30, blade: -105, advance: 0.08, squash: 0.08 };
const FOREHAND: Pose = { root: 10, body: 12, head: -18, "arm-front": -160, blade: 62, "leg-back": -60, lift: 12 };
const BACKHAND: Pose = { root: -9, body: -10, head: 10, "arm-front": -40, blade: -50, "leg-front": 30, lift: 20 };
const AIMING: Pose = { root: -18, body: -10, head: 16, "arm-front": 100, blade: -70, "leg-front": 56, advance: -0.08 };
const RELEASED: Pose = { ...STRIDE, root: 9, body: 7, head: -14, "arm-front": -150, "arm-back": 60, advance: 0.04 };
const CATCHING: Pose = { root: -6, head: -12, "arm-front": 80, lift: 44, squash: -0.06 };

/** The share of a round at which a thrown weapon leaves the hand, and at which it is back. */
export const THROW = { leaves: 0.2, caught: 0.8 };

const KNOCKED_BACK: Motion["frames"] = [
  [0.64, { ...REEL, advance: -0.02, root: -24, lift: 84 }, DROP],
  [0.77, { ...LANDED, advance: -0.1, root: -9 }],
  [0.88, { advance: -0.1, root: 7, head: -10 }],
];
const BOUNCED_OFF: Motion["frames"] = [
  [0.7, { advance: -0.06, root: -14, lift: 50, "arm-front": 70, blade: -40 }, DROP],
  [0.86, LANDED],
];

const swing = (coiled: Pose, blow: Pose, after: Motion["frames"]): Motion => ({
  ms: ROUND_MS,
  frames: roundFrames(READY.sword, coiled, blow, after),
});

const thrown = (...after: Motion["frames"]): Motion => ({
  ms: ROUND_MS,
  frames: [
    [0, READY.sword],
    [THROW.leaves - 0.05, AIMING, FLING],
    [0.26, RELEASED],
    [0.45, RELEASED, FLING],
    ...after,
    [1, {}],
  ],
});

export const SWINGS: Record<Swing, Record<Result, Motion>> = {
  chop: {
    win: swing({ ...OVERHEAD, advance: 0.14 }, { ...CLEAVE, advance: 0.34 }, [
      [0.6, { ...CLEAVE, advance: 0.34, blade: 116, squash: 0.15 }],
      [0.78, { advance: 0.16, root: -12, "arm-front": 50, blade: -20, lift: 36 }, DROP],
      [0.89, LANDED],
    ]),
    loss: swing({ ...OVERHEAD, advance: 0.08 }, { ...CLEAVE, advance: 0.2, blade: 70, lift: 30 }, KNOCKED_BACK),
    draw: swing(OVERHEAD, { ...CLEAVE, advance: 0.09, "arm-front": -165, blade: 66, lift: 20 }, BOUNCED_OFF),
  },
  slap: {
    win: swing(TWISTED, { ...FOREHAND, advance: 0.36 }, [
      [0.53, { ...BACKHAND, advance: 0.34 }],
      [0.6, { ...FOREHAND, advance: 0.38, blade: 84 }],
      [0.76, { advance: 0.18, root: -8, head: -12, blade: 24, lift: 30 }, DROP],
      [0.88, LANDED],
    ]),
    loss: swing(TWISTED, { ...FOREHAND, advance: 0.2 }, KNOCKED_BACK),
    draw: swing(TWISTED, { ...FOREHAND, advance: 0.09 }, [
      [0.51, { ...BACKHAND, advance: 0.08 }],
      [0.57, { ...FOREHAND, advance: 0.09 }],
      ...BOUNCED_OFF,
    ]),
  },
  throw: {
    win: thrown([0.62, { head: -10 }], [THROW.caught, CATCHING, DROP], [0.9, LANDED]),
    loss: thrown(...KNOCKED_BACK),
    draw: thrown([0.62, { squash: 0.16, head: 12 }], [THROW.caught, CATCHING, DROP], [0.9, LANDED]),
  },
};
