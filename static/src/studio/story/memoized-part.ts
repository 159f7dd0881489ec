import { el, fill } from "../../core/dom";
import { Memo } from "../../core/screen";

/** A part that is drawn again only when its facts change, so that no control is replaced under a press. */
export function memoizedPart() {
  const [element, memo] = [el("div"), new Memo()];
  const nameOf = (control: Element) =>
    [control.closest(".field")?.firstChild?.textContent, control.matches("button") && control.textContent].join();
  function draw(facts: unknown[], make: () => HTMLElement): void {
    if (!memo.changed(facts)) return;
    const focused = element.querySelector(":focus");
    fill(element, make());
    const controls = [...element.querySelectorAll<HTMLElement>("button, input, select")];
    if (focused) controls.find((control) => nameOf(control) === nameOf(focused))?.focus({ preventScroll: true });
  }
  return { element, draw };
}
