/** The dialogs that offer a choice during a run: the draft of a relic, the campfire and the pedlar. */

import { text } from "../core/content";
import { button, type Child, el, icon, keyHint } from "../core/dom";
import { shortcutOf } from "../core/input";
import { styled } from "../core/markup";
import type { CampfireView, DraftView, Look, PedlarView, RelicView, RunView } from "../core/messages";
import type { Send } from "../core/screen";
import { coinCount } from "../hud/coins";
import { action, keyed, type Panel } from "../overlays/panel";
import { scrolling } from "../overlays/scrolling";
import { figure, relicIcon, vitals } from "./run-parts";

const offer = (picture: HTMLElement, name: string, details: Child[], deed: HTMLElement) =>
  el("div", "run-offer", picture, el("div", "", el("h3", "", name), ...details), deed);

function relicOffer(relic: RelicView, run: RunView, deed: HTMLElement, sold = false): HTMLElement {
  const held = !sold && run.relics.find(({ id }) => id === relic.id);
  const stacks = held && el("small", "", text("draft.held", { count: held.count ?? 1 }));
  return offer(relicIcon({ ...relic, count: 1 }), relic.name, [el("p", "", styled(relic.about)), stacks], deed);
}

function healing({ hearts, full_hearts: full }: RunView, gain: number): HTMLElement {
  return el("p", "", gain ? text("run.heals", { hearts: hearts + gain, full }) : text("run.heals.nothing"));
}

const emblem = (art: string) => el("span", `relic ${art}`, icon(art));

export class Stops {
  constructor(
    private readonly panel: Panel,
    private readonly send: Send,
    private readonly openBag: () => void,
  ) {
    panel.dialog.addEventListener("keydown", (event) => {
      const key = shortcutOf(event)?.toUpperCase();
      const hint = [...panel.dialog.querySelectorAll("kbd")].find((kbd) => kbd.textContent === key);
      hint?.closest("button")?.click();
    });
  }

  showDraft({ relics }: DraftView, run: RunView): void {
    const take = text("prize.take");
    const offers = relics.map((relic, index) => relicOffer(relic, run, this.chooser(index, take, relic.name)));
    const several = relics.length > 1;
    // Opening it anew keeps a second tap off the next draft, when one follows another.
    this.panel.close();
    this.panel.show(
      several ? "draft" : "find",
      text(several ? "draft" : "draft.find"),
      scrolling("run-offers", ...offers),
      this.foot(vitals(run), text(several ? "draft.skip" : "draft.leave")),
    );
  }

  async showCampfire({ choices }: CampfireView, run: RunView, look: Look): Promise<void> {
    const offers = choices.map(({ hearts = 0, attack, power = 0 }, index) => {
      if (!attack) {
        const gain = hearts ? text("run.healed", { hearts }) : text("campfire.nap");
        return offer(emblem("heart"), gain, [healing(run, hearts)], this.chooser(index, text("campfire.rest"), gain));
      }
      const name = `${text(attack)} +${power - run.power[attack]}`;
      const about = el("p", "", text("campfire.power", { power }));
      return offer(emblem(attack), name, [about], this.chooser(index, text("campfire.practise"), name));
    });
    const fire = el("div", "run-figure fire", icon("campfire"));
    const about = el("p", "", text("campfire.about"));
    const camp = el("div", "run-scene night", icon("roadside-night"), await figure(look), fire, about);
    this.panel.show(
      "campfire",
      text("role.campfire"),
      camp,
      scrolling("run-offers", ...offers),
      this.foot(vitals(run)),
    );
  }

  async showPedlar({ wares, greeting, keeper }: PedlarView, run: RunView, before?: RunView | null): Promise<void> {
    const offers = wares.map(({ relic, hearts = 0, price, sold }, index) => {
      const name = relic?.name ?? text("pedlar.meal");
      const buy = this.chooser(index, text("shop.buy"), name, coinCount(price));
      buy.disabled = price > run.purse || !(relic || hearts);
      const deed = sold ? el("b", "chip", icon("tick"), text("pedlar.sold")) : buy;
      const card = relic
        ? relicOffer(relic, run, deed, sold)
        : offer(emblem("snack"), name, [!sold && healing(run, hearts)], deed);
      card.classList.toggle("sold", Boolean(sold));
      return card;
    });
    const words = greeting && el("p", "", keeper && el("b", "", keeper.name), styled(greeting));
    const stall = words && el("div", "run-scene", icon("roadside"), keeper && (await figure(keeper.look)), words);
    const foot = this.foot(vitals(run, before), text("pedlar.leave"));
    this.panel.show("pedlar", text("role.pedlar"), stall, scrolling("run-offers", ...offers), foot);
  }

  /** The button that takes an offer. Several share a label, so a screen reader is also told `name`. */
  private chooser(index: number, label: string, name: string, price?: HTMLElement): HTMLButtonElement {
    const more = [el("span", "unseen", name), price, keyHint(`${index + 1}`)];
    return keyed(
      `offer-${index}`,
      action("gold", label, () => this.send({ type: "choose", index }), ...more),
    );
  }

  /** The dialog's footer: the hero's figures, the bag, and any button that leaves without choosing. */
  private foot(standing: HTMLElement, leave?: string): HTMLElement {
    const bag = button("plain", this.openBag, icon("bag"), text("bag"), keyHint("B"));
    return el("div", "run-foot", standing, bag, leave && button("plain", () => this.send({ type: "continue" }), leave));
  }
}
