/** The types of an animation: a pose, and a motion through several. */

export const JOINTS = ["root", "body", "head", "arm-front", "arm-back", "leg-front", "leg-back", "tail"] as const;

/** Angles are clockwise degrees for a puppet that faces right. Lengths are in the drawing's units. */
export interface Pose extends Partial<Record<(typeof JOINTS)[number], number>> {
  /** The share of the way to the opponent. */
  advance?: number;
  lift?: number;
  /** Above 0 is wide and low, below 0 tall and thin. */
  squash?: number;
  /** The sword's own angle, whatever the arm is doing. */
  blade?: number;
  /** How much the shield and the sorcery swell. */
  shield?: number;
  sorcery?: number;
}

export interface Motion<Shape = Pose> {
  ms: number;
  /** Each pose with the share of the time at which it is reached, and how to ease out of it. */
  frames: Array<[offset: number, pose: Shape, easing?: string]>;
  /** The last pose stays until the next motion. */
  holds?: boolean;
}
