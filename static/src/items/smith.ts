/** The smith's dialog: adding power to an item, and infusing a sword or shield with spirits. */

import { text } from "../core/content";
import { button, el, icon } from "../core/dom";
import type { HeroView, InfusionView, ItemView, SmithJobView, SmithView } from "../core/messages";
import type { Send } from "../core/screen";
import { coinCount } from "../hud/coins";
import { equipButton, isWorn, itemFrame, itemTiles, stat } from "../overlays/items";
import { action, keyed, type Panel, tabs } from "../overlays/panel";
import { playSound } from "../sound";
import { elementIcon, elementIds, elementRule, spiritIcon } from "./elements";
import { shopFront } from "./shop-front";

export class Smith {
  private tab: "improve" | "infuse" = "improve";
  private chosen?: string;
  private element?: string;

  constructor(
    private readonly panel: Panel,
    private readonly send: Send,
  ) {}

  async show(smith: SmithView, hero: HeroView): Promise<void> {
    if (!this.panel.isOpen) [this.tab, this.chosen, this.element] = ["improve", undefined, undefined];
    const infusion = this.tab === "infuse" ? smith.infusion : undefined;
    const jobs = smith.jobs
      .filter((job) => !infusion || job.infusable)
      .sort((a, b) => Number(isWorn(b.item, hero)) - Number(isWorn(a.item, hero)));
    const job = jobs.find(({ item }) => item.id === this.chosen) ?? jobs[0];
    const look = (tab: Smith["tab"], item = job?.item, element?: string) => {
      [this.tab, this.chosen, this.element] = [tab, item?.id, element];
      playSound("tap");
      this.show(smith, hero);
    };
    const card = !job
      ? el("p", "card aside", text("smith.nothing"))
      : infusion
        ? this.infuseCard(job.item, infusion, hero, (element) => look("infuse", job.item, element))
        : this.improveCard(job, hero);
    const tiles = itemTiles(
      jobs.map(({ item }) => item),
      job?.item,
      (item) => isWorn(item, hero) && text("item.worn"),
      (item) => look(this.tab, item),
      !infusion,
    );
    const labels = { improve: text("smith.improve"), infuse: text("smith.infuse") };
    this.panel.show(
      "smith",
      smith.name,
      this.panel.closeButton(),
      smith.infusion && tabs(labels, this.tab, (tab) => look(tab)),
      el("div", "counter", await shopFront(smith, hero, job?.item), tiles, card),
    );
  }

  private improveCard({ item, level = 1 }: SmithJobView, hero: HeroView): HTMLElement {
    const { price, slot, id } = item;
    const power = item.power ?? 0;
    const facts = el(
      "ul",
      "facts",
      slot && stat(slot, text("item.power"), power + Number(price != null), power),
      price == null && el("li", "", icon("tick"), text("smith.best")),
      level > hero.level && el("li", "lost", icon("lock"), text("item.needs", { level })),
    );
    const press = () => this.send({ type: "improve", item: id });
    const wear = item.improved && !isWorn(item, hero) ? equipButton(item, hero, this.send) : undefined;
    const improve = price != null && this.payButton("improve", price, hero, level <= hero.level, press);
    const kind = text(isWorn(item, hero) ? "item.worn" : "smith.spare");
    return itemFrame(
      item,
      kind,
      [el("p", "", text("smith.improve.about")), facts],
      wear && keyed("wear", wear),
      improve,
    );
  }

  private infuseCard(
    item: ItemView,
    { price, spirits, held }: InfusionView,
    hero: HeroView,
    choose: (element: string) => void,
  ): HTMLElement {
    const enough = (element: string) => (held[element] ?? 0) >= spirits;
    const element = this.element ?? item.element ?? elementIds().find(enough) ?? elementIds()[0] ?? "";
    const jars = elementIds().map((each) => {
      const jar = button("plain jar", () => choose(each), spiritIcon(each), `${held[each] ?? 0}/${spirits}`);
      return Object.assign(keyed(each, jar), { ariaPressed: String(each === element) });
    });
    const done = item.element === element;
    const facts = el("ul", "facts", el("li", "", elementIcon(element, false), elementRule(element, "infused")));
    const press = () => this.send({ type: "infuse", item: item.id, element });
    const deed = done
      ? el("b", "chip", icon("tick"), text("smith.infused"))
      : this.payButton("infuse", price, hero, enough(element), press);
    const kind = done ? "" : text(enough(element) ? "smith.uses" : "smith.needs", { count: spirits });
    const card = itemFrame(item, kind, [facts], el("div", "spirit-choice", ...jars), deed);
    card.classList.add("infusing");
    return card;
  }

  private payButton(job: Smith["tab"], price: number, hero: HeroView, ready: boolean, press: () => void): HTMLElement {
    const control = keyed("deed", action("gold", text(`smith.${job}`), press, coinCount(price)));
    return Object.assign(control, { disabled: !ready || price > hero.coins });
  }
}
