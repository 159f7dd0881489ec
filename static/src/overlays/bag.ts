/** The bag, with the journal and the bestiary tucked inside it. */

import { bestiary } from "../bestiary/bestiary";
import { text } from "../core/content";
import { button, el, gearIcon, icon } from "../core/dom";
import type { BagView, HeroView, ItemView, View } from "../core/messages";
import type { Send } from "../core/screen";
import { coinCount } from "../hud/coins";
import { perkCard } from "../items/perks";
import { playSound } from "../sound";
import { ATTACKS } from "../stage/attack-buttons";
import { equipButton, heroPreview, isWorn, itemCard, itemTiles } from "./items";
import { journal } from "./journal";
import { action, keyed, Panel, tabs } from "./panel";

const SLOT_ORDER = [...ATTACKS, "armour", "charm", "snack", "hat", "outfit", undefined];

export class Bag {
  private readonly panel = new Panel().closedBy("b");
  private view?: View;
  private tab: "gear" | "journal" | "bestiary" = "gear";
  private chosen?: string;

  constructor(private readonly send: Send) {}

  async show(view: View): Promise<void> {
    this.view = view;
    if (!view.map) this.panel.close();
    else if (this.panel.isOpen) await this.draw();
  }

  open(): void {
    const { bag, hero, map } = this.view ?? {};
    if (!bag || !hero || !map) return;
    // Gear for an empty slot is most likely what the player came for.
    const items = Object.values(bag.items);
    this.chosen = (items.find((item) => item.slot && !hero.worn[item.slot]) ?? items.at(-1))?.id;
    this.tab = "gear";
    playSound("rustle");
    this.draw();
  }

  private async draw(): Promise<void> {
    const { bag, hero, map } = this.view ?? {};
    if (!bag || !hero || !map) return;
    const page = await this.page(bag, hero);
    const turn = (tab: Bag["tab"]) => {
      this.tab = tab;
      playSound("page");
      this.draw();
    };
    const pages = {
      gear: text("bag.gear"),
      ...(bag.journal && { journal: text("journal") }),
      bestiary: text("bestiary"),
    };
    const labels = pages as Record<Bag["tab"], string>;
    this.panel.show("bag", text("bag"), this.panel.closeButton(), tabs(labels, this.tab, turn), page);
  }

  private async page(bag: BagView, hero: HeroView): Promise<HTMLElement> {
    if (this.tab === "journal" && bag.journal) return journal(bag.journal);
    return this.tab === "bestiary" ? bestiary(bag) : this.gear(bag, hero);
  }

  private async gear(bag: BagView, hero: HeroView): Promise<HTMLElement> {
    const rank = (item: ItemView) => SLOT_ORDER.indexOf(item.slot ?? undefined);
    const items = Object.values(bag.items).sort((a, b) => rank(a) - rank(b));
    const chosen = bag.items[this.chosen ?? ""];
    const choose = ({ id }: { id: string }) => {
      this.chosen = id;
      playSound("tap");
      this.draw();
    };
    const powers = ATTACKS.map((attack) =>
      el("li", "", icon(attack, text(attack)), String(hero.worn[attack]?.power ?? 0)),
    );
    const stats = el(
      "ul",
      "stats",
      el("li", "", icon("heart", text("level-up.health")), String(hero.health)),
      ...powers,
    );
    const perk = hero.perks?.find(({ id }) => `perk/${id}` === this.chosen);
    const tiles = itemTiles(items, chosen, (item) => isWorn(item, hero) && text("item.worn"), choose);
    for (const each of hero.perks ?? []) {
      const id = `perk/${each.id}`;
      const tile = button(
        "tile well perk",
        () => choose({ id }),
        Object.assign(gearIcon(each.art), { alt: each.name }),
      );
      tiles.append(Object.assign(keyed(id, tile), { ariaPressed: String(each === perk) }));
    }
    return el(
      "div",
      "counter",
      el(
        "div",
        "figure",
        await heroPreview(hero.look),
        el("div", "", el("h3", "", el("bdi", "", hero.name)), stats, coinCount(hero.coins)),
      ),
      tiles,
      perk ? perkCard(perk) : chosen && itemCard(chosen, hero, this.wearButton(chosen, hero)),
    );
  }

  private wearButton(item: ItemView, hero: HeroView): HTMLElement | undefined {
    const { slot } = item;
    if (!slot || !isWorn(item, hero) || item.power != null) return equipButton(item, hero, this.send);
    return keyed(
      "deed",
      action("shield", text(slot === "snack" ? "snack.unpack" : "item.unequip"), () =>
        this.send({ type: "unequip", slot }),
      ),
    );
  }
}
