/** The gate's dialog: choosing a kit and a tier, the daily run, or what to do with a run that was left. */

import { text } from "../core/content";
import { button, type Child, el, icon } from "../core/dom";
import { styled } from "../core/markup";
import type { DailyView, GateView, KitView, RunView } from "../core/messages";
import type { Send } from "../core/screen";
import { action, keyed, type Panel, tabs } from "../overlays/panel";
import { scrolling } from "../overlays/scrolling";
import { playSound } from "../sound";
import { askToGiveUp } from "./run-bag";
import { depthTrack, figure, leaderboardLink, powers, relicIcon, relicLine, tierWords, vitals } from "./run-parts";

interface Choices {
  tab: "fresh" | "daily";
  kit?: string;
  tier?: number;
}

export class Gate {
  private choices: Choices = { tab: "fresh" };
  private gate?: GateView;

  constructor(
    private readonly panel: Panel,
    private readonly send: Send,
  ) {}

  /** Forgets all but the kit, since a higher tier may have opened by the next visit. */
  reset(): void {
    this.gate = undefined;
    this.choices = { tab: "fresh", kit: this.choices.kit };
  }

  async show(gate: GateView): Promise<void> {
    this.gate = gate;
    if (gate.left) return this.showLeft(gate, gate.left);
    const { choices } = this;
    const page = await (choices.tab === "daily" ? this.dailyPage(gate.daily) : this.freshPage(gate));
    // A later press may have overtaken this one while its pictures loaded.
    if (this.choices !== choices) return;
    const pages = tabs({ fresh: text("gate.fresh"), daily: text("gate.daily") }, choices.tab, (tab) =>
      this.choose({ tab }),
    );
    pages.lastElementChild?.classList.toggle("untried", gate.daily.state === "open");
    this.panel.show("gate", gate.name, this.panel.closeButton(), pages, page);
  }

  private choose(change: Partial<Choices>): void {
    this.choices = { ...this.choices, ...change };
    playSound("tap");
    if (this.gate) this.show(this.gate);
  }

  private async freshPage({ kits, tiers, open_tier: open }: GateView): Promise<Child> {
    const kit = kits.find(({ id }) => id === this.choices.kit) ?? kits.find(({ needs_tier }) => !needs_tier);
    if (!kit) return;
    const tier = Math.min(this.choices.tier ?? open, tiers.length);
    const tiles = await Promise.all(kits.map((each) => this.kitTile(each, each === kit)));
    const start = action("gold", text("gate.start"), () => this.send({ type: "start-run", kit: kit.id, tier }));
    const needed = Math.max(kit.needs_tier ?? 0, tier > open ? tier - 1 : 0);
    const lock = needed > 0 && el("p", "lock-note", icon("lock"), text("gate.locked", { tier: needed }));
    const row = Object.assign(el("div", "kit-tiles", ...tiles), { role: "group", ariaLabel: text("gate.kits") });
    return el("div", "gate counter", row, await kitCard(kit), this.tierStepper(tiers, tier), lock || start);
  }

  private async kitTile({ id, name, look, needs_tier }: KitView, chosen: boolean): Promise<HTMLElement> {
    const tile = button(
      "kit-tile",
      () => this.choose({ kit: id }),
      await figure(look, false),
      !!needs_tier && icon("lock"),
    );
    tile.classList.toggle("locked", Boolean(needs_tier));
    const ariaLabel = needs_tier ? `${name}, ${text("map.locked")}` : name;
    return Object.assign(keyed(`kit-${id}`, tile), { ariaLabel, ariaPressed: String(chosen) });
  }

  private tierStepper(tiers: string[], tier: number): HTMLElement {
    const step = (way: "easier" | "harder", to: number) => {
      const control = keyed(
        way,
        button(`plain ${way}`, () => this.choose({ tier: to }), icon("arrow")),
      );
      return Object.assign(control, { ariaLabel: text(`gate.${way}`), disabled: to < 1 || to > tiers.length });
    };
    const rule = tiers[tier - 1] ?? "";
    const words = el(
      "div",
      "",
      el("h3", "", text("gate.tier", { tier, tiers: tiers.length })),
      el("p", "", styled(tier > 2 ? text("gate.tier.adds", { rule }) : rule)),
    );
    return el("div", "tier-stepper", step("easier", tier - 1), words, step("harder", tier + 1));
  }

  private async dailyPage({ state, kit, depth = 0, won }: DailyView): Promise<HTMLElement> {
    const words = el(
      "div",
      "daily-words",
      el("h3", "", text(state === "tried" && won ? "gate.daily.won" : `gate.daily.${state}`, { depth })),
      el("p", "", text(`gate.daily.${state}.about`)),
    );
    const start =
      state === "open" && action("gold", text("gate.daily.start"), () => this.send({ type: "start-daily" }));
    const card = await kitCard({ ...kit, needs_tier: 0 });
    return el("div", "gate daily counter", words, card, leaderboardLink(), start);
  }

  private showLeft(gate: GateView, run: RunView): void {
    const giveUp = () => askToGiveUp(this.panel, this.send, () => this.show(gate));
    this.panel.show(
      "run-left",
      gate.name,
      this.panel.closeButton(),
      scrolling(
        "run-summary",
        el("p", "aside", text("gate.left")),
        el("h3", "", run.kit, " ", el("small", "", tierWords(run))),
        depthTrack(run),
        vitals(run),
        el("div", "relic-heap", ...run.relics.map(relicIcon)),
      ),
      el(
        "div",
        "run-ways",
        action("gold main", text("gate.resume"), () => this.send({ type: "resume-run" })),
        button("plain", giveUp, icon("flag"), text("run.give-up")),
      ),
    );
  }
}

async function kitCard({ name, about, look, hearts, power, relics, tricks, needs_tier }: KitView) {
  const health = el("span", "chip", icon("heart", text("level-up.health")), String(hearts));
  const nerve = el("p", "", el("b", "", text("gate.tricks")), " ", tricks.join(", "));
  const facts = el(
    "ul",
    "relic-list",
    ...relics.map(relicLine),
    tricks.length > 0 && el("li", "relic-line", el("span", "relic", icon("nerve")), nerve),
  );
  const figures = el("div", "run-figures", health, powers(power));
  const words = el("div", "kit-words", el("h3", "", name), el("p", "", styled(about)), figures);
  return scrolling(`kit-card ${needs_tier ? "locked" : ""}`, await figure(look), words, facts);
}
