/** The dialogs that offer a choice during a run: the draft of a relic, the campfire and the pedlar. */

import { text } from "../core/content";
import { button, type Child, el, icon } from "../core/dom";
import type { CampfireView, DraftView, Look, PedlarView, RelicView, RunView } from "../core/messages";
import type { Send } from "../core/screen";
import { coinCount } from "../hud/coins";
import { action, keyed, type Panel } from "../overlays/panel";
import { figure, relicIcon, scrolling, vitals } from "./run-parts";

const offer = (picture: HTMLElement, name: string, details: Child[], deed: HTMLElement) =>
  el("div", "run-offer", picture, el("div", "", el("h3", "", name), ...details), deed);

function relicOffer(relic: RelicView, run: RunView, deed: HTMLElement, sold = false): HTMLElement {
  const held = !sold && run.relics.find(({ id }) => id === relic.id);
  const stacks = held && el("small", "", text("draft.held", { count: held.count ?? 1 }));
  return offer(relicIcon({ ...relic, count: 1 }), relic.name, [el("p", "", relic.about), stacks], deed);
}

function healing({ hearts: from, full_hearts: full }: RunView, gain: number): HTMLElement {
  return el("p", "", gain ? text("run.heals", { from, to: from + gain, full }) : text("run.heals.nothing"));
}

const emblem = (art: string) => el("span", `relic ${art}`, icon(art));

function chooser(send: Send, index: number, label: string, name: string, ...more: Child[]): HTMLButtonElement {
  const control = action("gold", label, () => send({ type: "choose", index }), ...more);
  return Object.assign(control, { ariaLabel: name });
}

export function showDraft(panel: Panel, { relics }: DraftView, run: RunView, send: Send): void {
  const take = text("prize.take");
  const offers = relics.map((relic, index) =>
    relicOffer(relic, run, chooser(send, index, take, `${take} ${relic.name}`)),
  );
  const skip = button(
    "plain",
    () => send({ type: "continue" }),
    text(relics.length > 1 ? "draft.skip" : "draft.leave"),
  );
  // Opening it anew keeps a second tap off the next draft, when one follows another.
  panel.close();
  panel.show(
    relics.length > 1 ? "draft" : "find",
    text(relics.length > 1 ? "draft" : "draft.find"),
    scrolling("run-offers", ...offers),
    el("div", "run-foot", vitals(run), skip),
  );
}

export async function showCampfire(panel: Panel, { choices }: CampfireView, run: RunView, look: Look, send: Send) {
  const offers = choices.map(({ hearts = 0, attack, power = 0 }, index) => {
    if (!attack) {
      const rest = text("campfire.rest");
      const gain = hearts ? text("run.healed", { hearts }) : text("campfire.nap");
      return offer(emblem("heart"), gain, [healing(run, hearts)], chooser(send, index, rest, rest));
    }
    const [practise, from] = [text("campfire.practise"), run.power[attack]];
    const name = `${text(attack)} +${power - from}`;
    const about = el("p", "", text("campfire.power", { from, to: power }));
    return offer(emblem(attack), name, [about], chooser(send, index, practise, `${practise} ${name}`));
  });
  const fire = el("div", "run-figure fire", icon("campfire"));
  const camp = el("div", "run-scene night", await figure(look), fire, el("p", "", text("campfire.about")));
  panel.show(
    "campfire",
    text("role.campfire"),
    camp,
    scrolling("run-offers", ...offers),
    el("div", "run-foot", vitals(run)),
  );
}

export async function showPedlar(
  panel: Panel,
  { wares, greeting, keeper }: PedlarView,
  run: RunView,
  before: RunView | null | undefined,
  send: Send,
): Promise<void> {
  const offers = wares.map(({ relic, hearts = 0, price, sold }, index) => {
    const name = relic?.name ?? text("pedlar.meal");
    const buy = chooser(send, index, text("shop.buy"), text("pedlar.buy", { name, price }), coinCount(price));
    buy.disabled = price > run.purse || !(relic || hearts);
    const deed = sold ? el("b", "chip", icon("tick"), text("pedlar.sold")) : keyed(`ware-${index}`, buy);
    const card = relic
      ? relicOffer(relic, run, deed, sold)
      : offer(emblem("snack"), name, [!sold && healing(run, hearts)], deed);
    card.classList.toggle("sold", Boolean(sold));
    return card;
  });
  const words = greeting && el("p", "", keeper && el("b", "", keeper.name), greeting);
  const stall = words && el("div", "run-scene", keeper && (await figure(keeper.look)), words);
  const leave = button("plain", () => send({ type: "continue" }), text("pedlar.leave"));
  const foot = el("div", "run-foot", vitals(run, before), leave);
  panel.show("pedlar", text("role.pedlar"), stall, scrolling("run-offers", ...offers), foot);
}
