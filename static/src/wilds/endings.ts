/** The cards at the end of a run: the boss beaten, and the way home, however it ended. */

import { text } from "../core/content";
import { el, icon } from "../core/dom";
import type { HomecomingView, RunView, RunWonView } from "../core/messages";
import type { Send } from "../core/screen";
import { tally } from "../overlays/overlays";
import { action, type Panel } from "../overlays/panel";
import { scrolling } from "../overlays/scrolling";
import { depthTrack, figure, leaderboardLink, relicIcon, tierWords } from "./run-parts";

const ENDINGS = {
  won: { crest: "trophy", title: "run.end.won", about: "run.end.won.about" },
  lost: { crest: "heart-cracked", title: "run.end.lost", about: "wilds.home.fresh" },
  "gave-up": { crest: "flag", title: "wilds.home", about: "wilds.home.fresh" },
} as const;

const runRecord = (run: RunView) => [
  el("h3", "", run.kit, " ", el("small", "", tierWords(run))),
  depthTrack(run),
  run.relics.length > 0 && el("div", "relic-heap", ...run.relics.map(relicIcon)),
];

const unlocked = (picture: HTMLElement, words: string) => el("p", "run-unlocked", picture, words);

export async function showRunWon(panel: Panel, won: RunWonView, send: Send): Promise<void> {
  const { run, foe, tier_opened: tier, kits_opened = [] } = won;
  const kits = await Promise.all(
    kits_opened.map(async ({ look, name }) => unlocked(await figure(look), text("run.won.kit", { name }))),
  );
  const story = el(
    "div",
    "",
    el("div", "crest", icon("trophy")),
    el("p", "aside", text("run.won.about", { foe })),
    ...runRecord(run),
  );
  const gains = el(
    "div",
    "",
    !!tier && unlocked(icon("key"), text("run.won.tier", { tier })),
    ...kits,
    el("p", "aside endless", text("run.won.endless")),
  );
  panel.show(
    "run-won",
    text("run.won"),
    scrolling("run-ending", story, gains),
    el(
      "div",
      "run-ways",
      action("gold", text("run.won.home"), () => send({ type: "end-run" })),
      action("sorcery", text("run.won.deeper"), () => send({ type: "continue" })),
    ),
  );
}

export function showHomecoming(panel: Panel, home: HomecomingView, send: Send): void {
  const { depth, daily, ending = "gave-up", foe, run, fights = 0, coins = 0, xp = 0 } = home;
  const { crest, title, about } = ENDINGS[ending];
  const story = el(
    "div",
    "",
    el("div", "crest", icon(crest)),
    el("p", "aside", foe ? text("run.end.felled", { foe }) : text(about)),
    ...(run ? runRecord(run) : []),
  );
  const gains = el(
    "div",
    "",
    tally("boot", text("wilds.depth"), depth, ""),
    fights > 0 && tally("duel", text("run.end.fights"), fights, ""),
    coins > 0 && tally("coin", text("victory.coins"), coins),
    xp > 0 && tally("star", text("victory.xp"), xp),
    daily && el("p", "aside endless", text("wilds.home.daily")),
  );
  const onward = action("gold main", text("continue"), () => send({ type: "continue" }));
  const kind = ending === "lost" ? "run-lost" : "homecoming";
  const ways = el("div", "run-ways", onward, leaderboardLink());
  panel.show(kind, text(title), scrolling("run-ending", story, gains), ways);
}
