/** Puff's table: the choice of gear, and then the fight. */

import { el, fill } from "../../../core/dom";
import type { OpenTable } from "../../host";
import { FightScreen } from "./fight";
import { GearScreen } from "./gear";
import type { PuffEvent, PuffMove, PuffView } from "./messages";
import { doll, figureName, type PuffHost, sideName, stat } from "./parts";

function summary(host: PuffHost, { winner, victory, round, figures }: PuffView): Node {
  const how = winner ? host.word(`won-${victory}`, { side: sideName(host, winner), round }) : host.word("drawn");
  const standing = figures.map((figure) =>
    el(
      "li",
      "",
      doll(host, figure.kind, figure.gear, figure.stamina < 0),
      el("span", "unseen", figureName(host, figure)),
      stat(host, "health", String(figure.health)),
    ),
  );
  return el("div", "", el("p", "", how), el("ul", "standing-figures", ...standing));
}

export const open: OpenTable<PuffView, PuffMove, PuffEvent> = (host) => {
  let gear: GearScreen | undefined;
  let fight: FightScreen | undefined;
  let shown: PuffView | undefined;
  const show = (given: PuffView) => {
    const view = host.isReplay && given.phase !== "gear" ? { ...given, options: [] } : given;
    if (view.phase === "gear") gear ??= new GearScreen(host, view);
    else fight ??= new FightScreen(host, view);
    // A replay can step back from the fight to the choice of gear.
    const screen = view.phase === "gear" ? gear : fight;
    if (!screen?.element.isConnected) fill(host.board, screen?.element);
    screen?.show(view);
    shown = view;
  };
  host.onKey((key, event) => fight?.pressKey(key, event));

  return {
    show,
    perform(event, signal) {
      // The other side's first go may be performed before any view of the fight has come.
      if (event.type === "began" && shown) show({ ...shown, phase: "fight", to_move: false, figures: event.figures });
      return fight?.perform(event, signal);
    },
    summary: (view) => summary(host, view),
  };
};
