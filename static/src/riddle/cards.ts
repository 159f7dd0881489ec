/** The cards before and after a riddle's fight, and the list of past days. */
import { text } from "../core/content";
import { button, el, icon } from "../core/dom";
import type { PastRiddle, RiddleResult, RiddleView } from "../core/messages";
import { urlFor } from "../core/urls";
import { action, Panel } from "../overlays/panel";
import { scrolling } from "../overlays/scrolling";
import { loadPuppet } from "../puppets/puppet";
import { newRosetteCard } from "../rosettes/ribbon";
import { playSound } from "../sound";
import { clue, dayInWords, dayLine, gameLink, todayLink } from "./parts";
import { resultParts } from "./result";
import { roundList, ruleList } from "./rounds";
import { shareButtons } from "./share";

interface Actions {
  begin(): void;
  practise(): void;
}

export class Cards {
  /** Nothing lies behind it, so it cannot be dismissed, and Back leaves the page. */
  private readonly card = new Panel(() => {});
  private readonly list = new Panel();

  constructor(private readonly actions: Actions) {
    this.card.dialog.classList.add("whole-page");
  }

  async show(view: RiddleView): Promise<void> {
    if (view.result) await this.showResult(view, view.result);
    else await this.showOpening(view);
  }

  close(): void {
    this.list.close();
    this.card.close();
  }

  private async showOpening(view: RiddleView): Promise<void> {
    const { stage, fight } = view.step.frame;
    const stranger = stage.actors[fight.foe.actor];
    const face = stranger && el("div", "face", (await loadPuppet(stranger.look)).asPortrait());
    const goal = text("daily.goal", { name: fight.foe.name, wins: fight.foe.health, losses: fight.hero.health });
    const start = view.practice
      ? action("green main", text("daily.practise"), this.actions.practise)
      : action("gold main", text("daily.begin"), this.actions.begin);
    this.card.show(
      "riddle-opening",
      text("riddle.title"),
      scrolling("opening", dayLine(view), el("p", "aside", goal), el("div", "poser", face, clue(view))),
      el("div", "start", start, el("small", "", text(view.practice ? "daily.unscored" : "daily.one-try"))),
      el("nav", "ways", this.pastButton(view), todayLink(view) || gameLink()),
    );
  }

  private async showResult(view: RiddleView, result: RiddleResult): Promise<void> {
    const earned = await Promise.all((view.rosettes ?? []).map(newRosetteCard));
    const again = button("plain", this.actions.practise, icon("again"), text("daily.practise"));
    const ways = el("nav", "ways", !view.practice && again, this.pastButton(view), todayLink(view) || gameLink());
    const main = view.practice
      ? [action("green", text("daily.again"), this.actions.practise)]
      : shareButtons(view, result);
    this.card.show(
      result.score ? "riddle-solved" : "riddle-failed",
      text(result.score ? "daily.solved" : "daily.failed"),
      earned.length > 0 && el("div", "new-rosettes", ...earned),
      scrolling("result", ...resultParts(view, result, this.reviewButton(view, result))),
      el("div", "deeds-row", el("div", "share", ...main), ways),
    );
  }

  private reviewButton(view: RiddleView, { rule }: RiddleResult): HTMLElement {
    const open = () => {
      playSound("page");
      const body = scrolling("notebook", ruleList(rule, true), roundList(view));
      this.list.show("riddle-review", text("daily.review"), this.list.closeButton(), body);
    };
    return button("plain", open, icon("quill"), text("daily.review"));
  }

  private pastButton({ past = [], day }: RiddleView): HTMLElement {
    const open = () => {
      playSound("page");
      const days = el("ul", "days", ...past.map((each) => el("li", "", dayTile(each, each.day === day))));
      const about = el("p", "aside", text("daily.past.about"));
      this.list.show("riddle-days", text("daily.past"), this.list.closeButton(), about, scrolling("", days));
    };
    return button("plain", open, icon("book"), text("daily.past"));
  }
}

function dayTile({ day, score }: PastRiddle, isShown: boolean): HTMLElement {
  const mark = score
    ? el("span", "mark", icon("heart", text("daily.hearts-kept")), String(score))
    : el("span", "mark", score === 0 ? icon("heart-cracked", text("daily.failed")) : icon("riddle"));
  const weekday = el("small", "", dayInWords(day, { weekday: "short" }));
  const date = el("span", "", dayInWords(day, { day: "numeric", month: "short" }));
  const tile = el("a", `plain ${score ? "solved" : score === 0 ? "failed" : ""}`, weekday, date, mark);
  return Object.assign(tile, { href: urlFor(`/daily/${day}`), ariaCurrent: isShown ? "page" : null });
}
