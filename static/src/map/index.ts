/** The map screen: shows the view's map, walks the hero, and turns presses and keys into commands. */

import { text } from "../core/content";
import { announce, el, fill } from "../core/dom";
import { isGoKey } from "../core/input";
import { plain } from "../core/markup";
import type { Balked, Command, MapView, Opened, View, Walked } from "../core/messages";
import { playSound } from "../sound";
import { neighbourToward, onArrows } from "./arrow-keys";
import { MapBoard } from "./board";
import { enablePanning } from "./drag";
import { clamp, lengthOf } from "./geometry";
import { GoalPointer } from "./goal-pointer";
import { MapCache } from "./map-cache";
import { nameOf } from "./nodes/describe";
import { risingNote } from "./nodes/tune-note";
import { Walker } from "./walker";

/** Units a millisecond. A long walk hurries so as to last about `LONG_WALK`, up to the top pace. */
const [PACE, TOP_PACE] = [0.36, 1.1];
const LONG_WALK = 1300;

export class MapScreen {
  private readonly element = el("div", "map");
  private readonly cache = new MapCache();
  private readonly walker = new Walker();
  private readonly pointer = new GoalPointer();
  private readonly toured = new Set<string>();
  private board?: MapBoard;
  private view?: View;
  /** What the board shows, which lags behind `view` while terrain is being painted. */
  private map?: MapView;
  /** The node under the hero's feet. It runs ahead of `map` during a walk. */
  private heroNode = "";
  private walking = false;

  constructor(
    root: HTMLElement,
    private readonly send: (command: Command) => void,
  ) {
    root.append(this.element, this.pointer.element);
    this.element.setAttribute("role", "group");
    this.element.addEventListener("focusin", ({ target }) => this.followFocus(target));
    addEventListener("keydown", (event) => this.handleKey(event));
    addEventListener("resize", () => this.refit());
    enablePanning(this.element, () => this.board?.camera);
    onArrows(
      (event) => this.wants(event),
      (way, repeat) => {
        const { board } = this;
        // A held arrow keeps walking, without a refusal at every repeat.
        if (!board || (repeat && this.walking)) return;
        const node = neighbourToward(way, board.spot(this.heroNode), this.roadsOnward(board));
        if (node) this.stepTo(board, node);
      },
    );
  }

  async prepare(mapId: string): Promise<void> {
    await this.cache.prepare(mapId);
  }

  async show(view: View): Promise<void> {
    const { map } = view;
    if (!map) return;
    this.view = view;
    // Another screen can stay up while the terrain is painted, but a page that has just opened has none.
    const sketched = !document.body.dataset.screen;
    const [loaded] = await Promise.all([this.cache.open(map.id, { sketched }), this.walker.setLook(view.hero.look)]);
    if (this.view !== view) return;

    const before = this.map;
    const old = before?.id === map.id ? this.board : undefined;
    const focused = this.element.querySelector<HTMLElement>(":focus")?.dataset.node;
    const kept = this.board?.loaded === loaded ? this.board : undefined;
    const board = kept ?? new MapBoard(loaded, this.walker.element, (node) => this.press(node));
    const revealed = board.show(map);
    const moved = before?.id !== map.id || before.here !== map.here;
    const displaced = this.heroNode !== map.here;
    this.board = board;
    this.map = map;
    this.heroNode = map.here;
    this.element.setAttribute("aria-label", map.name);
    // A newcomer has just come through this node, and should not be invited straight back.
    const newcomer = Object.values(map.nodes).filter((node) => node.visited).length <= 1;
    this.walker.stand(board.spot(map.here), Boolean(map.can_enter) && !newcomer);
    if (!kept) fill(this.element, board.element);
    if (before?.id !== map.id) this.walker.hideBubble();
    if (old && !kept) board.takeOver(old, focused);
    const shifted = String(old?.spot(map.here)) !== String(board.spot(map.here));
    if (moved || displaced || revealed || shifted) this.frame(map.here, old ? 600 : 0);
    this.pointer.aim(board.camera, map.goal_node ? board.spot(map.goal_node) : undefined);

    if (view.screen !== "map") return;
    const here = map.nodes[map.here];
    if (revealed) playSound("reveal");
    const place = here && before?.id === map.id ? nameOf(map.here, here, loaded.layout) : map.name;
    if (moved) announce(text("map.arrived", { place }));
    if (view.overlay || this.toured.has(map.id)) return;
    this.toured.add(map.id);
    if (newcomer) board.camera.tour(loaded.layout.scenery.tour);
  }

  async perform(event: Walked | Balked | Opened, signal: AbortSignal): Promise<void> {
    const { board } = this;
    if (!board) return;
    if (event.type === "walked") return this.walk(board, event.path, signal);
    const [words, sound] =
      event.type === "opened" ? [text("map.opened"), event.sound ?? "reveal"] : [event.text, "refuse"];
    playSound(sound);
    this.say(board, words);
  }

  private say(board: MapBoard, words: string): void {
    const spot = board.spot(this.heroNode);
    board.camera.reveal(spot);
    this.walker.say(words, (width) => board.camera.overhang(spot, width));
    announce(plain(words));
  }

  private async walk(board: MapBoard, path: string[], signal: AbortSignal): Promise<void> {
    const legs = path.flatMap((node, i) => {
      const line = board.curves.line(path[i - 1] ?? this.heroNode, node);
      return line ? { node, line, length: lengthOf(line) } : [];
    });
    const pace = clamp(legs.reduce((sum, leg) => sum + leg.length, 0) / LONG_WALK, PACE, TOP_PACE);
    this.walking = true;
    for (const { node, line, length } of legs) {
      if (signal.aborted) break;
      const ms = length / pace;
      board.markers.get(this.heroNode)?.setOccupied(false);
      board.markers.get(node)?.setOccupied(true);
      if (this.view?.run) board.camera.reveal(board.spot(node), ms);
      else board.camera.frame(board.spot(node), [], ms * 1.5, "linear");
      this.heroNode = node;
      await this.walker.walk(line, ms, signal);
      const landing = this.map?.nodes[node];
      if (!landing || signal.aborted) continue;
      playSound(landing.sound ?? `step-${landing.sparkles ? "treasure" : landing.kind}`);
      if (landing.sound) this.walker.element.append(risingNote(landing.colour));
    }
    this.walking = false;
  }

  private press(node: string): void {
    const { board, map } = this;
    const marker = board?.markers.get(node);
    // While the next map is being painted, the old one is only a picture.
    if (!board || !map || !marker || map.id !== this.view?.map?.id) return;
    const here = node === map.here;
    const { role, visited, closed, reachable } = map.nodes[node] ?? {};
    if (role && !(visited || closed || reachable || this.walking)) {
      playSound("bubble");
      this.say(board, text(`role.${role}.about`));
      return;
    }
    if (this.walking || !(here ? map.can_enter : reachable)) {
      marker.refuse();
      playSound("refuse");
      announce(text(here && !this.walking ? "map.here" : "map.refused"));
      return;
    }
    marker.acknowledge();
    playSound("tap");
    this.walker.face(board.spot(map.here), board.spot(node));
    this.send(here ? { type: "enter" } : { type: "walk", node });
  }

  private wants(event: KeyboardEvent): boolean {
    const listening = document.body.dataset.screen === "map" && !document.querySelector("dialog[open]");
    return listening && !(event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey);
  }

  private handleKey(event: KeyboardEvent): void {
    const { board, map } = this;
    if (!board || !map || !this.wants(event)) return;
    board.camera.endTour();
    const onControl = event.target instanceof Element && event.target.closest("button, a, input, select");
    if (isGoKey(event) && !onControl) {
      event.preventDefault();
      this.press(map.here);
    }
  }

  /** A run's roads are one-way, and one that leads back must not take the key from one that leads on. */
  private roadsOnward(board: MapBoard): ReturnType<MapBoard["neighbours"]> {
    return board.neighbours(this.heroNode).filter(([id]) => !this.view?.run || this.map?.nodes[id]?.reachable);
  }

  private stepTo(board: MapBoard, node: string): void {
    // Focus goes along, so that Space and Enter then mean this node.
    if (!this.walking) board.markers.get(node)?.button.focus({ preventScroll: true });
    this.press(node);
  }

  /** A node that is being pressed is already in view, and must not slide from under the finger. */
  private followFocus(target: EventTarget | null): void {
    if (!(target instanceof HTMLElement) || !target.dataset.node || target.matches(":active")) return;
    this.board?.camera.reveal(this.board.spot(target.dataset.node));
  }

  private frame(node: string, ms: number): void {
    if (!this.board) return;
    const { board } = this;
    const nodes = Object.entries(this.map?.nodes ?? {});
    // A road in the Wilds is chosen by every stop that is still ahead.
    const stops = nodes.filter(([, { role, visited, closed }]) => role && !visited && !closed);
    const around = stops.length ? stops.map(([id]) => board.spot(id)) : board.neighbours(node).map(([, spot]) => spot);
    board.camera.frame(board.spot(node), around, ms);
  }

  private refit(): void {
    this.board?.camera.fit();
    this.frame(this.heroNode, 0);
    // A screen that has grown may need sharper terrain.
    const idle = document.body.dataset.screen === "map" && this.heroNode === this.map?.here;
    if (this.view && idle) this.show(this.view).catch(reportError);
  }
}
