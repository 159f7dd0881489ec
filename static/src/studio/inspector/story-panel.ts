/** The panel beside the game: where the hero is, and all that the story has remembered. */
import { el, fill, icon } from "../../core/dom";
import { plain } from "../../core/markup";
import { textBox } from "../controls";
import type { Choices, InspectorEdit } from "../messages";
import { memoizedPart } from "../story/memoized-part";
import { MOST_AMOUNT, placesIn, storyFields, tagField, tallies } from "../story/story-fields";
import { changesBetween } from "./changes";
import type { Step } from "./timeline";

export function storyPanel(edit: (change: InspectorEdit) => void) {
  const [where, goal] = [el("h2"), el("p", "goal")];
  const [fields, done] = [storyFields(edit), memoizedPart()];
  const hero = tallies("", (id, value) => edit({ [id]: value }));
  fields.element.prepend(hero.element);
  fields.element.append(done.element);

  const search = Object.assign(textBox("", filter, "Search"), { oninput: filter, ariaLabel: "Search" });
  const entries = () => fields.element.querySelectorAll<HTMLElement>("[data-id]");

  function filter(): void {
    const wanted = search.value.trim().toLowerCase();
    for (const entry of entries())
      entry.hidden = !`${entry.dataset.id} ${entry.textContent}`.toLowerCase().includes(wanted);
  }

  function show(choices: Choices, now: Step, before?: Step): void {
    fill(where, now.where);
    fill(goal, icon("flag", "Goal:"), plain(now.goal));
    const numbers = [
      { id: "level", name: "Level", min: 1, max: choices.levels },
      { id: "coins", name: "Coins", max: MOST_AMOUNT, step: 10 },
    ];
    hero.show(numbers, { level: now.level, coins: now.coins });
    fields.show(choices, now.story);
    const [places, finished] = [placesIn(choices), now.story.done];
    done.draw([places, finished], () =>
      tagField("Nodes done", places, finished, (added, undone) => edit({ done: added, undone })),
    );
    const fresh = before ? changesBetween(before, now, choices).map(({ id }) => id) : [];
    for (const entry of entries()) entry.classList.toggle("fresh", fresh.includes(entry.dataset.id ?? ""));
    filter();
  }
  return { element: el("aside", "card", where, goal, search, el("div", "scrolls", fields.element)), show };
}
