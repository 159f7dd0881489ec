import { text } from "../core/content";
import { button, icon } from "../core/dom";

/** The Replay button at a fight's end. It gives the focus back, so that Space goes on meaning Continue. */
export function replayButton(replay?: string): HTMLButtonElement {
  const open = async () => {
    element.closest("dialog")?.querySelector<HTMLElement>(".main")?.focus();
    (await import("./links")).showReplay(replay);
  };
  const element = button("plain replay", open, icon("again"), text("replay"));
  return element;
}
