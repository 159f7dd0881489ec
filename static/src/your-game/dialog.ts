/** Your game: its private key, its file, the games kept beside it, and what is recorded. Load it with `import()`. */
import { el, icon } from "../core/dom";
import type { Belongings, Glance } from "../core/messages";
import { type TextKey, text } from "../core/pack";
import type { Panel } from "../overlays/panel";
import { copiedLink } from "../sharing/address";
import { chooseFile, download } from "./file";
import { askForKey, askToRenew, askToRevoke, makeKey } from "./key";
import { ask, choice, gameCard, page, question, row, startAgain, trail, words } from "./pieces";

const RECORDED = ["game", "play", "notes", "duels", "never"] as const;

const section = (title: TextKey, ...children: Array<HTMLElement | false>) =>
  el("section", "", el("h3", "", text(title)), ...children);

export async function openYourGame(menu?: Panel): Promise<void> {
  const mine = await ask<Belongings>("look");
  if (!mine) return;
  const data = section(
    "yours.data",
    words("yours.data.about"),
    row(
      choice("eye", "yours.recorded", showRecorded),
      choice("close", "yours.delete", () => askToDelete(mine)),
    ),
  );
  const sections = copiedLink() ? [wayHome()] : await carrying(mine);
  menu?.close();
  page("home", "yours", ...sections, data);
  trail.home = openYourGame;
}

/** A key or a file is always of the player's own game, which is not the one on this screen. */
function wayHome(): HTMLElement {
  const link = Object.assign(el("a", "plain", icon("map"), text("copy.back")), { href: "/" });
  return section("copy.ribbon", words("yours.in-copy"), row(link));
}

async function carrying({ game, has_key, devices, kept }: Belongings): Promise<HTMLElement[]> {
  const others = await Promise.all(Object.entries(kept).map(keptCard));
  return [
    section("yours.here", await gameCard(game)),
    section(
      "yours.elsewhere",
      has_key || devices ? words("yours.elsewhere.devices", { devices }) : words("yours.elsewhere.about"),
      row(
        choice("key", "yours.key.make", has_key ? askToRenew : makeKey),
        choice("quill", "yours.key.enter", askForKey),
        (has_key || devices > 0) && choice("lock", "yours.revoke", () => askToRevoke(openYourGame)),
      ),
    ),
    section(
      "yours.file",
      words("yours.file.about"),
      row(
        choice("download", "yours.file.download", () => download(game?.name)),
        choice("upload", "yours.file.load", chooseFile),
      ),
    ),
    ...(others.length ? [section("yours.kept", ...others)] : []),
  ];
}

function keptCard([id, game]: [string, Glance | null]): Promise<HTMLElement> {
  const onPress = async () => {
    const answer = await ask<{ switched?: boolean }>("back", { game: id });
    if (answer?.switched) startAgain();
    else if (answer) location.reload();
  };
  return gameCard(game, choice("play", "yours.back", onPress));
}

function showRecorded(): void {
  const lines = RECORDED.map((kind) => el("li", "", text(`yours.recorded.${kind}`)));
  page("recorded", "yours.data", el("ul", "", ...lines));
}

async function askToDelete({ game, has_others }: Belongings): Promise<void> {
  const onYes = async () => (await ask("delete")) && location.replace("/your-game/deleted");
  const about = [
    game && (await gameCard(game)),
    words("yours.delete.about"),
    has_others && words("yours.delete.others"),
  ];
  question("yours.delete.sure", "yours.delete.confirm", onYes, ...about);
}
