/** The three attack buttons, which fights and puzzles share. */

import { contentHash, text } from "../core/content";
import { button, el, fill, gearIcon, icon } from "../core/dom";
import { onKey } from "../core/input";
import type { Attack, ByAttack_MoveView, MoveView } from "../core/messages";
import { Memo, type Send } from "../core/screen";
import { playSound } from "../sound";

export const ATTACKS = ["sword", "shield", "sorcery"] as const;

export class AttackButtons {
  private readonly buttons = ATTACKS.map((attack) => button(`move chunky ${attack}`, () => this.pick(attack)));
  private readonly shown = new Memo();
  private focused?: HTMLElement | null;
  private onPick?: (attack: Attack) => void;

  constructor(
    private readonly root: HTMLElement,
    private readonly send: Send,
  ) {
    fill(root, ...this.buttons);
    onKey(({ key }) => root.hidden || this.buttons[Number(key) - 1]?.click());
  }

  offer(moves: ByAttack_MoveView, onPick: (attack: Attack) => void, barred?: Attack | null): void {
    this.onPick = onPick;
    this.setShown(true);
    if (document.activeElement === document.body) this.focused?.focus();
    if (!this.shown.changed(moves, barred, contentHash())) return;
    for (const [index, attack] of ATTACKS.entries()) {
      const element = this.buttons[index];
      if (element) drawButton(element, attack, moves[attack], attack === barred);
    }
  }

  hide(): void {
    // Someone who tabbed to a button should not have to find it again every round.
    if (!this.root.hidden) this.focused = this.root.querySelector(":focus-visible");
    this.setShown(false);
  }

  /** Shows or hides the buttons. It sets a class, since `:has()` would restyle every shape on the stage. */
  private setShown(shown: boolean): void {
    this.root.hidden = !shown;
    this.root.parentElement?.classList.toggle("picking", shown);
  }

  private pick(attack: Attack): void {
    if (!this.send({ type: "pick", attack })) return;
    playSound("tap");
    this.hide();
    this.onPick?.(attack);
  }
}

function drawButton(element: HTMLButtonElement, attack: Attack, move: MoveView, barred: boolean): void {
  const matchup = move.matchup && move.matchup !== "even" && text(`matchup.${move.matchup}`);
  const label = text("fight.move", { attack: text(attack), power: move.power });
  const face = [
    move.art ? gearIcon(move.art, attack) : icon(attack),
    el("span", "inked", text(attack)),
    el("b", "power", String(move.power)),
    ...(matchup ? [el("i", `matchup ${move.matchup}`, matchup)] : []),
    el("kbd", "", String(ATTACKS.indexOf(attack) + 1)),
  ];
  for (const part of face) part.ariaHidden = "true";
  element.disabled = barred;
  fill(element, el("small", "unseen", matchup ? `${label}, ${matchup}` : label), ...face);
}
