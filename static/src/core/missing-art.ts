/** Lets play go on without a picture that the server will not send. */

import { assetUrl } from "./content";

const RETRY_MS = 1000;
const PATIENCE_MS = 8000;

/** In real time, whatever the speed of battles. */
const wait = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** The addresses that nothing waits for, while they are failing or still on their way. */
const givenUp = new Set<string>();

/** Counts the files that came after they were given up on. Whatever was drawn without one is then drawn again. */
export let lateArrivals = 0;

/** Resolves to nothing if a file fails twice or is very slow. It rejects only while the game is offline anyway. */
export async function unlessMissing<T>(path: string, load: (path: string) => Promise<T>): Promise<T | undefined> {
  const url = assetUrl(path);
  const loading = load(path).catch(async (error) => {
    if (error.cause === 404) throw error;
    await wait(RETRY_MS);
    return load(path);
  });
  loading.then(
    () => givenUp.delete(url) && lateArrivals++,
    () => {},
  );
  const tooSlow = wait(givenUp.has(url) ? 0 : PATIENCE_MS).then(() => Promise.reject(new Error("too slow")));
  try {
    return await Promise.race([loading, tooSlow]);
  } catch (error) {
    if (document.body.dataset.link === "offline") throw error;
    console.warn(`${path} is missing`, error);
    givenUp.add(url);
  }
}
