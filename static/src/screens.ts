/** Hands each event and each view to the screen that it belongs to. */
import { Combat } from "./combat/combat";
import { contentHash, prefetchArt } from "./core/content";
import type { Performer } from "./core/director";
import { find } from "./core/dom";
import type { GameEvent, StageView, View } from "./core/messages";
import { animate } from "./core/motion";
import { Memo, type Send } from "./core/screen";
import { MapHud } from "./hud/map-hud";
import { MapScreen } from "./map";
import { Bag } from "./overlays/bag";
import { Menu } from "./overlays/menu";
import { Overlays } from "./overlays/overlays";
import { addSharing } from "./sharing";
import { playSound, playTune } from "./sound";
import { loadSpectacle } from "./spectacle/load";
import { AttackButtons } from "./stage/attack-buttons";
import { Stage } from "./stage/stage";
import { Story } from "./story/story";

const CROSSFADE = { duration: 220 };

export class Screens implements Performer {
  private readonly theatre = find("#theatre");
  private readonly stage = new Stage(find("#stage"));
  private readonly map: MapScreen;
  private readonly hud: MapHud;
  private readonly story: Story;
  private readonly combat: Combat;
  private readonly overlays: Overlays;
  private readonly bag: Bag;
  private readonly menu: Menu;
  private readonly prepared = new Memo();
  private fetchingAhead?: Promise<void>;

  constructor(send: Send) {
    const attackButtons = new AttackButtons(find("#moves"), send);
    this.map = new MapScreen(find("#terrain"), send);
    this.bag = new Bag(send);
    this.hud = new MapHud(send, () => this.bag.open());
    this.story = new Story(this.stage, attackButtons, send);
    this.combat = new Combat(this.stage, attackButtons, send);
    this.overlays = new Overlays(send);
    this.menu = new Menu(send);
    addSharing(send);
  }

  async show(view: View | undefined): Promise<void> {
    if (!view) return this.overlays.showUnreadable();
    if (view.map) {
      await Promise.all([this.map.show(view), this.hud.show(view.hero, view.map)]);
      playTune(view.map.tune, "map");
      await this.switchTo("map");
    } else if (view.stage) {
      await this.showStage(view.stage, view.screen);
    }
    this.story.show(view);
    await Promise.all([this.combat.show(view), this.bag.show(view), this.menu.show(view)]);
    await this.overlays.show(view);
    // The first load stays small: nothing more is fetched until the letter has been read.
    if (!view.scene?.letter) this.fetchAhead(view.ahead);
  }

  async perform(event: GameEvent, signal: AbortSignal): Promise<void> {
    switch (event.type) {
      case "sounded":
        return playSound(event.sound);
      case "refused":
        return;
      case "walked":
      case "balked":
      case "opened":
        return this.map.perform(event, signal);
    }
    this.overlays.close();
    this.story.hideDialogue();
    switch (event.type) {
      case "curtain":
        this.stage.resetPoses();
        return this.showStage(event.stage, "story");
      case "fight":
        this.stage.resetPoses();
        await this.combat.prepare(event.stage, event.fight);
        await this.showStage(event.stage, "combat");
        return this.combat.perform(event, signal);
      case "bitten":
      case "round":
      case "trick":
      case "phase":
      case "ended":
        return this.combat.perform(event, signal);
      case "placed":
      case "exited":
      case "gestured":
      case "paused":
        return this.story.perform(event, signal);
      default:
        event satisfies never;
    }
  }

  private async showStage(stage: StageView, screen: View["screen"]): Promise<void> {
    await this.stage.show(stage);
    playTune(stage.tune, screen === "combat" ? "fight" : "scene");
    this.switchTo(screen);
  }

  /** Changes screen. The theatre fades over the map, so that there is never a blank between them. */
  private async switchTo(screen: View["screen"]): Promise<void> {
    const { dataset, classList } = document.body;
    const before = dataset.screen;
    dataset.screen = screen;
    // A node that kept the focus would take the Space meant for the first line.
    if (before === "map" && screen !== "map") document.querySelector<HTMLElement>("#map :focus")?.blur();
    if (!before || (before === "map") === (screen === "map")) return;
    classList.add("crossfading");
    await animate(this.theatre, { opacity: screen === "map" ? [1, 0] : [0, 1] }, CROSSFADE);
    classList.remove("crossfading");
    if (screen === "map") this.stage.clear();
  }

  private fetchAhead(maps: string[]): void {
    // Whatever fails here is tried again when it is needed.
    if (this.prepared.changed(maps, contentHash(), innerWidth, innerHeight)) {
      for (const id of maps) this.map.prepare(id).catch(() => this.prepared.forget());
    }
    loadSpectacle();
    this.fetchingAhead ??= prefetchArt().catch(() => {
      this.fetchingAhead = undefined;
    });
  }
}
