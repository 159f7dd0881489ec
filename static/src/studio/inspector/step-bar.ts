/** The row of steps over the game. Pressing one goes back to it. */
import { button, el, fill, icon } from "../../core/dom";
import type { Choices } from "../messages";
import { iconButton } from "../tool-icons";
import { changesBetween } from "./changes";
import type { Step, Timeline } from "./timeline";

export function stepBar(timeline: Timeline) {
  const back = iconButton("undo", "Step back", () => timeline.goTo((at) => at - 1));
  const forward = iconButton("redo", "Step forward", () => timeline.goTo((at) => at + 1));
  const list = Object.assign(el("div", "steps"), { role: "group", ariaLabel: "Steps" });

  function show(choices: Choices): void {
    const { steps, at } = timeline;
    const hadFocus = list.contains(document.activeElement);
    const stops = steps.map((step, index) => {
      const words = summary(steps[index - 1], step, choices);
      const mark = step.edited && icon("quill", "Edited:");
      const stop = button("step", () => timeline.goTo(() => index), mark, words && el("span", "", words));
      stop.classList.toggle("ahead", index > at);
      const title = words || step.where;
      return Object.assign(stop, { title, ariaLabel: title, ariaCurrent: index === at ? "step" : null });
    });
    fill(list, ...stops);
    [back.disabled, forward.disabled] = [at < 1, at === steps.length - 1];
    list.scrollLeft = (stops[at]?.offsetLeft ?? 0) - list.clientWidth / 2;
    if (hadFocus) stops[at]?.focus({ preventScroll: true });
  }
  return { parts: [back, forward, list], show };
}

/** What a step changed, or else where it led. A line read or a round fought has no words. */
function summary(before: Step | undefined, step: Step, choices: Choices): string {
  const changes = before ? changesBetween(before, step, choices) : [];
  const place = step.where === before?.where ? "" : (step.where.split(": ").at(-1) ?? "");
  return changes.map(({ words }) => words).join(", ") || place;
}
