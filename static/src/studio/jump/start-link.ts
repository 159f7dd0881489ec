import { el } from "../../core/dom";
import { api } from "../api";
import { card, field, hint, mainAction, textBox } from "../controls";
import type { JumpStart } from "../messages";
import { address } from "../tab";

const LONGEST_LABEL = 60;

/** Turns the jump into a link for testers, and goes to where the links are listed. */
export function startLinkCard(jump: () => JumpStart): HTMLElement {
  const box = Object.assign(
    textBox("", () => {}, "bakery, second try"),
    { maxLength: LONGEST_LABEL },
  );
  async function make(): Promise<void> {
    const { url } = await api<{ url: string }>("testers", { label: box.value, jump: jump() });
    location.hash = address("testers", url.split("/").at(-1) ?? "");
  }
  const maker = mainAction("Make a start link", make, "shield");
  box.onkeydown = (event) => (event.key === "Enter" ? maker.click() : undefined);
  return card(
    "For testers",
    el("div", "row labelling", field("Label", box), maker),
    hint("Each tester gives a nickname and starts from this jump, in a copy. Reports group them by label."),
  );
}
