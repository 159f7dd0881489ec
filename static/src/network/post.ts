/** POST requests, for whatever is not a game command. See webapp/web/limits/post_limits.py. */

import { type TextKey, text } from "../core/content";
import { urlFor } from "../core/urls";
import { notices } from "../hud/notices";
import { playSound } from "../sound";

const TIMEOUT_MS = 15_000;

export type OnRefusal = (message: string, reason: string) => void;

const toast: OnRefusal = (message) => notices.toast(message);

/** Posts JSON. Resolves to the answer, or to nothing after calling `onRefusal`, which by default is a toast. */
export async function post<Answer>(path: string, body: object, onRefusal = toast): Promise<Answer | undefined> {
  let reason = "unreachable";
  try {
    const response = await fetch(urlFor(path), {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    reason = "trouble";
    const answer = await response.json();
    if (response.ok) return answer;
    reason = answer.refused;
  } catch (error) {
    console.warn(error);
  }
  onRefusal(text(`refused.${reason}` as TextKey) || text("refused.trouble"), reason);
  playSound("refuse");
}
