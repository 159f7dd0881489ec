/**
 * The animations again, for a body with no limbs. Each attack has a shape of its own, so that it reads without its
 * weapon: a sword rears back and whips forward, a shield hunkers down and barges, and sorcery floats and twirls.
 */
import { DEFEAT, DROP, FLING, INTRO, ROUNDS, roundFrames, VICTORY, windUp } from "./fighting";
import { GESTURES, through } from "./gestures";
import type { Motion, Pose } from "./pose";

export interface BodyPose extends Pick<Pose, "advance" | "lift" | "squash" | "root"> {
  /** Degrees that the top leans forward while the feet stay flat. */
  bend?: number;
  /** Degrees of somersault. */
  spin?: number;
  /** At 1 it has its back turned. */
  turn?: number;
  swell?: number;
  /** At 1 it lies on its face, and at -1 on its back. */
  fallen?: number;
}

type Frames = Motion<BodyPose>["frames"];

const READY = {
  sword: { root: -12, bend: -10 },
  shield: { squash: 0.2 },
  sorcery: { lift: 50, squash: -0.1 },
} satisfies Record<string, BodyPose>;
const COILED = {
  sword: { advance: -0.08, root: -22, bend: -16, squash: 0.05 },
  shield: { advance: -0.08, squash: 0.32, bend: 6 },
  sorcery: { lift: 105, squash: -0.18, swell: 0.06 },
} satisfies Record<string, BodyPose>;
const SLASH: BodyPose = { root: 26, bend: 18, lift: 24 };
const WALL: BodyPose = { squash: 0.22, swell: 0.12 };
const CAST: BodyPose = { lift: 95, swell: 0.2, bend: 12 };
const LANDED: BodyPose = { squash: 0.2 };
const SPRAWLED: BodyPose = { fallen: 1 };

const round = (attack: keyof typeof READY, blow: BodyPose, ...after: Frames) =>
  roundFrames<BodyPose>(READY[attack], COILED[attack], blow, after);
/** A somersault ends a whole turn on, which looks the same as none. */
const spun = (spin: number, frames: Frames): Frames => [...frames.slice(0, -1), [1, { spin }]];
const evenly = (...poses: BodyPose[]) => through<BodyPose>(0, ...poses).frames;
const twice = (first: BodyPose, second: BodyPose) => evenly(first, second, first, second);

const { sword, shield, sorcery } = ROUNDS;

export const WHOLE_BODY_MOTIONS = new Map<Motion, Frames>([
  ...(["sword", "shield", "sorcery"] as const).map((attack): [Motion, Frames] => [
    windUp(attack),
    [
      [0, {}],
      [1, READY[attack]],
    ],
  ]),
  [
    sword.win,
    round(
      "sword",
      { ...SLASH, advance: 0.3 },
      [0.58, { advance: 0.42, root: 32, bend: 20, squash: 0.08 }],
      [0.76, { advance: 0.18, root: -12, lift: 70, squash: -0.1 }, DROP],
      [0.88, LANDED],
    ),
  ],
  [
    sword.loss,
    spun(
      -360,
      round(
        "sword",
        { ...SLASH, advance: 0.16, squash: -0.16 },
        [0.64, { advance: -0.02, spin: -200, lift: 110 }, "linear"],
        [0.78, { advance: -0.1, spin: -360 }],
        [0.87, { advance: -0.1, spin: -360, squash: 0.24, bend: -10 }],
      ),
    ),
  ],
  [
    sword.draw,
    round(
      "sword",
      { advance: 0.08, root: 16, bend: 8 },
      [0.52, { advance: 0.1, root: 9, bend: 18 }],
      [0.58, { advance: 0.06, root: 18, bend: 2 }],
      [0.64, { advance: 0.1, root: 9, bend: 18 }, FLING],
      [0.79, { advance: -0.08, root: -16, lift: 36 }, DROP],
      [0.89, LANDED],
    ),
  ],
  [
    shield.win,
    round(
      "shield",
      { ...WALL, advance: 0.04 },
      [0.58, { ...WALL, advance: 0.34, bend: 16 }],
      [0.76, { advance: 0.2, swell: 0.14, bend: -10, squash: -0.06 }],
      [0.88, { squash: 0.1 }],
    ),
  ],
  [
    shield.loss,
    round(
      "shield",
      { squash: 0.36, swell: -0.08 },
      [0.56, { squash: 0.6, swell: -0.2 }],
      [0.7, { squash: 0.6, swell: -0.2, bend: -20 }, FLING],
      [0.81, { squash: -0.22, lift: 30, bend: 10 }],
      [0.91, { squash: 0.1, bend: -8 }],
    ),
  ],
  [
    shield.draw,
    round(
      "shield",
      { ...WALL, advance: 0.1, bend: 8 },
      [0.6, { advance: -0.12, squash: 0.2, root: -14, lift: 20 }, DROP],
      [0.72, { advance: -0.12, squash: 0.28, bend: 14 }],
      [0.86, { advance: -0.06, squash: 0.14, bend: -10 }],
    ),
  ],
  [
    sorcery.win,
    round(
      "sorcery",
      { ...CAST, advance: 0.1 },
      [0.6, { lift: 125, turn: 1, squash: -0.1 }],
      [0.74, { lift: 105, swell: 0.1 }],
      [0.92, { squash: 0.08 }],
    ),
  ],
  [
    sorcery.loss,
    round(
      "sorcery",
      { lift: 100, swell: -0.16, root: -14 },
      [0.56, { advance: -0.06, lift: 120, swell: -0.24, spin: -50 }, DROP],
      [0.7, { advance: -0.08, swell: -0.2, spin: -70, squash: 0.2 }, FLING],
      [0.8, { advance: -0.08, swell: -0.14, spin: -40, lift: 26 }],
      [0.9, { advance: -0.05, squash: 0.12, bend: 10 }],
    ),
  ],
  [
    sorcery.draw,
    round(
      "sorcery",
      CAST,
      [0.6, { advance: -0.14, lift: 90, root: -20, bend: -14 }],
      [0.74, { advance: -0.04, lift: 56, root: 12 }],
      [0.88, { advance: -0.06, lift: 18, root: -7 }],
    ),
  ],
  [
    INTRO,
    [
      [0, {}],
      [0.18, LANDED, FLING],
      [0.42, { lift: 50, swell: 0.16, squash: -0.12, bend: -10 }, DROP],
      [0.62, { squash: 0.18, swell: 0.08, bend: 18 }],
      [0.8, { swell: 0.06, bend: 14 }],
      [1, {}],
    ],
  ],
  [
    VICTORY,
    [
      [0, {}],
      [0.14, LANDED, FLING],
      [0.34, { lift: 110, squash: -0.14, root: -12 }, DROP],
      [0.52, { ...LANDED, turn: 1 }, FLING],
      [0.7, { lift: 70, squash: -0.1, root: 12, turn: 1 }, DROP],
      [0.86, LANDED],
      [1, {}],
    ],
  ],
  [
    DEFEAT,
    [
      [0, {}],
      [0.2, { bend: 18, squash: 0.1 }],
      [0.42, { bend: -12, squash: -0.1, lift: 30 }, DROP],
      [0.68, { fallen: -1, squash: 0.16 }, FLING],
      [0.82, { fallen: -0.94, lift: 26 }, DROP],
      [1, { fallen: -1, squash: 0.06 }],
    ],
  ],
  [
    GESTURES.fall,
    [
      [0, {}, "ease-out"],
      [0.35, { fallen: 0.4, lift: 70 }, DROP],
      [0.65, { ...SPRAWLED, squash: 0.16 }, "ease-out"],
      [0.82, { fallen: 0.94, lift: 22 }, DROP],
      [1, SPRAWLED],
    ],
  ],
  [
    GESTURES.rise,
    [
      [0, SPRAWLED],
      [0.5, { root: -8, lift: 60, squash: -0.12 }, DROP],
      [0.78, LANDED],
      [1, {}],
    ],
  ],
  [GESTURES.bow, evenly({ root: 14, bend: 20, squash: 0.14 }, { root: 16, bend: 22, squash: 0.16 })],
  [GESTURES.laugh, twice({ bend: -14, lift: 16, squash: -0.06 }, { bend: -9, squash: 0.1 })],
  [GESTURES.nod, twice({ bend: 9, squash: 0.09 }, { squash: -0.02 })],
  [GESTURES.pocket, evenly({ turn: 1 }, { turn: 1, bend: -8, squash: 0.12 }, { turn: 1 })],
  [GESTURES.point, evenly({ bend: -8 }, { advance: 0.08, bend: 22, squash: -0.06 }, { advance: 0.08, bend: 20 })],
  [GESTURES.shake, twice({ turn: 0.14, bend: -7 }, { bend: 7 })],
  [GESTURES.show, evenly({ swell: 0.1, bend: -6 }, { swell: 0.13, bend: -8, lift: 10 }, { swell: 0.1, bend: -6 })],
  [GESTURES.shrug, evenly({ squash: -0.14 }, { squash: -0.14, root: 7 }, { squash: 0.1 })],
  [GESTURES.stomp, twice({ root: -12, lift: 34 }, { squash: 0.24 })],
  [GESTURES.wave, twice({ root: -11, bend: -6, squash: -0.05 }, { root: 9, bend: 6, squash: -0.05 })],
]);
