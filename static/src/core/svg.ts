import { loadText } from "./pack";

let copies = 0;

/** A fresh copy of a drawing, with ids of its own so that copies do not clip each other. */
export async function loadSvg(path: string): Promise<SVGSVGElement> {
  const source = (await loadText(path)).replace(/(\sid="|href="#|url\(#)/g, `$1c${copies++}-`);
  const svg = new DOMParser().parseFromString(source, "image/svg+xml").querySelector("svg");
  if (!svg) throw new Error(`${path} is not a drawing`);
  for (const title of svg.querySelectorAll("title")) title.remove();
  svg.setAttribute("aria-hidden", "true");
  return document.adoptNode(svg);
}

/** A drawing's shapes as a group that keeps its strokes and fills, for use inside another drawing. */
export function asGroup(svg: SVGSVGElement): SVGGElement {
  const group = document.createElementNS("http://www.w3.org/2000/svg", "g");
  for (const { name, value } of svg.attributes) {
    if (name !== "viewBox" && name !== "xmlns") group.setAttribute(name, value);
  }
  group.append(...svg.childNodes);
  return group;
}
