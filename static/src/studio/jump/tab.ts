/** The Jump tab: starts a scratch game at any place, scene or fight. */

import "./jump.css";
import { contentHash } from "../../core/content";
import { el, fill } from "../../core/dom";
import { Memo } from "../../core/screen";
import { api } from "../api";
import { card, hint, mainAction, row } from "../controls";
import type { Choices, JumpPreview, JumpStart } from "../messages";
import { placePuppet, stagePreview } from "../stage-preview";
import { type OpenTab, setAddress } from "../tab";
import { loadDraft, pruned, saveDraft, withTarget } from "./draft";
import { heroCard, seedField, storyCard, whereCard } from "./form";
import { startLinkCard } from "./start-link";

/** `#jump/scene/<id>`, `#jump/fight/<id>/<map>` and `#jump/map/<id>/<node>` fill in where to. */
export const open: OpenTab = async ({ root, path: [aim = "", id, within], onContent }) => {
  const [where, who, story, scene] = [memoizedPart(), memoizedPart(), memoizedPart(), memoizedPart()];
  let draft = withTarget(loadDraft(), aim, id, within);
  let choices: Choices;
  setAddress("jump");

  async function change(chosen: JumpStart): Promise<void> {
    const asked = pruned({ ...draft, ...chosen }, choices);
    draft = asked;
    saveDraft(draft);
    const { jump, stage, hero, foe } = await api<JumpPreview>("jump/landing", draft);
    const cast = await Promise.all([
      placePuppet(hero, foe ? 30 : 50, "right"),
      ...(foe ? [placePuppet(foe, 70, "left")] : []),
    ]);
    if (asked !== draft) return;
    scene.draw([stage, hero, foe, contentHash()], () => stagePreview(stage, ...cast.map(([place]) => place)));
    const chosenHero = Boolean(draft.level || draft.gear);
    where.draw([choices, jump.map, jump.node, jump.scene, jump.fight], () => whereCard(choices, jump, change));
    who.draw([choices, jump.level, jump.gear, chosenHero], () => heroCard(choices, jump, chosenHero, change));
    story.draw([choices], () => storyCard(choices, jump, change));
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
    scene.element,
    row(seedField(draft, change), mainAction("Jump in", go)),
    hint("It opens in a scratch save. Your own game is not touched."),
  );
  root.append(
    el("div", "", where.element, who.element),
    el(
      "div",
      "",
      launch,
      startLinkCard(() => draft),
      story.element,
    ),
  );
  onContent(refresh);
  await refresh();
};

/** A part that is drawn again only when its facts change, so that no control is replaced under a press. */
function memoizedPart() {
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
