/** Making SVG elements, and loading the content's drawings. */

import { loadText } from "./content";
import { unlessMissing } from "./missing-art";

let copies = 0;

export const isDrawing = (path: string) => path.endsWith(".svg");

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string | number> = {},
  ...children: (Node | string)[]
): SVGElementTagNameMap[Tag] {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** A fresh copy of a drawing, with ids of its own so that copies do not clip each other. It may be missing. */
export async function loadSvg(path: string): Promise<SVGSVGElement | undefined> {
  const source = (await unlessMissing(path, loadText))?.replace(/(\sid="|href="#|url\(#)/g, `$1c${copies++}-`);
  const drawing = source && new DOMParser().parseFromString(source, "image/svg+xml").querySelector("svg");
  if (!drawing) return;
  for (const title of drawing.querySelectorAll("title")) title.remove();
  drawing.setAttribute("aria-hidden", "true");
  return document.adoptNode(drawing);
}

/** A drawing as a CSS image. Browsers keep one for each address, so every copy is given the same. */
export function asImage(drawing: SVGSVGElement): string {
  const source = new XMLSerializer().serializeToString(drawing).replace(/(\sid="|href="#|url\(#)c\d+-/g, "$1");
  return `url("data:image/svg+xml,${encodeURIComponent(source)}")`;
}

/** A drawing's shapes as a group that keeps its strokes and fills, for use inside another drawing. */
export function asGroup(drawing: SVGSVGElement): SVGGElement {
  const group = svg("g");
  for (const { name, value } of drawing.attributes) {
    if (name !== "viewBox" && name !== "xmlns") group.setAttribute(name, value);
  }
  group.append(...drawing.childNodes);
  return group;
}
