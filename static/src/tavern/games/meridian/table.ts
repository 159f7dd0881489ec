/** Meridian's table: the chain, the pond and the player's orders. */

import { el } from "../../../core/dom";
import type { Host, OpenTable } from "../../host";
import { Chain } from "./chain";
import { leadOf } from "./geometry";
import type { MeridianEvent, MeridianMove, MeridianView } from "./messages";
import { Orders, pullOf } from "./orders";
import { Performance } from "./performances";
import { Pond } from "./pond";

export const open: OpenTable<MeridianView, MeridianMove, MeridianEvent> = (host) => {
  const chain = new Chain(host);
  const pond: Pond = new Pond(host, (hex) => orders.press(hex));
  const orders = new Orders(host, pond);
  const holder = el("div", "pond-holder", pond.element);
  host.board.classList.add(`as-seat-${host.seat}`);
  host.board.append(el("div", "layout", chain.element, holder, orders.prompt, orders.other, orders.heave));

  /** Nothing while events are performed. */
  let shown: MeridianView | undefined;

  let hasWonBattle = false;

  function show(view: MeridianView): void {
    shown = view;
    chain.show(view);
    pond.show(view);
    pond.front.show(leadOf(view.seat, view.knot), view.active === view.seat ? pullOf(view) : 0, view.notches);
    orders.show(view);
    for (const [seat, { boats }] of view.sides.entries()) {
      const badge = el("span", `seat-${seat} meridian-afloat`, host.drawing("boat"), String(boats));
      host.seats[seat]?.setBadge(badge, host.word("afloat", { n: boats }));
    }
    if (hasWonBattle && view.active === view.seat)
      host.teach("move-on", pond.element.querySelector(".chosen") ?? undefined);
    hasWonBattle = false;
    teach(host, view, { pond, orders, chain });
  }

  new ResizeObserver(() => shown && host.board.isConnected && show(shown)).observe(host.board);

  return {
    show,
    perform(event, signal) {
      shown = undefined;
      orders.suspend();
      orders.narrate(event);
      if (event.type === "battle-won")
        hasWonBattle = event.seat === host.seat && pond.skirmish?.attacker.seat === host.seat;
      return new Performance(host, pond, chain, signal).play(event);
    },
    summary({ ponds_taken: taken, seat, turn }) {
      return el("p", "", host.word("summary", { yours: taken[seat] ?? 0, theirs: taken[1 - seat] ?? 0, n: turn }));
    },
  };
};

/** Offers the lessons that bear on this moment. */
function teach(host: Host<never>, view: MeridianView, parts: { pond: Pond; orders: Orders; chain: Chain }): void {
  const { pond, orders, chain } = parts;
  const { battle, seat } = view;
  if (battle?.chooser === seat) {
    host.teach(view.active === seat ? "run" : "defend", pond.cells.cell(battle.at));
    return;
  }
  if (view.active !== seat || battle) return;
  const attack = pond.element.querySelector(".mark.attack");
  const exposed = pond.element.querySelector(".exposed:is(.step, .far)");
  const newBoats = view.fleets.find((fleet) => fleet.seat === seat && fleet.rallying);
  const boosted = view.fleets.find((fleet) => fleet.seat === seat && fleet.boost_in);
  host.teach("buoys", pond.cells.cell(view.sides[seat]?.rally ?? 0));
  if (pullOf(view)) host.teach("heave", orders.heave);
  if (boosted) host.teach("boost", pond.cells.cell(boosted.at));
  if (exposed) host.teach("exposed", exposed);
  if (attack) host.teach("attack", attack);
  if (view.ponds_taken.some(Boolean)) host.teach("chain", chain.element);
  if (newBoats && view.turn > 1) host.teach("new-boats", pond.cells.cell(newBoats.at));
}
