/** The parts of the form. `jump` has nothing left out, and `change` takes what the designer chose. */
import { el, icon } from "../../core/dom";
import { plain } from "../../core/markup";
import { action, card, field, heading, hint, multiPicker, numberBox, picker, row, segments, toggle } from "../controls";
import type { Choices, JumpStart } from "../messages";
import { placesIn } from "../story/story-fields";
import { hasEdits, type JumpTarget, NO_EDITS, targetOf, withTarget } from "./draft";

type Change = (chosen: JumpStart) => void;

const SLOTS = ["sword", "shield", "sorcery", "armour", "charm", "hat", "outfit"] as const;
const AIMS = { map: "A place", scene: "A scene", fight: "A fight" };

const named = (names: Record<string, string>) =>
  Object.entries(names).map(([id, name]) => [id, name ? `${name} (${id})` : id] as const);

export function whereCard(choices: Choices, jump: JumpStart, change: Change): HTMLElement {
  const maps = Object.entries(choices.maps).map(([id, { name }]) => [id, `${name} (${id})`] as const);
  const area = choices.maps[jump.map ?? ""];
  const [scenes, labels = []] = [Object.keys(choices.scenes), choices.scenes[jump.scene ?? ""]];
  const first = { map: jump.map ?? undefined, scene: scenes[0], fight: Object.keys(choices.enemies)[0] };
  const aims = (Object.entries(AIMS) as [JumpTarget, string][]).filter(([aim]) => first[aim]);
  const aim = (at: JumpTarget) => (id?: string) => change(withTarget({}, at, id));
  return card(
    "Where",
    segments(aims, targetOf(jump), (at) => aim(at)(first[at])),
    jump.scene &&
      row(
        field("Scene", picker(scenes, jump.scene, aim("scene"))),
        labels.length > 0 &&
          field(
            "From",
            picker([["", "The start"], ...labels], jump.label ?? "", (label) => change({ label })),
          ),
      ),
    jump.fight && field("Enemy", picker(named(choices.enemies), jump.fight, aim("fight"))),
    row(
      field(
        "Map",
        picker(maps, jump.map ?? "", (map) => change({ map, node: null })),
      ),
      field(
        "Node",
        picker(named(area?.nodes ?? {}), jump.node ?? "", (node) => change({ map: jump.map, node })),
      ),
    ),
    targetOf(jump) === "map" && toggle("Enter it at once", Boolean(jump.enter), (enter) => change({ enter })),
  );
}

export function heroCard({ items, levels }: Choices, jump: JumpStart, chosen: boolean, change: Change): HTMLElement {
  const gear = jump.gear ?? [];
  const worn = (slot: string) => gear.findLast((id) => items[id]?.slot === slot);
  const options = (fits: (id: string) => boolean) =>
    Object.entries(items).flatMap(([id, { name }]) => (fits(id) ? [[id, name] as const] : []));
  const slots = SLOTS.map((slot) => {
    const others = gear.filter((id) => items[id]?.slot !== slot);
    const wear = (id: string) => change({ gear: id ? [...others, id] : others });
    const fitting = options((id) => items[id]?.slot === slot);
    return field(
      slot.replace(/./, (first) => first.toUpperCase()),
      picker([["", "Nothing"], ...fitting], worn(slot) ?? "", wear),
    );
  });
  const reset = action("Use the place's own", () => change({ level: null, gear: null }));
  return card(
    "",
    heading("Hero", chosen ? reset : hint("The reference hero of this place")),
    el(
      "div",
      "slots",
      field(
        "Level",
        numberBox(jump.level ?? 1, (level) => change({ level }), { min: 1, max: levels }),
      ),
      ...slots,
      field(
        "Coins",
        numberBox(jump.coins ?? 0, (coins) => change({ coins }), { min: 0, max: 999_999, step: 10 }),
      ),
    ),
  );
}

/** What heads the story's controls: where the story comes from, and the goal that the hero will see. */
export function storyHeading(jump: JumpStart, goal: string, change: Change): HTMLElement {
  return el(
    "div",
    "story-heading",
    heading("Story so far", hasEdits(jump) && action("Undo my changes", () => change(NO_EDITS))),
    toggle("As it would be there", jump.story !== false, (story) => change({ story })),
    el("p", "goal", icon("flag", "Goal:"), plain(goal)),
  );
}

export const doneField = (choices: Choices, jump: JumpStart, change: Change) =>
  field(
    "More nodes done",
    multiPicker(placesIn(choices), jump.done ?? [], (done) => change({ done })),
  );

export const seedField = (jump: JumpStart, change: Change) =>
  field(
    "Seed for the dice",
    numberBox(jump.seed ?? 1, (seed) => change({ seed }), { min: 0, max: 999_999_999 }),
  );
