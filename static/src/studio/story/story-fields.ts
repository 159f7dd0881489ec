/** The controls for a save's counters, items and flags, which Jump and the inspector share. */
import "./story-fields.css";
import { el } from "../../core/dom";
import { field, multiPicker, numberBox, type Option, showNumber } from "../controls";
import type { Choices, StoryEdit, StoryFacts } from "../messages";
import { memoizedPart } from "./memoized-part";

export const MOST_AMOUNT = 999_999;

export const placesIn = ({ maps }: Choices) =>
  Object.entries(maps).flatMap(([map, { nodes }]) => Object.keys(nodes).map((node) => `${map}/${node}`));

export const without = <T>(list: readonly T[] = [], others: readonly T[] = []) =>
  list.filter((each) => !others.includes(each));

/** A list of tags that reports which were added and which taken away. */
export function tagField(
  name: string,
  options: readonly Option[],
  values: string[],
  onChange: (added: string[], removed: string[]) => void,
): HTMLElement {
  let before = values;
  const report = (now: string[]) => {
    onChange(without(now, before), without(before, now));
    before = now;
  };
  return field(name, multiPicker(options, values, report));
}

interface Tally {
  id: string;
  name: string;
  min?: number;
  max: number;
  step?: number;
}

/** Named numbers, whose boxes stay in place as the numbers change, so that quick presses all count. */
export function tallies(title: string, onChange: (id: string, value: number) => void) {
  const part = memoizedPart();
  const boxes = new Map<string, HTMLElement>();
  const line = ({ id, name, ...limits }: Tally) => {
    const box = numberBox(0, (value) => onChange(id, value), { min: 0, ...limits });
    boxes.set(id, box);
    const named = field(name, box);
    named.classList.add("named-number");
    named.dataset.id = id;
    return named;
  };
  function show(listed: Tally[], values: Record<string, number>): void {
    part.draw([listed], () => el("div", "tallies", title && el("h3", "", title), ...listed.map(line)));
    part.element.hidden = !listed.length;
    for (const [id, box] of boxes) showNumber(box, Object.hasOwn(values, id) ? (values[id] ?? 0) : 0);
  }
  return { element: part.element, show };
}

export function storyFields(edit: (change: StoryEdit) => void) {
  const counters = tallies("Counters", (id, value) => edit({ counters: { [id]: value } }));
  const stacks = tallies("Items that stack", (id, value) => edit({ items: { [id]: value } }));
  const [bag, flags] = [memoizedPart(), memoizedPart()];
  const each = (ids: string[], count: number) => Object.fromEntries(ids.map((id) => [id, count]));

  function show(choices: Choices, story: StoryFacts): void {
    const items = Object.entries(choices.items).map(([id, { name, most }]) => ({ id, name, max: most }));
    const single = items.filter(({ max }) => max === 1).toSorted((a, b) => a.name.localeCompare(b.name));
    const held = single.flatMap(({ id }) => (Object.hasOwn(story.items, id) ? id : []));
    counters.show(
      choices.counters.map((id) => ({ id, name: id, max: MOST_AMOUNT })),
      story.counters,
    );
    stacks.show(without(items, single), story.items);
    bag.draw([single, held], () =>
      tagField(
        "Items",
        single.map(({ id, name }) => [id, name] as const),
        held,
        (added, removed) => edit({ items: { ...each(added, 1), ...each(removed, 0) } }),
      ),
    );
    flags.draw([choices.flags, story.flags], () =>
      tagField("Flags", choices.flags, story.flags, (added, removed) => edit({ flags: added, clear: removed })),
    );
  }
  return { element: el("div", "story-fields", counters.element, stacks.element, flags.element, bag.element), show };
}
