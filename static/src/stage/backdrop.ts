/** Cuts a stage's drawing into layers, so that what moves does not repaint what is still. See docs/designers/art.md. */
import { el } from "../core/dom";
import { asImage, isDrawing, loadSvg } from "../core/svg";

const SIDE = 1600;

export interface Backdrop {
  behind: HTMLElement;
  inFront: HTMLElement;
  /** CSS variables that trim the buttons and overlays. */
  trim: Record<string, string>;
}

export async function loadBackdrop(path: string): Promise<Backdrop> {
  const drawing = isDrawing(path) ? await loadSvg(path) : undefined;
  const layered = drawing?.querySelector("[data-layer], [data-life]") || drawing?.style.getPropertyValue("--trim");
  return drawing && layered ? cutIntoLayers(drawing) : plainBackdrop(path);
}

async function plainBackdrop(path: string): Promise<Backdrop> {
  const { painting, floor } = await (await import("../pictures")).pictureAsStage(path);
  const mixed = (other: string) => `color-mix(in srgb, ${floor} 60%, var(--${other}))`;
  const trim = { "--area": mixed("parchment"), "--area-dark": mixed("ink"), "--ornament": "none" };
  return { behind: el("div", "", painting), inFront: el("div"), trim };
}

function cutIntoLayers(drawing: SVGSVGElement): Backdrop {
  const backdrop = { behind: el("div", "scenery"), inFront: el("div", "scenery"), trim: trimOf(drawing) };
  const defs = drawing.querySelector("defs");
  let side = backdrop.behind;
  for (const group of drawing.querySelectorAll<SVGGElement>(":scope > g")) {
    if (group.dataset.layer === "front") side = backdrop.inFront;
    side.append(layerOf(drawing, group));
  }
  if (defs) backdrop.behind.querySelector("svg")?.prepend(defs);
  return backdrop;
}

function layerOf(drawing: SVGSVGElement, group: SVGGElement): HTMLElement {
  const box = group.dataset.box ?? `0 0 ${SIDE} ${SIDE}`;
  const [left, top, width, height] = box.split(" ").map((length) => `${(Number(length) / SIDE) * 100}%`);
  const svg = drawing.cloneNode() as SVGSVGElement;
  svg.setAttribute("viewBox", box);
  svg.append(group);
  const layer = el("div", "layer", svg);
  Object.assign(layer.style, { left, top, width, height, animationDelay: `${-Math.random() * 9}s` });
  if (group.dataset.life) layer.dataset.stir = group.dataset.life;
  layer.classList.toggle("cabinet-layer", "cabinet" in group.dataset);
  layer.classList.toggle("tavern-layer", "tavern" in group.dataset);
  return layer;
}

function trimOf(drawing: SVGSVGElement): Record<string, string> {
  const ornament = drawing.cloneNode() as SVGSVGElement;
  ornament.setAttribute("viewBox", "-54 -54 108 108");
  const parts = [drawing.querySelector("defs"), drawing.querySelector('[id$="-trim"]')];
  ornament.append(...parts.flatMap((part) => part?.cloneNode(true) ?? []));
  return {
    "--area": drawing.style.getPropertyValue("--trim"),
    "--area-dark": drawing.style.getPropertyValue("--trim-dark"),
    "--ornament": asImage(ornament),
  };
}
