import { urlFor } from "../core/urls";

/** The whole address of a path: under the host's --public-url, or else where this player found the game. */
export function publicUrl(path: string): string {
  const given = document.querySelector<HTMLMetaElement>('meta[name="public-url"]')?.content;
  return new URL(urlFor(path), given || location.origin).href;
}

/** The id of the link that this page plays a copy of. Null in the player's own game. */
export const copiedLink = (): string | null =>
  JSON.parse(document.getElementById("start")?.textContent ?? "{}").link ?? null;
