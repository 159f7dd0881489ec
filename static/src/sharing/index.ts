/** The Share button, and the ribbon that a copy wears. */

import { text } from "../core/content";
import { button, el, find, icon } from "../core/dom";
import type { Send } from "../core/screen";
import { keepWithinReach } from "../hud/above-dialogs";
import { notices } from "../hud/notices";
import { post } from "../network/post";
import { action, Panel } from "../overlays/panel";
import { playSound } from "../sound";
import { copiedLink } from "./address";

/** The dialogs that are part of the game, as opposed to those about it. */
const GAME_DIALOGS = ["victory", "defeat", "loot", "prize", "level-up", "shop", "smith", "perk", "bag", "menu"]
  .map((kind) => `[data-kind="${kind}"]`)
  .join();
/** A copy that has had fewer commands than this restarts without asking. */
const MIN_COMMANDS_TO_CONFIRM = 30;

export function addSharing(send: Send): void {
  const share = button("plain menu share", () => shareMoment(share), icon("share"));
  find("#corner").append(Object.assign(share, { ariaLabel: text("share") }));
  keepWithinReach(share, GAME_DIALOGS);

  const ribbon = document.getElementById("ribbon");
  if (!ribbon) return;
  const panel = new Panel();
  const restart = () => send({ type: "new-game" }) && panel.close();
  find("button", ribbon).onclick = () =>
    Number(document.body.dataset.version) < MIN_COMMANDS_TO_CONFIRM ? restart() : askFirst(panel, restart);
  keepWithinReach(ribbon, `${GAME_DIALOGS}, [data-kind="unreadable"]`);
}

async function shareMoment(share: HTMLElement): Promise<void> {
  if (share.ariaBusy) return;
  share.ariaBusy = "true";
  playSound("page");
  try {
    const { showLink } = await import("./link-sheet");
    const made = await post<{ path: string }>("/share", { link: copiedLink() });
    if (made) showLink(made.path, text("share.title"), text("share.about"));
  } catch {
    notices.toast(text("refused.unreachable"));
  }
  share.ariaBusy = null;
}

function askFirst(panel: Panel, restart: () => void): void {
  panel.show(
    "sure",
    text("menu.sure"),
    el("p", "aside", text("copy.sure.about")),
    action("green main", text("cancel"), () => panel.close()),
    action("sword", text("menu.confirm"), restart),
  );
}
