/** The Your game dialog's panel, its requests, and the parts that its pages share. */

import { language, type TextKey, text } from "../core/content";
import { button, type Child, el, icon } from "../core/dom";
import type { SaveComparison, SaveSummary } from "../core/messages";
import { portrait } from "../hud/portrait";
import { type OnRefusal, post } from "../network/post";
import { action, keyed, Panel } from "../overlays/panel";
import { scrolling } from "../overlays/scrolling";

/** `home` reopens the first page when a later one is closed. It is unset if the player came by a private link. */
export const navigation: { home?: () => void } = {};

const panel: Panel = new Panel(() => {
  // After a refusal the way back may be shut too, and the player must not be trapped.
  const leadsBack = panel.dialog.dataset.kind !== "yours-home" && !refusal.textContent;
  if (leadsBack && navigation.home) navigation.home();
  else panel.close();
});

/** Shows a refusal inside the dialog, since a toast would be gone before it was read. */
const refusal = Object.assign(el("p", "refusal"), { role: "alert" });
let requestPending = false;

export function showRefusal(message: string): void {
  if (!panel.isOpen) showPage("question", "yours");
  refusal.textContent = message;
}

export const closeDialog = () => panel.close();

/** Posts to a route under /your-game, one request at a time, so that a double press does nothing twice. */
export async function request<Answer = object>(
  route: string,
  body = {},
  onRefusal: OnRefusal = showRefusal,
): Promise<Answer | undefined> {
  if (requestPending) return;
  requestPending = true;
  const answer = await post<Answer>(`/your-game/${route}`, body, onRefusal);
  requestPending = false;
  return answer;
}

export function showPage(kind: string, title: TextKey, ...children: Child[]): void {
  refusal.textContent = "";
  const body = scrolling("yours", ...children);
  panel.show(`yours-${kind}`, text(title), panel.closeButton(), body, refusal);
}

/** Shows a page whose answers stay in sight while the rest scrolls. */
function showChoice(title: TextKey, answers: HTMLElement[], ...children: Child[]): void {
  refusal.textContent = "";
  const [body, ways] = [scrolling("yours", ...children), el("div", "ways-on", ...answers)];
  panel.show("yours-question", text(title), panel.closeButton(), body, refusal, ways);
}

export const paragraph = (key: TextKey, values = {}) => el("p", "", text(key, values));

export const iconButton = (art: string, label: TextKey, onPress: () => void) =>
  keyed(label, button("plain", onPress, icon(art), el("span", "", text(label))));

export const row = (...children: Child[]) => el("div", "row", ...children);

/**
 * In a frame, has the browser itself ask again. A site that frames the game can hide it under a decoy to steal a
 * press, but it cannot hide that question.
 */
const unlessDecoyed = (question: TextKey, onYes: () => void) => () => {
  if (window.top === window || confirm(text(question))) onYes();
};

/** Asks before something is lost. Cancel has the focus. */
export function showQuestion(title: TextKey, yes: TextKey, onYes: () => void, ...children: Child[]): void {
  const no = action("green main", text("cancel"), () => panel.close());
  showChoice(title, [no, action("sword", text(yes), unlessDecoyed(title, onYes))], ...children);
}

/** Formats a date with its time of day, or with its year if that is not this one. */
function formatDate(date: Date): string {
  const isThisYear = date.getFullYear() === new Date().getFullYear();
  const more = isThisYear ? ({ hour: "numeric", minute: "2-digit" } as const) : ({ year: "numeric" } as const);
  return date.toLocaleString(language(), { month: "short", day: "numeric", ...more });
}

export async function gameCard(game: SaveSummary | null, ...more: Child[]): Promise<HTMLElement> {
  if (!game) return el("div", "game-card", el("div", "about", el("b", "", text("yours.unplayed"))), ...more);
  const { name, level, place, played, loaded, drafted } = game;
  const about = el(
    "div",
    "about",
    el("b", "", el("bdi", "", name)),
    el("span", "", text("yours.about", { level, place })),
    played && el("small", "", formatDate(new Date(played))),
    (loaded || drafted) && el("small", "", text(loaded ? "yours.loaded" : "yours.drafted")),
  );
  return el("div", "game-card", await portrait(game.look, game.level), about, ...more);
}

/** Shows both games, and asks before one takes the other's place. Neither is lost, so Switch has the focus. */
export async function confirmSwap(
  games: SaveComparison,
  source: TextKey,
  about: TextKey | false,
  onYes: () => void,
): Promise<void> {
  showChoice(
    "yours.swap",
    [
      button("plain", closeDialog, text("cancel")),
      action("green main", text("yours.swap.confirm"), unlessDecoyed("yours.swap", onYes)),
    ],
    el("h3", "", text("yours.here")),
    await gameCard(games.current),
    el("h3", "", text(source)),
    await gameCard(games.offered),
    about && paragraph(about),
    games.foreign && paragraph("yours.file.foreign"),
    games.current && paragraph("yours.swap.kept"),
  );
}

/** Reloads this tab and the others, once the cookie is another player's. See key-links.ts. */
export function reloadAllTabs(): void {
  new BroadcastChannel("player").postMessage("changed");
  location.reload();
}
