/** The games that a player has put aside: going back to one, deleting one, and making room for another. */

import { text } from "../core/content";
import { el } from "../core/dom";
import type { AccountSummary, SaveSummary } from "../core/messages";
import {
  closeDialog,
  gameCard,
  iconButton,
  navigation,
  paragraph,
  reloadAllTabs,
  request,
  showPage,
  showQuestion,
} from "./dialog-parts";

/** Draws the saved games, newest first, and how much room is left. `redraw` is called after a deletion. */
export async function savedGames(mine: AccountSummary, redraw: () => void): Promise<HTMLElement[]> {
  const cards = Object.entries(mine.kept).map(async ([id, game]) => {
    const isOwn = !mine.by_key.includes(id);
    const back = iconButton("play", "yours.back", () => restoreGame(id));
    const card = await gameCard(game, el("div", "actions", back, isOwn && deleteButton(id, game, redraw)));
    if (!isOwn) card.querySelector(".about")?.append(el("small", "", text("yours.kept.by-key")));
    return card;
  });
  const used = cards.length - mine.by_key.length;
  return [
    ...(await Promise.all(cards)),
    ...(used ? [paragraph("yours.kept.room", { used, most: mine.most })] : []),
    ...[...new Set(mine.closed)].map((why) => paragraph(`yours.kept.${why}`)),
  ];
}

/** Has the player choose a game to delete, and then does what there was no room for. */
export async function makeRoom(retry: () => void): Promise<void> {
  const mine = await request<AccountSummary>("look");
  if (!mine) return;
  const onDeleted = () => {
    closeDialog();
    retry();
  };
  const own = Object.entries(mine.kept).filter(([id]) => !mine.by_key.includes(id));
  const cards = await Promise.all(own.map(([id, game]) => gameCard(game, deleteButton(id, game, onDeleted))));
  navigation.home = undefined;
  showPage("full", "yours.full", paragraph("yours.full.about"), ...cards);
}

async function restoreGame(id: string): Promise<void> {
  const answer = await request<{ switched?: boolean }>("back", { game: id });
  if (answer?.switched) reloadAllTabs();
  else if (answer) location.reload();
}

function deleteButton(id: string, game: SaveSummary | null, onDeleted: () => void): HTMLElement {
  const onYes = async () => (await request("discard", { game: id })) && onDeleted();
  const askFirst = async () =>
    showQuestion("yours.discard.sure", "yours.discard", onYes, await gameCard(game), paragraph("yours.discard.about"));
  const ariaLabel = game && text("yours.discard.label", { name: game.name, level: game.level });
  return Object.assign(iconButton("close", "yours.discard", askFirst), { ariaLabel });
}
