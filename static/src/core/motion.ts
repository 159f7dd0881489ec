/** Waiting and animating, in ways that a signal can cut short. */

const reducedMotionQuery = matchMedia("(prefers-reduced-motion: reduce)");

export const reducedMotion = () => reducedMotionQuery.matches;

let tempo = 1;

/** Sets the speed of every wait and animation, for a replay watched faster or slower. */
export function setTempo(times: number): void {
  tempo = times;
}

export function wait(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    if (signal?.aborted) return resolve();
    const done = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", done);
      resolve();
    };
    const timer = setTimeout(done, ms / tempo);
    signal?.addEventListener("abort", done);
  });
}

/** Resolves when the animation ends, is cancelled, or is sent to its end by the signal. */
export async function animate(
  element: Element,
  keyframes: Keyframe[] | PropertyIndexedKeyframes,
  options: KeyframeAnimationOptions,
  signal?: AbortSignal,
): Promise<void> {
  const animation = element.animate(keyframes, options);
  animation.playbackRate = tempo;
  const finish = () => animation.finish();
  if (signal?.aborted) finish();
  signal?.addEventListener("abort", finish);
  await animation.finished.catch(() => {});
  signal?.removeEventListener("abort", finish);
}
