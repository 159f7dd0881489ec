import { artPath } from "../core/content";
import { el } from "../core/dom";
import type { Look, Wing } from "../core/messages";
import { asGroup, isDrawing, loadSvg } from "../core/svg";
import type { WholeBody } from "./whole-body";

export type Build = "biped" | "beast" | "blob" | "flyer" | "thing";

/** A rigged drawing, dressed in its gear. It is as wide as its parent. See docs/designers/art.md. */
export class Puppet {
  readonly element: HTMLElement;
  readonly build: Build;
  /** 1 if drawn facing right, -1 if facing left. */
  readonly dir: number;
  readonly reach: number;
  /** From the feet to the top of the head, in the drawing's units. */
  height: number;

  /** Only a single picture has a `wholeBody`, which moves in place of limbs. */
  constructor(
    readonly svg: SVGSVGElement,
    readonly wholeBody?: WholeBody,
  ) {
    this.element = el("div", "puppet", svg);
    this.build = (svg.dataset.build ?? "thing") as Build;
    this.dir = Number(svg.style.getPropertyValue("--dir") || -1);
    this.reach = Number(svg.style.getPropertyValue("--reach") || 1);
    this.height = 400 - Number(svg.dataset.top ?? 100);
  }

  part(name: string): SVGGElement | null {
    return this.svg.querySelector(`[data-part="${name}"]`);
  }

  turn(facing: Wing): void {
    this.element.classList.toggle("mirrored", (facing === "right" ? 1 : -1) !== this.dir);
  }

  setWalking(walking: boolean): void {
    this.element.classList.toggle("walking", walking);
  }

  /** Breathes, sways and blinks. */
  setAlive(alive: boolean): void {
    this.element.classList.toggle("alive", alive);
  }

  setFace(face: string): void {
    const drawn = this.svg.querySelector(`[data-face~="${CSS.escape(face)}"]`);
    this.showOnly("face", drawn ? face : "idle");
  }

  setPhase(phase: number): void {
    this.showOnly("phase", String(phase));
  }

  /** Crops the drawing to its face. */
  asPortrait(): SVGSVGElement {
    this.svg.setAttribute("viewBox", this.svg.dataset.portrait ?? "0 0 400 420");
    return this.svg;
  }

  private showOnly(kind: "face" | "phase", wanted: string): void {
    for (const group of this.svg.querySelectorAll<SVGGElement>(`[data-${kind}]`)) {
      group.setAttribute("display", group.dataset[kind]?.split(" ").includes(wanted) ? "inline" : "none");
    }
  }
}

export async function loadPuppet(look: Look): Promise<Puppet> {
  // A prop is held in place of the shield.
  const held = Object.entries(look.gear ?? {}).filter(([grip]) => grip !== "shield" || !look.gear?.prop);
  const [puppet, gear] = await Promise.all([
    loadBody(artPath(`puppets/${look.art}`)),
    Promise.all(held.map(async ([grip, art]) => [grip, await loadGear(artPath(`gear/${art}`), grip)] as const)),
  ]);
  if (look.top) puppet.height = 400 - look.top;
  for (const [grip, group] of gear) puppet.svg.querySelector(`[data-grip="${grip}"]`)?.append(group);
  for (const [name, colour] of Object.entries(look.colours ?? {})) puppet.svg.style.setProperty(`--${name}`, colour);
  return puppet;
}

async function loadBody(path: string): Promise<Puppet> {
  const drawing = isDrawing(path) ? await loadSvg(path) : undefined;
  if (drawing?.querySelector("[data-part]")) return new Puppet(drawing);
  return new Puppet(...(await (await import("./picture-rig")).rigPicture(path, drawing)));
}

async function loadGear(path: string, grip: string): Promise<SVGGElement> {
  const drawing = isDrawing(path) ? await loadSvg(path) : undefined;
  if (drawing && !drawing.hasAttribute("data-fit")) return asGroup(drawing);
  return (await import("../pictures")).pictureAsGear(path, grip, drawing);
}
