/** The Scenes tab: each scene's branches as a graph. */

import "./scenes.css";
import { el, find } from "../../core/dom";
import { api } from "../api";
import { card, heading, link } from "../controls";
import type { SceneGraph } from "../messages";
import { searchList } from "../search-list";
import type { OpenTab } from "../tab";
import { ARROW_KEYS, Viewport } from "../viewport";
import { drawBranches } from "./graph";

const ARROW_STRIDE = 60;
/** Any smaller, and the words are hard to read. */
const MIN_INITIAL_SCALE = 0.8;

/** Where the last scene was looked at, so that an edit to it leaves the picture in place. */
let last: { id: string; viewport: Viewport } | undefined;

export const open: OpenTab = (tab) =>
  searchList(tab, tab.root, async () =>
    (await api<string[]>("scenes")).map((id) => ({ path: ["scenes", id], name: id, show: () => showScene(id) })),
  );

async function showScene(id: string): Promise<HTMLElement> {
  const picture = await drawBranches(await api<SceneGraph>(`scenes/${encodeURIComponent(id)}`));
  const board = el("div", "board", picture);
  const surface = Object.assign(el("div", "surface", board), { tabIndex: 0, role: "group", ariaLabel: "The scene" });
  const viewport = new Viewport(surface, board);
  const whole = () => ({ left: 0, top: 0, right: picture.offsetWidth, bottom: picture.offsetHeight });
  const centreOn = (box: HTMLElement, scale: number) => viewport.frame(whole(), scale, [box.offsetLeft, box.offsetTop]);

  if (last?.id === id) viewport.copyView(last.viewport);
  else requestAnimationFrame(() => centreOn(find(".start", picture), MIN_INITIAL_SCALE));
  last = { id, viewport };

  surface.onkeydown = (event) => {
    const arrow = ARROW_KEYS[event.key];
    if (!arrow || event.altKey) return;
    event.preventDefault();
    viewport.panBy(-arrow[0] * ARROW_STRIDE, -arrow[1] * ARROW_STRIDE);
  };
  surface.addEventListener("focusin", () => {
    const box = picture.querySelector<HTMLElement>(".passage:has(:focus-visible)");
    if (box) centreOn(box, viewport.scale);
  });
  const zoom = viewport.buttons("See it whole", () => viewport.frame(whole()));
  const links = [link("Play", "boot", "jump", "scene", id), link("Uses", "flag", "uses", "scene", id)];
  return card("", heading(id, ...links), el("div", "canvas", surface, zoom));
}
