/** The title screen, which greets a returning player. See docs/designers/rosettes.md. */

import { offers, text, textWidth } from "../core/content";
import { button, el, icon } from "../core/dom";
import { ignorePointersBriefly } from "../core/input";
import { styled } from "../core/markup";
import type { Command, RiddleStatus, StageView, TitleView } from "../core/messages";
import { loadStylesheet } from "../core/stylesheet";
import { urlFor } from "../core/urls";
import { post } from "../network/post";
import { GESTURES } from "../puppets/gestures";
import { playSound } from "../sound";
import { ATTACKS } from "../stage/attack-buttons";
import type { Stage } from "../stage/stage";

declare const TITLE_CSS_URL: string;

/** Shows the title screen until it is left or `signal` aborts. Resolves to the commands for the player's choice. */
export async function showTitle(
  stage: Stage,
  showStage: (view: StageView) => Promise<void>,
  signal: AbortSignal,
): Promise<Command[]> {
  const [view, riddle] = await Promise.all([
    post<TitleView>("/title", {}, () => {}),
    offers("riddle") ? riddleStatus() : undefined,
    loadStylesheet(TITLE_CSS_URL),
  ]);
  if (!view || signal.aborted) return [];
  await showStage(view.stage);
  if (signal.aborted) return [];

  const dialog = document.body.appendChild(el("dialog", "title-screen"));
  const chosen = await new Promise<Command[]>((leave) => {
    signal.onabort = dialog.onclose = () => leave([]);
    dialog.setAttribute("aria-label", text("title"));
    const ways = el("nav", "", continueButton(view, leave), riddle && riddleLink(riddle), ...otherWays(view, leave));
    dialog.append(wordmark(), ways);
    dialog.showModal();
    document.body.ariaBusy = "false";
    stage.actor("hero")?.play(GESTURES.wave);
  });
  playSound("whoosh");
  ignorePointersBriefly();
  for (const open of document.querySelectorAll<HTMLDialogElement>("dialog.title-screen, dialog[data-kind]")) {
    if (open === dialog || /^(cabinet|yours)/.test(open.dataset.kind ?? "")) open.close();
  }
  dialog.remove();
  return chosen;
}

async function riddleStatus(): Promise<RiddleStatus | undefined> {
  const response = await fetch(urlFor("/daily/status"));
  return response.ok ? response.json() : undefined;
}

/** The game's name. Its longer words take the colours of the three attacks in turn. */
function wordmark(): HTMLElement {
  let coloured = 0;
  const words = text("title").split(" ");
  const spans = words.map((word) => el("span", `inked ${word.length > 3 ? ATTACKS[coloured++ % 3] : ""}`, word));
  const heading = el("h2", "", ...spans.flatMap((span) => [span, " "]));
  heading.style.setProperty(
    "--letters",
    String(Math.max(textWidth(text("title")), 3 * Math.max(...words.map(textWidth)))),
  );
  return el("header", "", icon("logo"), heading);
}

function continueButton({ name, level, place, foe, goal }: TitleView, leave: (chosen: Command[]) => void): HTMLElement {
  return button(
    "chunky gold resume",
    () => leave([]),
    el("b", "inked", text("continue")),
    el("span", "whereabouts", text(foe ? "greeting.fighting" : "greeting.at", { name, level, place, foe: foe ?? "" })),
    el("span", "next-goal", icon("flag", text("map.goal")), el("span", "", styled(goal))),
  );
}

const labelled = (art: string, label: string, note: string) => [
  icon(art),
  el("span", "", el("b", "", label), el("small", "", note)),
];

function riddleLink({ state, difficulty_name, streak }: RiddleStatus): HTMLElement {
  const note = text(`greeting.riddle.${state}`, { difficulty: difficulty_name });
  const flame = streak > 0 && el("span", "streak", icon("streak", text("riddle.streak")), el("b", "", String(streak)));
  const link = el("a", `plain riddle ${state}`, ...labelled("riddle", text("riddle.title"), note), flame);
  return Object.assign(link, { href: urlFor("/daily") });
}

function otherWays(view: TitleView, leave: (chosen: Command[]) => void): HTMLElement[] {
  const { rosettes, saved_games, to_wilds } = view;
  const trail = text(view.run_waits ? "greeting.wilds.waiting" : "greeting.wilds.about");
  const openCabinet = async () => (await import("../rosettes/cabinet")).openCabinet();
  const openGames = async () => (await import("../account/dialog")).openGames();
  const goToTavern = () => location.assign(urlFor("/tavern"));
  const count = rosettes && text("rosettes.count", { earned: rosettes[0], all: rosettes[1] });
  const aside = saved_games ? text("greeting.aside", { count: saved_games }) : text("greeting.games.about");
  return [
    to_wilds && button("plain", () => leave(to_wilds), ...labelled("boot", text("greeting.wilds"), trail)),
    offers("tavern") &&
      button("plain", goToTavern, ...labelled("tavern", text("greeting.tavern"), text("greeting.tavern.about"))),
    count && button("plain", openCabinet, ...labelled("rosette", text("rosettes"), count)),
    button("plain", openGames, ...labelled("key", text("greeting.games"), aside)),
  ].filter((way) => way instanceof HTMLElement);
}
