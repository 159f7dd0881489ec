import { text } from "../core/content";
import { el, icon } from "../core/dom";
import type { DuelView, RivalView } from "../core/messages";
import { loadPuppet } from "../puppets/puppet";

/** Draws the opponent and what is at stake. The words never wait for the picture. */
export function rivalCard({ name, level, look, rating }: RivalView, kind: DuelView["kind"]): HTMLElement {
  const stand = el("div", "stand");
  loadPuppet(look).then((puppet) => {
    puppet.turn("left");
    puppet.setAlive(true);
    stand.append(puppet.element);
  }, console.warn);
  const facts = el(
    "p",
    "",
    el("b", "chip", text("level", { level })),
    rating != null && el("b", "chip", icon("trophy", text("duel.rating")), String(rating)),
  );
  const about = el("div", "", el("h3", "", el("bdi", "", name)), facts, el("small", "", text(`duel.kind.${kind}`)));
  return el("div", "rival", about, stand);
}
