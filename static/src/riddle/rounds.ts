/** Every round of a try, and the rule that lay behind them. */
import { pastRounds } from "../combat/history";
import { text } from "../core/content";
import { el, icon } from "../core/dom";
import type { RiddleView, RuleLine } from "../core/messages";

const letter = (line: number) => el("i", "letter", "ABC".charAt(line));

/** Lists the lines of a rule. With `lettered`, each has the mark that its rounds have in `roundList`. */
export function ruleList(rule: RuleLine[], lettered = false): HTMLElement {
  const lines = rule.map(({ when, does, picks = [] }, line) => {
    const attacks = picks.flatMap((attack) => [" ", el("span", `chip ${attack}`, icon(attack), text(attack))]);
    const words = el("span", "", el("b", "", when), " ", does, ...attacks);
    return el("li", `line-${line}`, lettered && letter(line), words);
  });
  return el("ul", "rule", ...lines);
}

/** Lists the rounds. Once the try is over, each is marked with the line of the rule that decided it. */
export function roundList({ history, step, result }: RiddleView): HTMLElement | false {
  const { hero, foe } = step.frame.fight;
  const rounds = pastRounds(history).map((past, index) => {
    const line = result?.rule.findIndex(({ rounds }) => rounds?.includes(index + 1)) ?? -1;
    const parts = [
      el("span", past.result === "loss" ? `won ${past.foe}` : "", icon(past.foe)),
      el("span", past.result === "win" ? `won ${past.hero}` : "", icon(past.hero)),
    ];
    for (const part of parts) part.ariaHidden = "true";
    const picks = text("fight.picks", { hero: text(past.hero), foe: text(past.foe), name: foe.name });
    const words = el("small", "unseen", `${picks} ${text(`history.${past.result}`)}`);
    const number = el("small", "number", String(index + 1), line >= 0 && letter(line));
    return el("li", line >= 0 ? `line-${line}` : "", number, ...parts, words);
  });
  const legend = el("p", "aside", text("daily.notes.legend", { name: foe.name, hero: hero.name }));
  return rounds.length > 0 && el("div", "", el("ol", "rounds", ...rounds), legend);
}
