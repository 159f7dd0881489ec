/** Previews of stages and puppets, for the studio's tabs. */

import { artPath, assetUrl } from "../core/content";
import { el, picture } from "../core/dom";
import type { Look, Wing } from "../core/messages";
import { loadPuppet, type Puppet } from "../puppets/puppet";

export const stagePreview = (stage: string, ...actors: HTMLElement[]) =>
  el("div", "diorama", picture(assetUrl(artPath(`stages/${stage}`)), ""), ...actors);

/** A puppet standing `x` percent of the way across a diorama. */
export async function placePuppet(look: Look, x: number, facing: Wing): Promise<[HTMLElement, Puppet]> {
  const puppet = await loadPuppet(look);
  puppet.turn(facing);
  puppet.setAlive(true);
  const place = el("div", "standing", puppet.element);
  place.style.cssText = `left: ${x}%; --size: ${look.size ?? 1}`;
  return [place, puppet];
}

/** A face, which appears once it has been fetched. */
export function thumbnail(look: Look | undefined): HTMLElement {
  const frame = el("span", "mugshot");
  if (look) loadPuppet(look).then((puppet) => frame.append(puppet.asPortrait()));
  return frame;
}
