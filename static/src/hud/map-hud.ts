/** What lies over the map: the hero, the goal, and the way to the bag and back to the World Map. */

import { contentHash, text, textWidth } from "../core/content";
import { announce, button, el, fill, find, icon } from "../core/dom";
import { onKey } from "../core/input";
import { plain, styled } from "../core/markup";
import type { HeroView, MapView } from "../core/messages";
import { Memo, type Send } from "../core/screen";
import { playSound } from "../sound";
import { coinCount } from "./coins";
import { experienceBar, portrait } from "./portrait";

export class MapHud {
  private readonly hero = new Memo();
  private readonly goal = new Memo();
  private readonly buttons = new Memo();

  constructor(
    private readonly send: Send,
    private readonly openBag: () => void,
  ) {
    onKey((key) => key === "b" && document.body.dataset.screen === "map" && openBag());
    // Notices hang below the goal, however many lines it takes.
    const goal = find("#goal");
    new ResizeObserver(() => find("#notices").style.setProperty("--goal-height", `${goal.offsetHeight}px`)).observe(
      goal,
    );
  }

  async show(hero: HeroView, map: MapView): Promise<void> {
    if (this.goal.changed(map.goal)) {
      fill(find("#goal"), el("span", "", icon("flag", text("map.goal")), styled(map.goal)));
      announce(text("says", { name: text("map.goal"), words: plain(map.goal) }));
    }
    if (this.buttons.changed(map.can_go_home, map.bag_calls, map.goal_by_home, contentHash())) {
      const labelled = (art: string, words: string) => [icon(art), el("span", "inked", words)];
      const goHome = () => this.send({ type: "home" }) && playSound("whoosh");
      const flag = map.goal_by_home && el("span", "goal-this-way", icon("flag"));
      fill(
        find("#map-buttons"),
        map.can_go_home && button("chunky green tool", goHome, ...labelled("map", text("map.home")), flag),
        button(`chunky gold tool bag ${map.bag_calls ? "calling" : ""}`, this.openBag, ...labelled("bag", text("bag"))),
      );
    }
    if (this.hero.changed(hero, map.name, contentHash())) {
      const name = el("h2", "name inked", map.name);
      name.style.setProperty("--letters", String(textWidth(map.name)));
      const vitals = el("div", "vitals", name, coinCount(hero.coins), experienceBar(hero));
      fill(find("#purse"), await portrait(hero.look, hero.level), vitals);
    }
  }
}
