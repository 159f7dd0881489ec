/** The buttons that lead to replays. What they open is fetched when one is pressed. */
import { button, icon } from "../core/dom";
import { text } from "../core/pack";
import { further } from "../overlays/further";

/** For the end of a fight. It gives the focus back first, so that Space goes on meaning Continue. */
export function replayButton(replay?: string): HTMLButtonElement {
  const open = async () => {
    element.closest("dialog")?.querySelector<HTMLElement>(".main")?.focus();
    (await import("./links")).showReplay(replay);
  };
  const element = button("plain replay", open, icon("again"), text("replay"));
  return element;
}

export const recentFightsButton = () =>
  further("again", "replays", async () => (await import("./links")).showRecentFights());
