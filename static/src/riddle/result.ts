/** What the card after a riddle shows: the score, the streak, the rule in words and how everyone did. */
import { language, text } from "../core/content";
import { el, icon } from "../core/dom";
import type { RiddleResult, RiddleView } from "../core/messages";
import { dayLine } from "./parts";
import { ruleList } from "./rounds";
import { squares } from "./share";

const DAY_MS = 86_400_000;

export function resultParts(view: RiddleView, result: RiddleResult, review: HTMLElement): HTMLElement[] {
  const heading = el("div", "rule-heading ways", el("h3", "", text("daily.rule")), review);
  return [
    el("section", "outcome", dayLine(view), score(view, result)),
    el("section", "answer", heading, ruleList(result.rule)),
    el("section", "crowd", ...distribution(view, result), !view.practice && streak(view, result)),
  ];
}

function score(view: RiddleView, result: RiddleResult): HTMLElement {
  const { hero, foe, ending } = view.step.frame.fight;
  const drawn = el("span", "squares", ...squares(view, result).map((kind) => el("i", kind)));
  const words = result.score
    ? text("daily.kept", { score: result.score, hearts: hero.full_health })
    : text(ending === "escaped" ? "daily.escaped" : "daily.landed", {
        hits: foe.full_health - foe.health,
        health: foe.full_health,
      });
  return el("p", "score", Object.assign(drawn, { ariaHidden: "true" }), words);
}

function distribution({ practice }: RiddleView, { scores, score }: RiddleResult): HTMLElement[] {
  const [players, most] = [scores.reduce((sum, count) => sum + count), Math.max(...scores)];
  const heading = el("h3", "", text("daily.everyone"));
  if (!players) return [heading, el("p", "aside", text("daily.nobody"))];
  const columns = scores.map((count, hearts) => {
    const isOwn = hearts === score && !practice;
    const label = hearts ? el("span", "kept", icon("heart"), el("b", "inked", String(hearts))) : icon("heart-cracked");
    const bar = el("span", "bar", el("small", "", count > 0 && count.toLocaleString(language())), el("i"));
    bar.style.setProperty("--share", String(count / most));
    for (const part of [bar, label]) part.ariaHidden = "true";
    const words = text(hearts ? "daily.bar" : "daily.bar.failed", { hearts, count });
    return el("li", isOwn ? "own" : "", bar, label, el("span", "unseen", words, isOwn && ` ${text("daily.bar.own")}`));
  });
  const summary = text("daily.solvers", { solvers: players - (scores[0] ?? 0), players });
  return [heading, el("ol", "chart", ...columns), el("p", "aside", summary)];
}

function streak({ day, today }: RiddleView, { streak, best_streak }: RiddleResult): HTMLElement {
  const midnight = new Date(new Date(today).getTime() + DAY_MS);
  const time = midnight.toLocaleTimeString(language(), { hour: "numeric", minute: "2-digit" });
  const more = [
    best_streak > streak && text("daily.best-streak", { days: best_streak }),
    day === today && text("daily.next", { time }),
  ];
  const words = el("span", "", text("riddle.streak"), ...more.map((line) => line && el("small", "", line)));
  return el("p", "tally", icon("streak"), words, el("b", "inked", String(streak)));
}
