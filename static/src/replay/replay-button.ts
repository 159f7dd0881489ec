import { type TextKey, text } from "../core/content";
import { button, icon } from "../core/dom";

/** The Replay button at a fight's end. It gives the focus back, so that Space keeps its meaning. */
export function replayButton(replay?: string, label: TextKey = "replay", art = "again"): HTMLButtonElement {
  const open = async () => {
    element.closest("dialog")?.querySelector<HTMLElement>(".main")?.focus();
    (await import("./links")).showReplay(replay);
  };
  const element = button("plain replay", open, icon(art), text(label));
  return element;
}
