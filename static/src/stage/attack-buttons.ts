/** The three attack buttons, which fights and puzzles share. */

import { contentHash, text } from "../core/content";
import { button, el, fill, gearIcon, icon } from "../core/dom";
import { onKey } from "../core/input";
import type { Attack, ByAttack_MoveView, FightView, MoveView } from "../core/messages";
import { Memo, type Send } from "../core/screen";
import { playSound } from "../sound";

export const ATTACKS = ["sword", "shield", "sorcery"] as const;

/** What one button says. `damage` and `beats` are known only in a fight that shows its evidence. */
interface AttackOffer {
  attack: Attack;
  move: MoveView;
  barred: boolean;
  damage?: number;
  beats?: Attack;
  /** What changes the damage, if anything does, and whether for the better. */
  remark?: { words: string; good: boolean };
}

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
    onKey((key) => root.hidden || this.buttons[Number(key) - 1]?.click());
  }

  offer(moves: ByAttack_MoveView, onPick: (attack: Attack) => void, fight?: FightView): void {
    this.onPick = onPick;
    this.setShown(true);
    if (document.activeElement === document.body) this.focused?.focus();
    const offers = ATTACKS.map((attack) => attackOffer(attack, moves[attack], fight));
    if (!this.shown.changed(offers, contentHash())) return;
    for (const [index, offer] of offers.entries()) {
      const element = this.buttons[index];
      if (element) drawButton(element, offer);
    }
  }

  hide(): void {
    // Someone who tabbed to a button should not have to find it again every round.
    if (!this.root.hidden) this.focused = this.root.querySelector(":focus");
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

function attackOffer(attack: Attack, move: MoveView, fight?: FightView): AttackOffer {
  const index = ATTACKS.indexOf(attack);
  return {
    attack,
    move,
    barred: attack === fight?.barred,
    damage: (fight?.hero.unblocked ?? fight?.hero.damage)?.[index],
    beats: fight?.beats?.[index],
    remark: remarkOn(attack, move, fight),
  };
}

function remarkOn(attack: Attack, { matchup }: MoveView, fight?: FightView): AttackOffer["remark"] {
  const amount = fight?.hero.backlash?.[ATTACKS.indexOf(attack)];
  if (amount) return { words: text("fight.backlash", { amount }), good: false };
  if (attack === fight?.guarded) return { words: text("fight.guarded"), good: false };
  if (matchup && matchup !== "even") return { words: text(`matchup.${matchup}`), good: matchup === "strong" };
  if (fight?.evidence && fight.foe.mitigation?.[attack]) return { words: text("fight.armoured"), good: false };
  return undefined;
}

function drawButton(element: HTMLButtonElement, { attack, move, barred, damage, beats, remark }: AttackOffer): void {
  const figure = damage ?? move.power;
  const label = beats
    ? text("fight.move.deals", { attack: text(attack), damage: figure, beaten: text(beats) })
    : text("fight.move", { attack: text(attack), power: figure });
  const change = figure > move.power ? "raised" : figure < move.power ? "lowered" : "";
  const face = [
    move.art ? gearIcon(move.art, attack) : icon(attack),
    el("span", "inked", text(attack)),
    el("b", `power ${change}`, String(figure)),
    ...(remark ? [el("i", remark.good ? "matchup strong" : "matchup", remark.words)] : []),
    ...(beats ? [el("em", "beats", text("fight.beats"), icon(beats))] : []),
    el("kbd", "", String(ATTACKS.indexOf(attack) + 1)),
  ];
  for (const part of face) part.ariaHidden = "true";
  element.disabled = barred;
  element.classList.toggle("explained", Boolean(beats));
  fill(element, el("small", "unseen", remark ? `${label}, ${remark.words}` : label), ...face);
}
