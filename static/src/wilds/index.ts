/** The Wilds in the browser: the run's plate, its bag and its dialogs. */

import { contentHash, text } from "../core/content";
import type { GameEvent, RunView, View } from "../core/messages";
import { wait } from "../core/motion";
import { Memo, type Send } from "../core/screen";
import { notices } from "../hud/notices";
import { Panel } from "../overlays/panel";
import { IMPACT, ROUND_MS } from "../puppets/fighting";
import { playSound } from "../sound";
import { showHomecoming, showRunWon } from "./endings";
import { Gate } from "./gate";
import { RunBag } from "./run-bag";
import { RunHud } from "./run-hud";
import { isRunOverlay, type RunOverlay } from "./run-overlays";
import { Stops } from "./stops";

const FANFARES: Record<RunOverlay["type"], string> = {
  gate: "page",
  draft: "item",
  campfire: "fire",
  pedlar: "bell",
  "run-won": "level-up",
  homecoming: "item",
};

export class Wilds {
  readonly bag: RunBag;
  readonly hud = new RunHud((relic) => this.bag.open(relic));
  private readonly panel = new Panel(() => this.dismiss());
  private readonly drawn = new Memo();
  private readonly gate: Gate;
  private readonly stops: Stops;
  private overlay?: RunOverlay;
  private run?: RunView | null;

  constructor(private readonly send: Send) {
    this.bag = new RunBag(send);
    this.gate = new Gate(this.panel, send);
    this.stops = new Stops(this.panel, send, () => this.bag.open());
  }

  get running(): boolean {
    return Boolean(this.run);
  }

  /** Draws what lies over the map and the stage. */
  async showHud(view: View): Promise<void> {
    document.body.classList.toggle("in-run", Boolean(view.run));
    await this.hud.show(view);
  }

  async showDialogs(view: View): Promise<void> {
    const [before, opened] = [this.run, this.overlay?.type];
    const overlay = isRunOverlay(view.overlay) ? view.overlay : undefined;
    const { panel, send } = this;
    const { run, hero } = view;
    this.run = run;
    this.overlay = overlay;
    await this.bag.show(view);
    if (!overlay) return this.close();
    if (!this.drawn.changed(overlay, run, contentHash()) && panel.isOpen) return;
    const isLoss = overlay.type === "homecoming" && overlay.ending === "lost";
    if (overlay.type !== opened) playSound(isLoss ? "defeat" : FANFARES[overlay.type]);
    switch (overlay.type) {
      case "gate":
        return this.gate.show(overlay);
      case "draft":
        return run ? this.stops.showDraft(overlay, run) : undefined;
      case "campfire":
        return run ? this.stops.showCampfire(overlay, run, hero.look) : undefined;
      case "pedlar":
        return run ? this.stops.showPedlar(overlay, run, before) : undefined;
      case "run-won":
        return showRunWon(panel, overlay, send);
      case "homecoming":
        return showHomecoming(panel, overlay, send);
      default:
        overlay satisfies never;
    }
  }

  /** Plays the sounds and highlights that an event has in a run. Nothing waits for it. */
  async perform(event: GameEvent, signal: AbortSignal): Promise<void> {
    switch (event.type) {
      case "hearts":
        if (!event.amount) return;
        playSound(event.amount > 0 ? "heal" : "hit");
        // Elsewhere the run's own hearts are on the screen, and show the change.
        if (document.body.dataset.screen === "combat") notices.toast(text("run.healed", { hearts: event.amount }));
        return;
      case "relic":
        return playSound("equip");
      case "round":
        await wait(ROUND_MS * IMPACT, signal);
        return this.hud.light((event.fired ?? []).filter(({ who }) => who === "hero").map(({ name }) => name));
    }
  }

  close(): void {
    this.overlay = undefined;
    this.gate.reset();
    this.panel.close();
  }

  /** Answers Escape. It closes only the gate and the homecoming, since closing any other gives up a choice. */
  private dismiss(): void {
    const type = this.overlay?.type;
    const closes = type === "gate" || type === "homecoming";
    if (closes && this.send({ type: "continue" })) playSound("tap");
  }
}
