/** Moves a picture that has no limbs: it leans, bends, squashes, turns and tumbles. */
import type { Motion, Pose } from "./pose";
import { type BodyPose, WHOLE_BODY_MOTIONS } from "./whole-body-motions";

export class WholeBody {
  constructor(
    private readonly width: number,
    private readonly height: number,
    private readonly dir: number,
  ) {}

  /** A motion's frames for a body without limbs: its own if it has some, or else derived from the limbs'. */
  framesFor(motion: Motion): Motion["frames"] {
    return (
      WHOLE_BODY_MOTIONS.get(motion) ?? motion.frames.map(([offset, pose, easing]) => [offset, limbless(pose), easing])
    );
  }

  transforms(pose: BodyPose): Record<string, string> {
    const { lift = 0, squash = 0, bend = 0, turn = 0, swell = 0, fallen = 0 } = pose;
    const { width, height, dir } = this;
    const long = width > height;
    // A long body swings its ends a long way, and lies down by rolling on to its back.
    const lean = (pose.root ?? 0) * Math.min(1, height / width + 0.15);
    const spin = (pose.spin ?? 0) + fallen * (long ? 180 : 90);
    // Taken as an oval, the body rests on the ground at any angle.
    const [tilt, lie] = [(lean * Math.PI) / 180, ((lean + spin) * Math.PI) / 180];
    const clearance = (Math.hypot(width * Math.sin(lie), height * Math.cos(lie)) - height * Math.cos(tilt)) / 2;
    const scale = `scale(${(1 + swell) * (1 + squash)}, ${(1 + swell) * (1 - squash)})`;
    return {
      root: `translateY(${-lift - clearance}px) rotate(${lean * dir}deg) skewX(${-bend * dir}deg) ${scale}`,
      tumble: `rotate(${spin * dir}deg) scaleX(${1 - 2 * turn})`,
      shadow: `scale(${1 - Math.min(lift / 300, 0.5)})`,
    };
  }
}

function limbless({ advance, lift = 0, squash = 0, root = 0, body = 0, head = 0, sorcery = 0 }: Pose): BodyPose {
  const glow = Math.max(sorcery, 0);
  return { advance, lift: lift + glow * 50, squash: squash * 2 - glow * 0.1, root: root * 1.6, bend: body + head / 2 };
}
