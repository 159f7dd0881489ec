/** Waiting and animating, in ways that a signal can cut short. */

const reducedMotionQuery = matchMedia("(prefers-reduced-motion: reduce)");
let stillByChoice = false;

export const systemReducesMotion = () => reducedMotionQuery.matches;
export const reducedMotion = () => stillByChoice || systemReducesMotion();

const tellStylesheets = () => document.documentElement.classList.toggle("still", reducedMotion());
reducedMotionQuery.addEventListener("change", tellStylesheets);
tellStylesheets();

/** Reduces motion even where the system does not ask for it. */
export function setReducedMotion(reduced: boolean): void {
  stillByChoice = reduced;
  tellStylesheets();
}

let tempo = 1;
let slowMotion = 1;
const running = new Set<Animation>();

/** Sets the speed of every wait and animation, for battle speed and for replays. */
export function setTempo(times: number): void {
  tempo = times;
}

/** Slows the animations that are running, and the waits and animations that start, until it is set back to 1. */
export function setSlowMotion(speed: number): void {
  slowMotion = speed;
  for (const animation of running) animation.playbackRate = tempo * speed;
}

export function wait(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    if (signal?.aborted) return resolve();
    const done = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", done);
      resolve();
    };
    const timer = setTimeout(done, ms / (tempo * slowMotion));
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
  animation.playbackRate = tempo * slowMotion;
  running.add(animation);
  const finish = () => animation.finish();
  if (signal?.aborted) finish();
  signal?.addEventListener("abort", finish);
  await animation.finished.catch(() => {});
  running.delete(animation);
  signal?.removeEventListener("abort", finish);
}
