/** The dialogs that list recent fights and give a replay's link. Load it with `import()`. */

import { language, type TextKey, text } from "../core/content";
import { button, el, icon } from "../core/dom";
import { urlFor } from "../core/urls";
import { notices } from "../hud/notices";
import { post } from "../network/post";
import { Panel } from "../overlays/panel";
import { copiedLink } from "../sharing/address";
import { showLink } from "../sharing/link-sheet";

interface RecentFight {
  id: string;
  foe: string;
  ending: string;
  rounds: number;
  created: string;
}

const EMBLEMS: Record<string, string> = { won: "star", lost: "heart-cracked", ran: "boot", escaped: "boot" };
let panel: Panel | undefined;

/** Shows a replay's link. Without an id, it is that of the fight whose end is on the screen. */
export async function showReplay(replay?: string): Promise<void> {
  const answer = await post<{ path: string }>("/replays", { replay, link: copiedLink() });
  if (!answer) return;
  // A tab of its own leaves the game as it is.
  const watch = el("a", "chunky wide green", el("span", "inked", text("replay.watch")), icon("play"));
  Object.assign(watch, { href: urlFor(answer.path), target: "_blank" });
  showLink(answer.path, text("replay"), text("replay.about"), watch);
}

export async function showRecentFights(): Promise<void> {
  const fights: RecentFight[] | undefined = await fetch(urlFor("/replays"))
    .then((response) => response.json())
    .catch(() => notices.toast(text("refused.unreachable")));
  if (!fights) return;
  panel ??= new Panel();
  const list = el("ul", "fights scrolls", ...fights.map(row));
  const body = fights.length ? list : el("p", "aside", text("replays.none"));
  panel.show("replays", text("replays"), panel.closeButton(), body);
}

function row({ id, foe, ending, rounds, created }: RecentFight): HTMLElement {
  const when = new Date(created).toLocaleString(language(), {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
  const outcome = text(`replay.${ending || "unfinished"}` as TextKey, { round: rounds });
  const words = el("span", "", el("bdi", "", foe || text("duellist.hidden")), el("small", "", outcome));
  const entry = button("plain", () => showReplay(id), icon(EMBLEMS[ending] ?? "flag"), words, el("small", "", when));
  return el("li", "", entry);
}
