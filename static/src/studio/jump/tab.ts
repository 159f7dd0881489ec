import "./jump.css";
import { el, fill } from "../../core/dom";
import { api } from "../api";
import { card, hint, mainAction, row } from "../controls";
import { diorama, stand } from "../diorama";
import type { Choices, Jump, Landing } from "../messages";
import { type Open, remember } from "../tab";
import { aimed, keep, pruned, recall } from "./draft";
import { heroCard, seedField, storyCard, whereCard } from "./form";

/** `#jump/scene/<id>`, `#jump/fight/<id>` and `#jump/map/<id>/<node>` fill in where to. */
export const open: Open = async ({ root, path: [aim = "", id, node], onContent }) => {
  const [left, right, scene] = [el("div"), el("div"), el("div")];
  let draft = aimed(recall(), aim, id, node);
  let choices: Choices;
  remember("jump");

  async function change(chosen: Jump): Promise<void> {
    const asked = pruned({ ...draft, ...chosen }, choices);
    draft = asked;
    keep(draft);
    const { jump, stage, hero, foe } = await api<Landing>("jump/landing", draft);
    const cast = await Promise.all([stand(hero, foe ? 30 : 50, "right"), ...(foe ? [stand(foe, 70, "left")] : [])]);
    if (asked !== draft) return;
    fill(scene, diorama(stage, ...cast.map(([place]) => place)));
    keepingFocus(root, () => {
      fill(left, whereCard(choices, jump, change), heroCard(choices, jump, Boolean(draft.level || draft.gear), change));
      fill(right, launch, storyCard(choices, jump, change));
    });
  }

  async function go(): Promise<void> {
    const { url } = await api<{ url: string }>("jump", draft);
    if (!window.open(url, "scratch")) location.assign(url);
  }

  async function refresh(): Promise<void> {
    choices = await api<Choices>("jump");
    await change({});
  }

  const launch = card(
    "",
    scene,
    row(seedField(draft, change), mainAction("Jump in", go)),
    hint("It opens in a scratch save. Your own game is not touched."),
  );
  root.append(left, right);
  onContent(refresh);
  await refresh();
};

/** Gives the focus to the control that takes the place of the one that had it. */
function keepingFocus(root: HTMLElement, redraw: () => void): void {
  const controls = () => [...root.querySelectorAll<HTMLElement>("button, input, select")];
  const nameOf = (control: Element) =>
    `${control.closest(".field")?.firstChild?.textContent} ${control.matches("button") && control.textContent} ${control.tagName}`;
  const had = document.activeElement && nameOf(document.activeElement);
  redraw();
  controls()
    .find((control) => nameOf(control) === had)
    ?.focus({ preventScroll: true });
}
