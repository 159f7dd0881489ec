/** The Scenes tab: each scene's branches as a graph. */

import "./scenes.css";
import { el } from "../../core/dom";
import { api } from "../api";
import { card, heading, link, toggle } from "../controls";
import type { SceneGraph } from "../messages";
import { searchList } from "../search-list";
import type { OpenTab } from "../tab";
import { drawBranches } from "./graph";

let fits = false;

export const open: OpenTab = (tab) =>
  searchList(tab, tab.root, async () =>
    (await api<string[]>("scenes")).map((id) => ({ path: ["scenes", id], name: id, show: () => showScene(id) })),
  );

async function showScene(id: string): Promise<HTMLElement> {
  const picture = await drawBranches(await api<SceneGraph>(`scenes/${encodeURIComponent(id)}`));
  const canvas = Object.assign(el("div", "canvas scrolls", picture), { tabIndex: 0 });
  const zoom = () => {
    // Before Firefox 126 there is no `zoom`, and the graph can only be scrolled.
    picture.style.setProperty("zoom", "1");
    const scale = Math.min(canvas.clientWidth / picture.offsetWidth, canvas.clientHeight / picture.offsetHeight, 1);
    picture.style.setProperty("zoom", String(fits ? scale * 0.99 : 1));
    picture.querySelector(".start")?.scrollIntoView({ block: "nearest", inline: "center" });
  };
  const whole = toggle("See it whole", fits, (on) => {
    fits = on;
    zoom();
  });
  requestAnimationFrame(zoom);
  const links = [link("Play", "boot", "jump", "scene", id), link("Uses", "flag", "uses", "scene", id)];
  return card("", heading(id, whole, ...links), canvas);
}
