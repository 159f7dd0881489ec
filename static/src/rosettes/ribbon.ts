/** Draws a rosette: the shared ribbon in its own colour, with its emblem. */

import { artPath, text } from "../core/content";
import { el, gearIcon, icon } from "../core/dom";
import type { RosetteEarned } from "../core/messages";
import { loadStylesheet } from "../core/stylesheet";
import { isDrawing, loadSvg } from "../core/svg";

declare const ROSETTES_CSS_URL: string;

export async function drawRosette({ art, colour }: { art: string; colour: string }): Promise<HTMLElement> {
  const styled = loadStylesheet(ROSETTES_CSS_URL);
  const path = artPath("ui/rosette");
  const [ribbon] = await Promise.all([isDrawing(path) ? loadSvg(path) : icon("rosette"), styled]);
  const rosette = el("span", "rosette", ribbon, gearIcon(art));
  rosette.style.setProperty("--ribbon", colour);
  return rosette;
}

export async function newRosetteCard(earned: RosetteEarned): Promise<HTMLElement> {
  const words = el("span", "", el("small", "", text("rosettes.new")), el("b", "", earned.name));
  return el("div", "celebration", await drawRosette(earned), words);
}
