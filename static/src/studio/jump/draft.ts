/** The jump that is being filled in. It is remembered on this device. */
import type { Choices, JumpStart, StoryEdit } from "../messages";
import { placesIn, without } from "../story/story-fields";

const KEY = "sss-studio-jump";

export type JumpTarget = "map" | "scene" | "fight";

export const targetOf = (jump: JumpStart): JumpTarget => (jump.scene ? "scene" : jump.fight ? "fight" : "map");

/** The same jump with another target. `within` is a map's node, or the map of a scene or fight. */
export function withTarget(jump: JumpStart, aim: string, id?: string, within?: string): JumpStart {
  const nowhere = { map: null, node: null, scene: null, label: null, fight: null, enter: false };
  const place = aim === "map" ? { node: within } : { map: within };
  return ["map", "scene", "fight"].includes(aim) ? { ...jump, ...nowhere, ...place, [aim]: id } : jump;
}

/** The parts of a jump that make one more change to its story. */
export const withEdit = (jump: JumpStart, edit: StoryEdit): JumpStart => ({
  flags: [...without(jump.flags, edit.clear), ...without(edit.flags, jump.flags)],
  clear: [...without(jump.clear, edit.flags), ...without(edit.clear, jump.clear)],
  counters: { ...jump.counters, ...edit.counters },
  items: { ...jump.items, ...edit.items },
});

export const NO_EDITS: StoryEdit = { flags: [], clear: [], counters: {}, items: {}, done: [] };

export const hasEdits = ({ flags, clear, counters, items, done }: JumpStart) =>
  [flags, clear, counters, items, done].some((part) => Object.keys(part ?? {}).length);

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

/** The jump without whatever the content no longer has. */
export function pruned(jump: JumpStart, choices: Choices): JumpStart {
  const known = (id: string | null | undefined, ids: string[]) => (id && ids.includes(id) ? id : null);
  const map = known(jump.map, Object.keys(choices.maps));
  const places = placesIn(choices);
  const kept = (amounts: Record<string, number> = {}, fits: (id: string, amount: number) => boolean) =>
    Object.fromEntries(Object.entries(amounts).filter(([id, amount]) => fits(id, amount)));
  return {
    ...jump,
    map,
    node: places.includes(`${map}/${jump.node}`) ? jump.node : null,
    scene: known(jump.scene, Object.keys(choices.scenes)),
    label: known(jump.label, choices.scenes[jump.scene ?? ""] ?? []),
    fight: known(jump.fight, Object.keys(choices.enemies)),
    level: jump.level && Math.min(jump.level, choices.levels),
    gear: jump.gear?.filter((item) => item in choices.items),
    flags: jump.flags?.filter((flag) => choices.flags.includes(flag)),
    clear: jump.clear?.filter((flag) => choices.flags.includes(flag)),
    counters: kept(jump.counters, (id) => choices.counters.includes(id)),
    items: kept(jump.items, (id, count) => count <= (choices.items[id]?.most ?? -1)),
    done: jump.done?.filter((place) => places.includes(place)),
  };
}
