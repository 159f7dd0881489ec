/** Asking the server for something that is not a move. See webapp/web/limits/post_limits.py. */
import { notices } from "../hud/notices";
import { playSound } from "../sound";
import { type TextKey, text } from "./content";

const TIMEOUT_MS = 15_000;

export type OnRefusal = (message: string, reason: string) => void;

const toast: OnRefusal = (message) => notices.toast(message);

/** Resolves to the answer, or to nothing once the player has been told why not: by a toast, unless `tell` is given. */
export async function post<Answer>(path: string, body: object, onRefusal = toast): Promise<Answer | undefined> {
  let reason = "unreachable";
  try {
    const response = await fetch(path, {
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
