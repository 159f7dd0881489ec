/** A puppet that sits behind a table, seen from the chest up. */
import { el } from "../core/dom";
import type { Gesture, Look, Wing } from "../core/messages";
import { Memo } from "../core/screen";
import { GESTURES } from "../puppets/gestures";
import { playMotion } from "../puppets/play-motion";
import { loadPuppet, type Puppet } from "../puppets/puppet";

const FACE_MS = 1800;
const FACES: Partial<Record<Gesture, string>> = {
  cheer: "happy",
  hop: "happy",
  laugh: "happy",
  wave: "happy",
  bow: "happy",
  flinch: "hurt",
  shiver: "hurt",
  shake: "cross",
  stomp: "cross",
};
const WEAPONS = ["sword", "shield", "sorcery"];

/** Weapons are left at the door, since they would hide the face. */
const unarmed = (look: Look): Look => ({
  ...look,
  gear: Object.fromEntries(Object.entries(look.gear ?? {}).filter(([grip]) => !WEAPONS.includes(grip))),
});

/** Draws a round picture of a face into an element, once it has been fetched. */
export function portraitOf(look: Look | null | undefined, into = el("span", "table-portrait")): HTMLElement {
  if (look) loadPuppet(unarmed(look)).then((puppet) => into.replaceChildren(puppet.asPortrait()), console.warn);
  return into;
}

export class Sitter {
  readonly element = el("span", "sitter");
  private readonly look = new Memo();
  private puppet?: Puppet;
  private faceTimer?: number;

  constructor(private readonly facing: Wing) {}

  async show(look: Look): Promise<void> {
    if (!this.look.changed(look)) return;
    const puppet = await loadPuppet(unarmed(look)).catch(() => this.look.forget());
    if (!puppet) return;
    const [left = 0, top = 0, size = 400] = (puppet.svg.dataset.portrait ?? "").split(" ").map(Number).filter(Boolean);
    puppet.turn(this.facing);
    puppet.setAlive(true);
    const middle = (left + size / 2) / 400;
    this.element.style.setProperty("--middle", String(puppet.element.matches(".mirrored") ? 1 - middle : middle));
    this.element.style.setProperty("--chin", String((top + size) / 400));
    this.element.replaceChildren(puppet.element);
    this.puppet = puppet;
  }

  react(gesture: Gesture): void {
    const { puppet } = this;
    if (!puppet) return;
    puppet.setFace(FACES[gesture] ?? "idle");
    clearTimeout(this.faceTimer);
    this.faceTimer = setTimeout(() => puppet.setFace("idle"), FACE_MS);
    // Nobody stays fallen, out of sight below the table.
    playMotion(puppet, { ...GESTURES[gesture], holds: false }, 0);
  }
}
