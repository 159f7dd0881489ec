/** Hands each event and each view to the screen that it belongs to. */
import { contentHash, prefetchArt } from "./core/content";
import type { Performer } from "./core/director";
import { find } from "./core/dom";
import type { Command, GameEvent, StageView, View } from "./core/messages";
import { animate, setTempo } from "./core/motion";
import { preferences } from "./core/preferences";
import { Memo, type Send } from "./core/screen";
import { loadStylesheet } from "./core/stylesheet";
import type { Bag, Combat, MapHud, MapScreen, Menu, Overlays } from "./later-screens";
import { addMenuButton } from "./overlays/menu-button";
import { addSharing } from "./sharing";
import { playSound, playTune } from "./sound";
import { loadSpectacle } from "./spectacle/load";
import { AttackButtons } from "./stage/attack-buttons";
import { Stage } from "./stage/stage";
import { addSceneryButtons } from "./story/scenery-buttons";
import { Story } from "./story/story";
import type { Wilds } from "./wilds";
import { loadWilds } from "./wilds/load";
import { isRunOverlay } from "./wilds/run-overlays";

declare const LATER_CSS_URL: string;

const CROSSFADE = { duration: 220 };

type ScreenName = View["screen"] | "title";

interface LaterScreens {
  map: MapScreen;
  hud: MapHud;
  combat: Combat;
  overlays: Overlays;
  bag: Bag;
  menu: Menu;
}

/** A browser may remember a failed import, and an upgrade renames the file. Every move is saved, so reload. */
function reloadIfOnline(error: unknown): never {
  if (document.body.dataset.link === "online") location.reload();
  throw error;
}

export class Screens implements Performer {
  private readonly theatre = find("#theatre");
  private readonly stage = new Stage(find("#stage"));
  private readonly story: Story;
  private readonly attackButtons: AttackButtons;
  private readonly prepared = new Memo();
  private later?: LaterScreens;
  private wilds?: Wilds;
  private view?: View;
  private fetchingAhead?: Promise<void>;

  constructor(private readonly send: Send) {
    this.attackButtons = new AttackButtons(find("#moves"), send);
    this.story = new Story(this.stage, this.attackButtons, send);
    addMenuButton(() => this.openMenu());
    addSharing(send);
  }

  async show(view: View | undefined): Promise<void> {
    if (!view) return (await this.loadLater()).overlays.showUnreadable();
    this.view = view;
    if (!this.wilds && (view.run || isRunOverlay(view.overlay))) {
      this.wilds = new (await loadWilds().catch(reloadIfOnline))(this.send);
    }
    await this.wilds?.showHud(view);
    // The first load stays small: nothing more is fetched until the letter has been read.
    const atLetter = Boolean(view.scene?.letter);
    const [later] = await Promise.all([atLetter ? this.later : this.loadLater(), this.showPlace(view)]);
    this.story.show(view);
    if (later) later.combat.runStrip = view.run ? this.wilds?.hud.strip : undefined;
    await Promise.all([later?.combat.show(view), later?.bag.show(view), later?.menu.show(view)]);
    await later?.overlays.show(view);
    await this.wilds?.showDialogs(view);
    if (!atLetter) this.fetchAhead(view.ahead);
  }

  async showTitle(behind: View | undefined, signal: AbortSignal): Promise<Command[]> {
    const { showTitle } = await import("./title");
    const showStage = async (stage: StageView) => {
      await this.showStage(stage, "title");
      // A duel sent the title screen away while its art was on the way, and the game is already showing.
      if (signal.aborted && this.view) return this.show(this.view);
      // The map is painted meanwhile, so that Continue need not wait for it. A failure is tried again then.
      if (behind?.map) this.prepareMap(behind.map.id).catch(() => {});
    };
    return showTitle(this.stage, showStage, signal);
  }

  async perform(event: GameEvent, signal: AbortSignal): Promise<void> {
    setTempo(document.body.dataset.screen === "combat" ? preferences.battleSpeed : 1);
    this.wilds?.perform(event, signal);
    switch (event.type) {
      case "sounded":
        return playSound(event.sound);
      case "music":
        this.stage.tune = event.tune;
        return playTune(event.tune, "scene");
      case "refused":
      case "hearts":
      case "relic":
      case "run-won":
        return;
      case "rosette":
        import("./rosettes/celebration").then(({ celebrate }) => celebrate(event), console.warn);
        return;
      case "walked":
      case "balked":
      case "opened":
        return this.later?.map.perform(event, signal);
    }
    this.later?.overlays.close();
    this.wilds?.close();
    this.story.hideDialogue();
    switch (event.type) {
      case "curtain":
        this.stage.resetPoses();
        return this.showStage(event.stage, "story");
      case "fight":
      case "resumed": {
        const { combat } = await this.loadLater();
        this.stage.resetPoses();
        await combat.prepare(event.stage, event.fight);
        await this.showStage(event.stage, "combat");
        return event.type === "fight" ? combat.perform(event, signal) : undefined;
      }
      case "bitten":
      case "round":
      case "trick":
      case "phase":
      case "ended":
        return this.later?.combat.perform(event, signal);
      case "covered":
        return this.stage.cover.show(event, signal);
      case "placed":
      case "exited":
      case "gestured":
      case "paused":
        return this.story.perform(event, signal);
      default:
        event satisfies never;
    }
  }

  private async openMenu(): Promise<void> {
    if (!this.view) return;
    const { menu } = await this.loadLater();
    await menu.show(this.view);
    menu.open();
  }

  private async loadLater(): Promise<LaterScreens> {
    const fetched = Promise.all([import("./later-screens"), loadStylesheet(LATER_CSS_URL)]);
    const [{ Bag, Combat, MapHud, MapScreen, Menu, Overlays }] = await fetched.catch(reloadIfOnline);
    const { stage, attackButtons, send } = this;
    this.later ??= {
      map: new MapScreen(find("#terrain"), send),
      hud: new MapHud(send, () => (this.wilds?.running ? this.wilds : this.later)?.bag.open()),
      combat: new Combat(stage, attackButtons, send),
      overlays: new Overlays(send),
      bag: new Bag(send),
      menu: new Menu(send),
    };
    return this.later;
  }

  private async showPlace(view: View): Promise<void> {
    if (view.map) {
      const { map, hud } = await this.loadLater();
      await Promise.all([map.show(view), hud.show(view.hero, view.map)]);
      playTune(view.map.tune, "map");
      await this.switchTo("map");
    } else if (view.stage) {
      await this.showStage(view.stage, view.screen);
    }
  }

  private async showStage(stage: StageView, screen: ScreenName): Promise<void> {
    await this.stage.show(stage);
    addSceneryButtons();
    playTune(stage.tune, screen === "combat" ? "fight" : "scene");
    this.switchTo(screen);
  }

  /** Changes screen. The theatre fades over the map, so that there is never a blank between them. */
  private async switchTo(screen: ScreenName): Promise<void> {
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

  private async prepareMap(id: string): Promise<void> {
    await (await this.loadLater()).map.prepare(id);
  }

  private fetchAhead(maps: string[]): void {
    // Whatever fails here is tried again when it is needed.
    if (this.prepared.changed(maps, contentHash(), innerWidth, innerHeight)) {
      for (const id of maps) this.prepareMap(id).catch(() => this.prepared.forget());
    }
    loadSpectacle();
    this.fetchingAhead ??= prefetchArt().catch(() => {
      this.fetchingAhead = undefined;
    });
  }
}
