/** The dialogs that a view asks for: victory, defeat, loot, prizes, level-ups, perks and every kind of shop. */

import { hintList, seenBar } from "../bestiary/learned";
import { contentHash, text } from "../core/content";
import { button, type Child, el, gearIcon, icon } from "../core/dom";
import type {
  DefeatView,
  HeroView,
  ItemView,
  LevelUpView,
  LootView,
  OverlayView,
  PrizeView,
  VictoryView,
  View,
} from "../core/messages";
import { reducedMotion, wait } from "../core/motion";
import { Memo, type Send } from "../core/screen";
import { experienceBar } from "../hud/portrait";
import { elementRule, spiritOf } from "../items/elements";
import { Kettle } from "../items/kettle";
import { showPerkChoice } from "../items/perks";
import { Shop } from "../items/shop";
import { Smith } from "../items/smith";
import { replayButton } from "../replay/replay-button";
import { playSound } from "../sound";
import { isRunOverlay, type RunOverlay } from "../wilds/run-overlays";
import { equipButton, itemCard } from "./items";
import { action, Panel } from "./panel";

const COUNT = { steps: 10, ms: 55, after: 350 };
const FANFARES: Record<Exclude<OverlayView, RunOverlay>["type"], string> = {
  victory: "victory",
  defeat: "defeat",
  loot: "item",
  prize: "item",
  "level-up": "level-up",
  shop: "bell",
  kettle: "bubble",
  smith: "clang",
  perk: "item",
};

/** A row whose number counts up. Its label holds the whole figure from the start. */
export function tally(art: string, label: string, amount: number, sign = "+"): HTMLElement {
  const figure = el("b", "inked", `${sign}${amount}`);
  const row = el("div", "tally", icon(art), el("span", "", label), figure);
  if (!reducedMotion()) countUp(figure, amount, sign, art === "coin" ? "coin" : "tap");
  return Object.assign(row, { role: "img", ariaLabel: `${label} ${sign}${amount}` });
}

async function countUp(figure: HTMLElement, amount: number, sign: string, sound: string): Promise<void> {
  const steps = Math.min(amount, COUNT.steps);
  figure.textContent = `${sign}0`;
  await wait(COUNT.after);
  for (let step = 1; step <= steps && figure.isConnected; step++) {
    figure.textContent = `${sign}${Math.round((amount * step) / steps)}`;
    if (step % 3 === 1) playSound(sound);
    await wait(COUNT.ms);
  }
}

export class Overlays {
  private readonly panel = new Panel(() => this.dismiss());
  private readonly drawn = new Memo();
  private readonly shop: Shop;
  private readonly kettle: Kettle;
  private readonly smith: Smith;
  private present?: OverlayView | null;

  constructor(private readonly send: Send) {
    this.shop = new Shop(this.panel, send);
    this.smith = new Smith(this.panel, send);
    this.kettle = new Kettle(this.panel, send);
  }

  async show({ overlay, hero, fight, run }: View): Promise<void> {
    const before = this.present;
    this.present = overlay;
    if (!overlay || isRunOverlay(overlay)) return this.close();
    if (!this.drawn.changed(overlay, hero, contentHash()) && this.panel.isOpen) return;
    if (overlay.type !== before?.type) playSound(FANFARES[overlay.type]);
    switch (overlay.type) {
      case "victory":
        return this.victory(overlay, !run && experienceBar(hero, fight?.hero.level));
      case "defeat":
        return this.defeat(overlay, Boolean(run));
      case "loot":
        return this.loot(overlay, hero, Boolean(run));
      case "prize":
        return this.prize(overlay, hero);
      case "level-up":
        return this.levelUp(overlay);
      case "shop":
        return this.shop.show(overlay, hero);
      case "kettle":
        return this.kettle.show(overlay, hero);
      case "smith":
        return this.smith.show(overlay, hero);
      case "perk":
        return showPerkChoice(this.panel, overlay, this.send);
      default:
        overlay satisfies never;
    }
  }

  showUnreadable(): void {
    const restart = action("sword", text("menu.new-game"), () => this.send({ type: "new-game" }));
    this.panel.show("unreadable", text("unreadable"), el("p", "aside", text("unreadable.about")), restart);
  }

  close(): void {
    this.present = undefined;
    this.panel.close();
  }

  private dismiss(): void {
    const { present } = this;
    if (!present || present.type === "prize" || present.type === "perk") return;
    if (present.type === "level-up" && present.choice) showPerkChoice(this.panel, present.choice, this.send);
    else if (this.send({ type: "continue" })) playSound("tap");
  }

  private continueButton(): HTMLElement {
    return action("gold main", text("continue"), () => this.dismiss());
  }

  private victory({ xp, coins, spirit, no_replay }: VictoryView, progress: Child): void {
    this.panel.show(
      "victory",
      text("victory"),
      el("div", "crest", icon("logo")),
      xp > 0 && tally("star", text("victory.xp"), xp),
      coins > 0 && tally("coin", text("victory.coins"), coins),
      spirit && tally(spiritOf(spirit).icon, spiritOf(spirit).name, 1),
      spirit && el("p", "aside element-rule", elementRule(spirit, "spirit")),
      progress,
      el("div", "ways-on", this.continueButton(), !no_replay && replayButton()),
    );
  }

  private defeat({ ending, foe, coins, no_replay, can_retry, hints, seen }: DefeatView, inRun: boolean): void {
    const lessons = [hintList(hints), seenBar(seen)].filter(Boolean);
    const learned = el("div", "learned scrolls", el("h3", "", text("defeat.learned")), ...lessons);
    const watch = !no_replay && replayButton(undefined, "replay.watch", "eye");
    const tryAgain = action("gold main", text("defeat.try-again"), () => this.send({ type: "try-again" }));
    const leave = button("plain", () => this.dismiss(), text("continue"));
    this.panel.show(
      "defeat",
      text(`defeat.${ending}`),
      el("div", "crest", icon(ending === "lost" ? "heart-cracked" : "boot")),
      el("p", "aside gloat", text(`defeat.${ending}.about`, { foe })),
      lessons.length > 0 && Object.assign(learned, { tabIndex: 0 }),
      coins ? tally("coin", text("defeat.coins"), coins, "-") : !inRun && el("p", "aside", text("defeat.nothing")),
      el("div", "ways-on", ...(can_retry ? [tryAgain, leave] : [this.continueButton()]), watch),
    );
  }

  private loot({ items, coins }: LootView, hero: HeroView, inRun: boolean): void {
    // A run is made in its kit, so nothing found there can be put on yet.
    const deed = (item: ItemView) =>
      inRun ? el("b", "chip", icon("bag"), text("run.sent-home")) : equipButton(item, hero, this.send);
    this.panel.show(
      "loot",
      text("loot"),
      !items.length && el("div", "crest", icon("coin")),
      el("div", "cards scrolls", ...items.map((item) => itemCard(item, hero, deed(item)))),
      coins > 0 && tally("coin", text("victory.coins"), coins),
      this.continueButton(),
    );
  }

  private prize({ items }: PrizeView, hero: HeroView): void {
    const cards = items.map((item, index) => {
      const take = action("gold", text("prize.take"), () => this.send({ type: "choose", index }));
      take.ariaLabel = `${text("prize.take")} ${item.name}`;
      return itemCard(item, hero, take);
    });
    this.panel.show("prize", text("prize"), el("div", "cards scrolls", ...cards));
  }

  private levelUp({ level, health, power, unlocks }: LevelUpView): void {
    const gear = unlocks.map((item) =>
      el("li", "", el("div", `well ${item.slot}`, gearIcon(item.art, item.slot)), item.name),
    );
    this.panel.show(
      "level-up",
      text("level-up"),
      el("div", "crest", icon("star"), el("b", "inked", String(level))),
      health > 0 && tally("heart", text("level-up.health"), health),
      power > 0 && tally("sword", text("level-up.power"), power),
      gear.length > 0 && el("p", "aside", text("level-up.unlocks")),
      gear.length > 0 && Object.assign(el("ul", "unlocks scrolls", ...gear), { tabIndex: 0 }),
      this.continueButton(),
    );
  }
}
