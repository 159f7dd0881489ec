/** The Jump tab: starts a scratch game at any place, scene or fight. */

import "./jump.css";
import { contentHash } from "../../core/content";
import { el } from "../../core/dom";
import { urlFor } from "../../core/urls";
import { api } from "../api";
import { card, hint, mainAction, row } from "../controls";
import type { Choices, JumpPreview, JumpStart } from "../messages";
import { placePuppet, stagePreview } from "../stage-preview";
import { memoizedPart } from "../story/memoized-part";
import { storyFields } from "../story/story-fields";
import { address, type OpenTab, setAddress } from "../tab";
import { hasEdits, loadDraft, pruned, saveDraft, withEdit, withTarget } from "./draft";
import { doneField, heroCard, seedField, storyHeading, whereCard } from "./form";
import { startLinkCard } from "./start-link";

/** `#jump/scene/<id>`, `#jump/fight/<id>/<map>` and `#jump/map/<id>/<node>` fill in where to. */
export const open: OpenTab = async ({ root, path: [aim = "", id, within], onContent }) => {
  const [where, who, scene] = [memoizedPart(), memoizedPart(), memoizedPart()];
  const [storyHead, done] = [memoizedPart(), memoizedPart()];
  const fields = storyFields((edit) => change(withEdit(draft, edit)));
  fields.element.append(done.element);
  const waiting = el("p", "toast waiting", "Playing the story up to there…");
  let draft = withTarget(loadDraft(), aim, id, within);
  let choices: Choices;
  setAddress("jump");

  async function change(chosen: JumpStart): Promise<void> {
    const asked = pruned({ ...draft, ...chosen }, choices);
    draft = asked;
    saveDraft(draft);
    waiting.hidden = false;
    const { jump, stage, hero, foe, story, goal } = await api<JumpPreview>("jump/landing", draft).finally(() => {
      waiting.hidden ||= asked === draft;
    });
    const cast = await Promise.all([
      placePuppet(hero, foe ? 30 : 50, "right"),
      ...(foe ? [placePuppet(foe, 70, "left")] : []),
    ]);
    if (asked !== draft) return;
    scene.draw([stage, hero, foe, contentHash()], () => stagePreview(stage, ...cast.map(([place]) => place)));
    const chosenHero = Boolean(draft.level || draft.gear);
    where.draw([choices, jump.map, jump.node, jump.scene, jump.label, jump.fight], () =>
      whereCard(choices, jump, change),
    );
    who.draw([choices, jump.level, jump.gear, chosenHero], () => heroCard(choices, jump, chosenHero, change));
    storyHead.draw([jump.story, hasEdits(jump), goal], () => storyHeading(jump, goal, change));
    fields.show(choices, story);
    done.draw([choices, jump.done], () => doneField(choices, jump, change));
  }

  async function go(): Promise<void> {
    const { url } = await api<{ url: string }>("jump", draft);
    if (!window.open(urlFor(url), "scratch")) location.assign(urlFor(url));
  }

  async function inspect(): Promise<void> {
    const { url } = await api<{ url: string }>("jump", draft);
    location.hash = address("inspector", url.split("/").at(-1) ?? "");
  }

  async function refresh(): Promise<void> {
    choices = await api<Choices>("jump");
    await change({});
  }

  const launch = card(
    "",
    scene.element,
    row(seedField(draft, change), mainAction("Inspect", inspect, "gold"), mainAction("Jump in", go)),
    hint("It opens in a scratch save. Your own game is not touched."),
  );
  root.append(
    el(
      "div",
      "",
      where.element,
      who.element,
      startLinkCard(() => draft),
    ),
    el("div", "", launch, card("", storyHead.element, fields.element)),
    waiting,
  );
  onContent(refresh);
  await refresh();
};
