/** The jump that is being filled in. It is remembered on this device. */
import type { Choices, JumpStart } from "../messages";

const KEY = "sss-studio-jump";

export type JumpTarget = "map" | "scene" | "fight";

export const targetOf = (jump: JumpStart): JumpTarget => (jump.scene ? "scene" : jump.fight ? "fight" : "map");

/** The same jump with another target. `within` is a map's node, or the map of a scene or fight. */
export function withTarget(jump: JumpStart, aim: string, id?: string, within?: string): JumpStart {
  const nowhere = { map: null, node: null, scene: null, fight: null, enter: false };
  const place = aim === "map" ? { node: within } : { map: within };
  return ["map", "scene", "fight"].includes(aim) ? { ...jump, ...nowhere, ...place, [aim]: id } : jump;
}

export function loadDraft(): JumpStart {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "{}");
  } catch {
    return {}; // storage can be blocked
  }
}

export function saveDraft(jump: JumpStart): void {
  try {
    localStorage.setItem(KEY, JSON.stringify(jump));
  } catch {
    // The form then lasts until the page is closed.
  }
}

export const placesIn = ({ maps }: Choices) =>
  Object.entries(maps).flatMap(([map, { nodes }]) => Object.keys(nodes).map((node) => `${map}/${node}`));

/** The jump without whatever the content no longer has. */
export function pruned(jump: JumpStart, choices: Choices): JumpStart {
  const known = (id: string | null | undefined, ids: string[]) => (id && ids.includes(id) ? id : null);
  const map = known(jump.map, Object.keys(choices.maps));
  const places = placesIn(choices);
  return {
    ...jump,
    map,
    node: places.includes(`${map}/${jump.node}`) ? jump.node : null,
    scene: known(jump.scene, choices.scenes),
    fight: known(jump.fight, Object.keys(choices.enemies)),
    level: jump.level && Math.min(jump.level, choices.levels),
    gear: jump.gear?.filter((item) => item in choices.items),
    flags: jump.flags?.filter((flag) => choices.flags.includes(flag)),
    done: jump.done?.filter((place) => places.includes(place)),
  };
}
