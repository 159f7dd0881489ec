/** Shows and explains what outlasts a round: the fighters' statuses, and their effects that wait for a round. */

import { language, text } from "../core/content";
import { button, el, icon } from "../core/dom";
import { plain, styled } from "../core/markup";
import type { FighterView, FightView, StatusView, TimerView } from "../core/messages";
import { Panel } from "../overlays/panel";
import { scrolling } from "../overlays/scrolling";
import { playSound } from "../sound";

/** A status or a timed effect, as it is shown. */
interface Rule {
  name: string;
  about: string;
  art: string;
  colour?: string;
  /** The rounds that it has left, or until it acts. */
  rounds?: number;
  /** The same in words. */
  when: string;
  actsNow?: boolean;
}

const TIMER_ART: Partial<Record<TimerView["do"], string>> = {
  hurt: "heart-cracked",
  suffer: "heart-cracked",
  heal: "heart",
  steal: "coin",
  nerve: "nerve",
};

function statusRule({ name, about, icon: art, colour, rounds }: StatusView): Rule {
  const when = rounds ? text("lasting.left", { rounds }) : text("lasting.for-good");
  return { name, about, art, colour, rounds, when };
}

function timerRule({ name, about, do: action, due }: TimerView, round: number): Rule {
  const rule = { name, about, art: TIMER_ART[action] ?? "sparkle" };
  if (!due) return { ...rule, when: text("lasting.always") };
  const rounds = due - round + 1;
  const when = rounds === 1 ? text("lasting.now") : text("lasting.in", { rounds });
  return { ...rule, rounds, when, actsNow: rounds === 1 };
}

const rulesOf = ({ statuses = [], timers = [] }: FighterView, { round, ending }: FightView): Rule[] =>
  ending ? [] : [...statuses.map(statusRule), ...timers.map((timer) => timerRule(timer, round))];

function tinted<T extends HTMLElement>(element: T, { colour }: Rule): T {
  if (colour) element.style.setProperty("--base", colour);
  return element;
}

export class LastingRules {
  private readonly panel = new Panel();
  private fight?: FightView | null;
  /** The round in which each rule was first seen, by its name. */
  private readonly firstSeen = new Map<string, number>();

  show(fight?: FightView | null): void {
    this.fight = fight;
    if (this.panel.isOpen) this.draw();
  }

  /** Has the next fight explain its rules afresh. */
  forget(): void {
    this.firstSeen.clear();
  }

  /** A tag for each of a fighter's rules, which opens the page that explains them. */
  tags(fighter: FighterView, fight: FightView): HTMLElement[] {
    return rulesOf(fighter, fight).map((rule) => {
      const count = rule.rounds ? el("b", "", String(rule.rounds)) : null;
      const face = [icon(rule.art), el("bdi", "", rule.name), count];
      const tag = button(`chip lasting ${rule.actsNow ? "now" : ""}`, () => this.open(), ...face);
      return Object.assign(tinted(tag, rule), { ariaLabel: `${rule.name}: ${rule.when}` });
    });
  }

  /** Warns of what acts this round, and explains one rule that is new. Any others wait for later rounds. */
  hints(fight: FightView): HTMLElement[] {
    const rules = [...rulesOf(fight.hero, fight), ...rulesOf(fight.foe, fight)];
    const hint = (rule: Rule, words: string, name = rule.name) =>
      tinted(el("p", "omen lasting", icon(rule.art), text("says", { name, words })), rule);
    const acting = rules.filter((rule) => rule.actsNow);
    const names = new Intl.ListFormat([language(), "en"], { style: "short" }).format(acting.map(({ name }) => name));
    const due = acting.slice(0, 1).map((rule) => hint(rule, rule.when, names));
    const explained = rules.filter((rule) => rule.about && !rule.actsNow);
    const fresh =
      explained.find(({ name }) => this.firstSeen.get(name) === fight.round) ??
      explained.find(({ name }) => !this.firstSeen.has(name));
    if (fresh) this.firstSeen.set(fresh.name, fight.round);
    return fresh ? [...due, hint(fresh, plain(fresh.about))] : due;
  }

  private open(): void {
    playSound("page");
    this.draw();
  }

  private draw(): void {
    const { fight } = this;
    const cards = fight ? [fight.hero, fight.foe].flatMap((fighter) => card(fighter, rulesOf(fighter, fight))) : [];
    if (!cards.length) this.panel.close();
    else this.panel.show("lasting", text("lasting"), this.panel.closeButton(), scrolling("cards", ...cards));
  }
}

function card(fighter: FighterView, rules: Rule[]): HTMLElement[] {
  const rows = rules.map((rule) => {
    const words = el("div", "", el("b", "", rule.name), el("small", "", rule.when), el("p", "", styled(rule.about)));
    return tinted(el("li", "", icon(rule.art), words), rule);
  });
  return rows.length ? [el("section", "lasting-rules", el("h3", "", fighter.name), el("ul", "", ...rows))] : [];
}
