/** Open quests, the story so far, and the secrets found on each map. */

import { type TextKey, text } from "../core/content";
import { el, icon } from "../core/dom";
import { styled } from "../core/markup";
import type { JournalView, QuestView, SecretsView } from "../core/messages";

const section = (title: TextKey, ...cards: HTMLElement[]) =>
  cards.length > 0 && el("section", "", el("h3", "", text(title)), ...cards);

const inOrder = <T extends { order?: number }>(byId: Record<string, T>) =>
  Object.values(byId).sort((a, b) => (a.order ?? 0) - (b.order ?? 0));

function questCard({ name, entries, done }: QuestView, shown = entries): HTMLElement {
  const mark = done ? icon("tick", text("journal.done")) : icon("flag");
  return el("div", "quest", el("h4", "", mark, name), ...shown.map((entry) => el("p", "", styled(entry))));
}

function secretsCard({ name, found, total }: SecretsView): HTMLElement {
  const count = el("b", "", text("journal.found", { found: found.length, total }));
  const heading = el("h4", "", icon(found.length < total ? "lock" : "sparkle"), name, count);
  return el("div", "quest", heading, ...found.filter(Boolean).map((secret) => el("p", "", secret)));
}

/** One quest's entries alone. */
export function questPage(quest?: QuestView): HTMLElement {
  const page = el("div", "journal single scrolls", quest ? questCard(quest) : el("p", "aside", text("journal.empty")));
  return Object.assign(page, { tabIndex: 0 });
}

export function journal({ quests, secrets }: JournalView): HTMLElement {
  const byChapter = (a: QuestView, b: QuestView) => (a.chapter ?? Infinity) - (b.chapter ?? Infinity);
  const begun = inOrder(quests).sort(byChapter);
  // A chapter's earlier entries stand below in the story. A side quest's, such as clues, are nowhere else.
  const openCard = (quest: QuestView) => questCard(quest, quest.entries.slice(quest.chapter ? -1 : 0));
  const page = el(
    "div",
    "journal scrolls",
    section("journal.open", ...begun.filter(({ done }) => !done).map(openCard)),
    section("journal.story", ...begun.filter(({ chapter, done }) => chapter || done).map((each) => questCard(each))),
    section("journal.secrets", ...inOrder(secrets).map(secretsCard)),
  );
  if (!page.childElementCount) page.append(el("p", "aside", text("journal.empty")));
  return Object.assign(page, { tabIndex: 0 });
}
