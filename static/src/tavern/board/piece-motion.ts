/** Moves the pieces of any table game. */

import { animate, reducedMotion, wait } from "../../core/motion";

/** With reduced motion, or nothing to move, it only waits as long, so that each step can still be followed. */
export function animateOrWait(
  element: Element | null | undefined,
  frames: Keyframe[] | PropertyIndexedKeyframes,
  options: KeyframeAnimationOptions & { duration: number },
  signal: AbortSignal,
): Promise<void> {
  return element && !reducedMotion() ? animate(element, frames, options, signal) : wait(options.duration, signal);
}
