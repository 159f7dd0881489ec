/** Your game: its private key, its file, the games kept beside it, and what is recorded. Load it with `import()`. */

import { offers, type TextKey, text } from "../core/content";
import { el, icon } from "../core/dom";
import type { AccountSummary } from "../core/messages";
import { urlFor } from "../core/urls";
import type { Panel } from "../overlays/panel";
import { copiedLink } from "../sharing/address";
import { gameCard, iconButton, navigation, paragraph, request, row, showPage, showQuestion } from "./dialog-parts";
import { askForKey, askToRenew, askToRevoke, makeKey } from "./private-key";
import { chooseFile, download } from "./save-file";
import { savedGames } from "./saved-games";

const OPTIONAL = ["duels", "wilds", "riddle", "tavern"] as const;
const COUNTED = ["games", "copies", "links", "replays", "notes", "riddles", "tables"] as const;

const section = (title: TextKey, ...children: Array<HTMLElement | false>) =>
  el("section", "", el("h3", "", text(title)), ...children);

export async function openYourGame(menu?: Panel): Promise<void> {
  const mine = await request<AccountSummary>("look");
  if (!mine) return;
  const data = section(
    "yours.data",
    paragraph("yours.data.about"),
    row(
      iconButton("eye", "yours.recorded", showRecorded),
      iconButton("close", "yours.delete", () => askToDelete(mine)),
    ),
  );
  const sections = copiedLink() ? [backToOwnGame()] : await transferSections(mine);
  const saved = copiedLink() ? [] : await savedGames(mine, openYourGame);
  const list = saved.length > 0 && Object.assign(section("yours.kept", ...saved), { className: "saved" });
  menu?.close();
  showPage("home", "yours", ...sections, data, list);
  navigation.home = openYourGame;
}

/** Opens the games that are put aside, or all of Your game if there are none. */
export async function openGames(): Promise<void> {
  const mine = await request<AccountSummary>("look");
  if (!mine) return;
  const saved = await savedGames(mine, openGames);
  if (!saved.length) return openYourGame();
  navigation.home = undefined;
  showPage("full", "greeting.games", section("yours.here", await gameCard(mine.game)), section("yours.kept", ...saved));
}

/** Links from a copy to the player's own game, which alone has keys and files. */
function backToOwnGame(): HTMLElement {
  const link = Object.assign(el("a", "plain", icon("map"), text("copy.back")), { href: urlFor("/") });
  return section("copy.ribbon", paragraph("yours.in-copy"), row(link));
}

async function transferSections({ game, has_key, devices }: AccountSummary): Promise<HTMLElement[]> {
  return [
    section("yours.here", await gameCard(game)),
    section(
      "yours.elsewhere",
      has_key || devices ? paragraph("yours.elsewhere.devices", { devices }) : paragraph("yours.elsewhere.about"),
      row(
        iconButton("key", "yours.key.make", has_key ? askToRenew : makeKey),
        iconButton("quill", "yours.key.enter", askForKey),
        (has_key || devices > 0) && iconButton("lock", "yours.revoke", () => askToRevoke(openYourGame)),
      ),
    ),
    section(
      "yours.file",
      paragraph("yours.file.about"),
      row(
        iconButton("download", "yours.file.download", () => download(game?.name)),
        iconButton("upload", "yours.file.load", chooseFile),
      ),
    ),
  ];
}

function showRecorded(): void {
  const recorded = ["game", "play", "notes", ...OPTIONAL.filter(offers), "never"] as const;
  const lines = recorded.map((kind) => el("li", "", text(`yours.recorded.${kind}`)));
  showPage("recorded", "yours.data", el("ul", "", ...lines));
}

async function askToDelete({ game, kept, by_key, holdings }: AccountSummary): Promise<void> {
  const onYes = async () => (await request("delete")) && location.replace(urlFor("/your-game/deleted"));
  const going = [
    ...COUNTED.filter((kind) => holdings[kind]).map((kind) => text(`yours.delete.${kind}`, { count: holdings[kind] })),
    ...(holdings.ranked ? [text("yours.delete.ranked")] : []),
    text("yours.delete.records"),
  ];
  const isFromFile = game?.loaded || Object.entries(kept).some(([id, other]) => other?.loaded && !by_key.includes(id));
  const about = [
    game && (await gameCard(game)),
    paragraph("yours.delete.about"),
    el("ul", "going", ...going.map((line) => el("li", "", line))),
    isFromFile && paragraph("yours.delete.loaded"),
    by_key.length > 0 && paragraph("yours.delete.others"),
  ];
  showQuestion("yours.delete.sure", "yours.delete.confirm", onYes, ...about);
}
