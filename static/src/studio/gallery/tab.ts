/** The Gallery tab: the game's cast, music, sounds, stages and gear. */

import "./gallery.css";
import { findFile } from "../../core/content";
import { el, fill, gearIcon } from "../../core/dom";
import type { ArrangementName } from "../../sound/score";
import { api } from "../api";
import { action, card, link, row } from "../controls";
import type { GalleryContents } from "../messages";
import { searchList } from "../search-list";
import { stagePreview, thumbnail } from "../stage-preview";
import { address, type OpenTab } from "../tab";
import { playSound, playTune, refreshAudio, stopTune } from "./audio";
import { showMember } from "./cast";

const SECTION_ICONS = { cast: "hat", music: "note", sounds: "bell", stages: "map", gear: "sword" };
const ARRANGEMENTS: ArrangementName[] = ["map", "fight", "scene"];

const SECTIONS: Record<string, (exhibits: GalleryContents) => HTMLElement> = {
  music: ({ tunes }) => el("div", "exhibits tunes", ...tunes.map(tuneCard)),
  sounds: ({ sounds }) => card("", el("div", "exhibits", ...sounds.map((id) => action(id, () => playSound(id))))),
  stages: ({ stages }) => el("div", "exhibits stages", ...stages.map((id) => exhibit("stage", id, stagePreview(id)))),
  gear: ({ gear }) =>
    el("div", "exhibits", ...Object.entries(gear).map(([id, slot]) => exhibit("gear", id, gearIcon(id, slot)))),
};

export const open: OpenTab = async (tab) => {
  const section = Object.keys(SECTION_ICONS).find((name) => name === tab.path[0]) ?? "cast";
  const links = Object.entries(SECTION_ICONS).map(([name, icon]) =>
    Object.assign(link(name, icon, "gallery", name), { ariaCurrent: name === section ? "page" : null }),
  );
  tab.root.append(el("div", "row rooms", ...links));
  tab.signal.addEventListener("abort", stopTune);
  tab.onContent(refreshAudio);

  const show = SECTIONS[section];
  if (!show) return searchList(tab, tab.root, listCast);
  const container = tab.root.appendChild(el("div"));
  let shown = "";
  const refresh = async () => {
    const exhibits = await api<GalleryContents>("gallery");
    // Drawing the tunes again would forget which one is playing.
    if (section === "music" && shown === String(exhibits.tunes)) return;
    shown = String(exhibits.tunes);
    fill(container, show(exhibits));
  };
  tab.onContent(refresh);
  await refresh();
};

async function listCast() {
  const { cast, stage } = await api<GalleryContents>("gallery");
  return cast.map((member) => ({
    path: ["gallery", "cast", member.kind, member.id],
    name: member.name,
    art: thumbnail(member.looks[0]),
    show: (signal: AbortSignal) => showMember(member, stage, signal),
  }));
}

const exhibit = (kind: string, id: string, art: HTMLElement) =>
  Object.assign(el("a", "card exhibit", art, id), { href: address("uses", kind, id) });

function tuneCard(id: string): HTMLElement {
  const recorded = findFile(`music/${id}`, "mp3", "ogg", "wav");
  const presses = ARRANGEMENTS.slice(0, recorded ? 1 : undefined).map((arrangement) => {
    const toggle = () => {
      const starts = press.ariaPressed !== "true";
      for (const other of document.querySelectorAll(".tunes button")) other.ariaPressed = "false";
      press.ariaPressed = String(starts);
      if (starts) playTune(id, arrangement);
      else stopTune();
    };
    const press: HTMLElement = action(recorded ? "recording" : arrangement, toggle, "note");
    return Object.assign(press, { ariaPressed: "false" });
  });
  return card(id, row(...presses));
}
