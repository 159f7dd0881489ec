/** Turns lists of poses into animations of a puppet's parts. */
import { animate, reducedMotion } from "../core/motion";
import { JOINTS, type Motion, type Pose } from "./pose";
import type { Puppet } from "./puppet";

/** Parts that trail the body's lean, and by how much. */
const TRAILING = { sprout: -1.6, ribbon: -1.6, "ear-front": -1.3, "ear-back": -0.8, "socket-hat": -0.45 };
const TRAIL_MS = 60;

function transforms(puppet: Puppet, pose: Pose): Record<string, string> {
  if (puppet.wholeBody) return puppet.wholeBody.transforms(pose);
  const limbed = puppet.build === "biped" || puppet.build === "flyer";
  const turn = (degrees = 0) => `rotate(${degrees * puppet.dir}deg)`;
  const swing = (joint: (typeof JOINTS)[number]) => (pose[joint] ?? 0) * (/^(arm|leg)/.test(joint) ? puppet.reach : 1);
  const swell = (amount = 0) => `scale(${1 + amount})`;
  // What a build lacks in limbs it makes up with its whole body.
  const squash = (pose.squash ?? 0) * (puppet.build === "blob" ? 2.2 : 1);
  const lean = (pose.root ?? 0) + (pose.body ?? 0);
  const butt = puppet.build === "beast" ? (pose.blade ?? 0) * 0.22 : 0;
  return {
    ...Object.fromEntries(JOINTS.map((joint) => [joint, turn(swing(joint))])),
    ...Object.fromEntries(Object.entries(TRAILING).map(([part, share]) => [part, turn(lean * share)])),
    root: `translateY(${-(pose.lift ?? 0)}px) ${turn(pose.root)} scale(${1 + squash}, ${1 - squash})`,
    head: turn(swing("head") + butt),
    shadow: swell(-Math.min(Math.max(pose.lift ?? 0, 0) / 300, 0.5)),
    "socket-sword": turn(limbed && pose.blade !== undefined ? pose.blade - swing("arm-front") : 0),
    "socket-shield": swell((pose.shield ?? 0) * (limbed ? 1 : 0.25)),
    "socket-sorcery": swell(pose.sorcery),
  };
}

/** The same pose for something massive, which barely leans or leaves the ground, and sinks where another would fall. */
function massive({ root = 0, body = 0, lift = 0, squash = 0, advance = 0, ...pose }: Pose): Pose {
  const sunk = Math.max(0, Math.abs(root) - 40) / 110;
  const slight = { root: sunk ? 0 : root * 0.3, body: body * 0.5, lift: sunk ? 0 : lift * 0.3 };
  return { ...pose, ...slight, squash: squash * 0.7 + sunk, advance: sunk ? 0 : advance };
}

/** Plays a motion. `gap` is the distance to the opponent, as a share of the puppet's own width. */
export async function playMotion(
  puppet: Puppet,
  motion: Motion,
  gap: number,
  signal?: AbortSignal,
  giant = false,
): Promise<void> {
  stopMotion(puppet);
  const options: KeyframeAnimationOptions = { id: "motion", duration: motion.ms, fill: motion.holds ? "both" : "none" };
  const travel = reducedMotion() ? 0.15 : 1;
  const frames = (puppet.wholeBody?.framesFor(motion) ?? motion.frames)
    .map(([offset, pose, easing]) => [offset, giant ? massive(pose) : pose, easing] as const)
    .map(([offset, pose, easing = "ease-in-out"]) => ({
      timing: { offset, easing },
      parts: transforms(puppet, { ...pose, lift: (pose.lift ?? 0) * travel }),
      whole: `translateX(${(pose.advance ?? 0) * gap * puppet.dir * travel * 100}%)`,
    }));

  for (const [name, resting] of Object.entries(transforms(puppet, {}))) {
    const part = puppet.part(name);
    if (!part || frames.every(({ parts }) => parts[name] === resting)) continue;
    const keyframes = frames.map(({ timing, parts }) => ({ ...timing, transform: parts[name] }));
    animate(part, keyframes, { ...options, delay: name in TRAILING ? TRAIL_MS : 0 }, signal);
  }
  const keyframes = frames.map(({ timing, whole }) => ({ ...timing, transform: whole }));
  await animate(puppet.element, keyframes, options, signal);
}

export function stopMotion(puppet: Puppet): void {
  for (const animation of puppet.element.getAnimations({ subtree: true })) {
    if (animation.id === "motion") animation.cancel();
  }
}
