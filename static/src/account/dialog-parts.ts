/** What every page of the Your game dialog is made of. */

import { language, type TextKey, text } from "../core/content";
import { button, el, icon } from "../core/dom";
import type { SaveComparison, SaveSummary } from "../core/messages";
import { type OnRefusal, post } from "../core/post";
import { medal } from "../hud/portrait";
import { action, keyed, Panel } from "../overlays/panel";

type Child = Parameters<typeof el>[2];

/** Closing a later page leads back to the first, unless the player came by a private link. */
export const trail: { home?: () => void } = {};

const panel: Panel = new Panel(() => {
  // After a refusal the way back may be shut too, and the player must not be trapped.
  const leadsBack = panel.dialog.dataset.kind !== "yours-home" && !refusal.textContent;
  if (leadsBack && trail.home) trail.home();
  else panel.close();
});

/** Where a refusal is told. A toast would be gone before it was read. */
const refusal = Object.assign(el("p", "refusal"), { role: "alert" });
let asking = false;

export function tell(message: string): void {
  if (!panel.isOpen) page("question", "yours");
  refusal.textContent = message;
}

export const closeDialog = () => panel.close();

/** One at a time, so that a double press does nothing twice. */
export async function ask<Answer = object>(
  deed: string,
  body = {},
  onRefusal: OnRefusal = tell,
): Promise<Answer | undefined> {
  if (asking) return;
  asking = true;
  const answer = await post<Answer>(`/your-game/${deed}`, body, onRefusal);
  asking = false;
  return answer;
}

export function page(kind: string, title: TextKey, ...children: Child[]): void {
  refusal.textContent = "";
  const body = Object.assign(el("div", "yours scrolls", ...children), { tabIndex: 0 });
  panel.show(`yours-${kind}`, text(title), panel.closeButton(), body, refusal);
}

export const words = (key: TextKey, values = {}) => el("p", "", text(key, values));

export const choice = (art: string, label: TextKey, onPress: () => void) =>
  keyed(label, button("plain", onPress, icon(art), el("span", "", text(label))));

export const row = (...children: Child[]) => el("div", "row", ...children);

/** The harmless answer has the focus. */
export function question(title: TextKey, yes: TextKey, onYes: () => void, ...children: Child[]): void {
  const no = action("green main", text("cancel"), () => panel.close());
  page("question", title, ...children, row(no, action("sword", text(yes), onYes)));
}

/** The time of day, or for another year's game the year. */
function dated(date: Date): string {
  const isThisYear = date.getFullYear() === new Date().getFullYear();
  const more = isThisYear ? ({ hour: "numeric", minute: "2-digit" } as const) : ({ year: "numeric" } as const);
  return date.toLocaleString(language(), { month: "short", day: "numeric", ...more });
}

export async function gameCard(game: SaveSummary | null, ...more: Child[]): Promise<HTMLElement> {
  if (!game) return el("div", "game-card", el("div", "about", el("b", "", text("yours.unplayed"))), ...more);
  const { name, level, place, played, loaded } = game;
  const about = el(
    "div",
    "about",
    el("b", "", name),
    el("span", "", text("yours.about", { level, place })),
    played && el("small", "", dated(new Date(played))),
    loaded && el("small", "", text("yours.loaded")),
  );
  return el("div", "game-card", await medal(game.look, game.level), about, ...more);
}

/** Shows both games, and asks before one takes the other's place. */
export async function compare(
  games: SaveComparison,
  source: TextKey,
  about: TextKey,
  onYes: () => void,
): Promise<void> {
  question(
    "yours.swap",
    "yours.swap.confirm",
    onYes,
    el("h3", "", text("yours.here")),
    await gameCard(games.current),
    el("h3", "", text(source)),
    await gameCard(games.offered),
    words(about),
    games.foreign && words("yours.file.foreign"),
    games.current && words("yours.swap.kept"),
  );
}

/** The cookie is now another player's, so every tab starts again. See watch.ts. */
export function startAgain(): void {
  new BroadcastChannel("player").postMessage("changed");
  location.reload();
}
