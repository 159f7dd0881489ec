/** The Nerve button: pips that draws and losses fill, and the tricks that they are spent on. */

import { contentHash, text } from "../core/content";
import { announce, button, el, fill, icon, keyHint } from "../core/dom";
import { onKey } from "../core/input";
import { plain, styled } from "../core/markup";
import type { FightView, TrickView } from "../core/messages";
import { animate, reducedMotion } from "../core/motion";
import { Memo, type Send } from "../core/screen";
import { keyed } from "../overlays/panel";
import { playSound } from "../sound";

/** These follow on from the three attacks' keys. */
const KEY = "4";
const TRICK_KEYS = [..."567890"];

export const trickIcon = (action: TrickView["do"]) => icon(`trick-${action}`);

export const pips = (lit: number, full: number) =>
  el("span", "pips", ...Array.from({ length: full }, (_, index) => el("i", index < lit ? "lit" : "", icon("nerve"))));

export class NerveButton {
  private readonly opener = button("", () => this.press());
  private readonly tray = Object.assign(el("div", "tricks scrolls"), { hidden: true, role: "group" });
  private readonly drawn = new Memo();
  private tricks: (TrickView & { idle: boolean })[] = [];
  private nerve?: number;
  private full = false;
  private picking = false;

  constructor(
    private readonly root: HTMLElement,
    private readonly send: Send,
  ) {
    fill(root, this.opener, this.tray);
    onKey((key) => this.keyPressed(key));
    addEventListener("pointerdown", ({ target }) => root.contains(target as Node) || this.setOpen(false));
    // Escape would otherwise go on to open the menu.
    addEventListener("keydown", (event) => event.key === "Escape" && this.escape(event), true);
  }

  show(fight?: FightView | null): void {
    this.tricks = (fight?.tricks ?? []).map((trick) => ({ ...trick, idle: !!fight?.idle_tricks?.includes(trick.do) }));
    this.root.hidden = !fight || !this.tricks.length || Boolean(fight.ending);
    if (!fight || this.root.hidden) {
      this.nerve = undefined;
      this.lock();
      return;
    }
    const { nerve = 0, armed } = fight.hero;
    const { full_nerve: full = 3 } = fight;
    const before = this.nerve ?? nerve;
    this.nerve = nerve;
    this.full = nerve >= full;
    if (!this.drawn.changed(this.tricks, nerve, armed, contentHash())) return;
    this.setOpen(false);
    this.drawOpener(nerve, full, armed);
    this.drawTray();
    if (nerve > before) this.celebrate(before);
  }

  /** Lets the button be pressed, for as long as a pick is awaited. */
  offer(): void {
    this.picking = true;
  }

  lock(): void {
    this.picking = false;
    this.setOpen(false);
  }

  /** The trick that one press uses, when there is nothing to choose between. */
  private get onlyTrick(): TrickView | undefined {
    const [first] = this.tricks;
    return this.full && this.tricks.length === 1 && !first?.idle ? first : undefined;
  }

  private drawOpener(nerve: number, full: number, armed?: TrickView["do"] | null): void {
    const usable = this.full && this.tricks.some(({ idle }) => !idle);
    const inForce = usable ? undefined : this.tricks.find((trick) => trick.do === armed);
    const trick = this.onlyTrick ?? inForce;
    const name = trick?.name ?? text("nerve");
    const offer = usable && text(trick ? `nerve.${trick.do}` : "nerve.choose");
    const words = inForce ? text("nerve.in-play") : offer;
    const face = [
      trick && trickIcon(trick.do),
      el("span", "words", el("b", "inked", name), words && el("small", "", words)),
      pips(nerve, full),
      keyHint(KEY),
    ];
    fill(this.opener, ...face);
    this.opener.className = usable ? "nerve chunky gold awake" : inForce ? "nerve chunky green" : "nerve asleep";
    const state = inForce
      ? text("nerve.armed", { trick: name, about: plain(inForce.about) })
      : trick && `${name}: ${words}`;
    this.opener.ariaLabel = `${text("nerve.count", { nerve, full })} ${state || words || ""}`.trim();
  }

  private drawTray(): void {
    const choices = this.tricks.map((trick, index) => {
      const about = el("small", "", this.full && trick.idle ? text("nerve.idle") : styled(trick.about));
      const words = el("span", "", el("b", "", trick.name), " ", about);
      const choice = button("plain", () => this.use(trick), trickIcon(trick.do), words, keyHint(TRICK_KEYS[index]));
      return Object.assign(keyed(trick.do, choice), { disabled: !this.full || trick.idle });
    });
    this.tray.ariaLabel = text("nerve.tricks");
    fill(this.tray, !this.full && el("p", "", text("nerve.about")), ...choices);
  }

  /** Drops each new pip into its place. */
  private celebrate(before: number): void {
    playSound(this.full ? "chime" : "tick");
    if (this.full) announce(this.opener.ariaLabel ?? "");
    if (reducedMotion()) return;
    for (const pip of [...this.opener.querySelectorAll(".lit .icon")].slice(before)) {
      const transform = ["translateY(-5rem) scale(3.5)", "scale(1.8)", "none"];
      animate(pip, { transform, opacity: [0, 1, 1] }, { duration: 520, easing: "ease-in-out" });
    }
  }

  private keyPressed(key: string): void {
    if (key === KEY) {
      this.press();
      if (!this.tray.hidden) (this.tray.querySelector<HTMLElement>(":enabled") ?? this.opener).focus();
    } else if (!this.tray.hidden) {
      this.tray.querySelectorAll("button")[TRICK_KEYS.indexOf(key)]?.click();
    }
  }

  private escape(event: KeyboardEvent): void {
    if (this.tray.hidden || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    this.setOpen(false);
    this.opener.focus();
  }

  private press(): void {
    if (!this.picking) return;
    if (this.onlyTrick) this.use(this.onlyTrick);
    else {
      playSound("page");
      this.setOpen(Boolean(this.tray.hidden));
    }
  }

  private use(trick: TrickView): void {
    if (this.picking && this.send({ type: "trick", do: trick.do })) this.lock();
  }

  private setOpen(open: boolean): void {
    this.tray.hidden = !open;
    this.opener.ariaExpanded = this.onlyTrick ? null : String(open);
  }
}
