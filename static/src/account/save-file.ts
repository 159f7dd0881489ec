/** Downloading a save, and loading one. */

import { offers, text } from "../core/content";
import { el } from "../core/dom";
import type { SaveComparison } from "../core/messages";
import { notices } from "../hud/notices";
import type { OnRefusal } from "../network/post";
import { confirmSwap, request, showRefusal } from "./dialog-parts";
import { makeRoom } from "./saved-games";

const LARGEST_FILE = 256 * 1024; // as in webapp/play/saves/save_files.py

export async function download(hero = ""): Promise<void> {
  const answer = await request<{ file: string }>("download");
  if (!answer) return;
  const href = URL.createObjectURL(new Blob([answer.file], { type: "application/json" }));
  const name = [hero.replace(/[^\p{L}\p{N}]+/gu, ""), new Date().toLocaleDateString("sv")].filter(Boolean).join("-");
  Object.assign(el("a"), { href, download: `${name}.sss.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  notices.toast(text("yours.file.downloaded"));
}

const picker = Object.assign(el("input"), { type: "file", accept: ".json,application/json", hidden: true });

export function chooseFile(): void {
  // iOS may collect an input that is not in the document while its picker is open.
  document.body.append(picker);
  // Choosing the same file again must count as a change.
  picker.value = "";
  picker.onchange = () => picker.files?.[0] && offerFile(picker.files[0]);
  picker.click();
}

async function offerFile(chosen: File): Promise<void> {
  if (chosen.size > LARGEST_FILE) return showRefusal(text("refused.save-too-large"));
  const file = await chosen.text();
  const games = await request<SaveComparison>("load", { file });
  const onRefusal: OnRefusal = (message, reason) => {
    // It waits for this request to be over, since only one is made at a time.
    if (reason === "games-full") setTimeout(() => makeRoom(onYes));
    else showRefusal(message);
  };
  const onYes = async () => (await request("load", { file, sure: true }, onRefusal)) && location.reload();
  const hasLeaderboard = offers("duels") || offers("wilds");
  if (games) await confirmSwap(games, "yours.file.offered", hasLeaderboard && "yours.file.swap", onYes);
}
