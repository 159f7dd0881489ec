import { reducedMotion } from "../core/motion";
import { type Bounds, boundsOf, clamp, distance, type Line, middleOf, nth, type Point } from "./geometry";
import { bleedOf, type Scenery } from "./scenery/types";

/** Pixels along each side of the screen in which the HUD, or the edge, would hide a node. */
const MARGIN: Bounds = { left: 40, top: 140, right: 40, bottom: 90 };
/** An overview has little room to spare. */
const OVERVIEW_MARGIN: Bounds = { left: 12, top: 40, right: 12, bottom: 20 };
/** Units above its node that a figure and its cue fill, and below it that a ribbon does. */
const [HEADROOM, FOOTROOM] = [130, 60];
const TOUR_SPEED = 0.42;

/** Pixels at the top of the screen that a designer's bar of problems hides. */
const covered = () => document.querySelector(".problem-bar")?.clientHeight ?? 0;

/** The zoom, in pixels to a map unit. It never lets an edge show. */
export function zoomFor(scenery: Scenery): number {
  const [[width, height], bleed] = [scenery.size, bleedOf(scenery)];
  const natural = Math.max(innerWidth < innerHeight ? 0.88 : 0.76, Math.min(innerWidth / 1600, innerHeight / 900));
  const { overview } = scenery;
  const wanted = overview ? Math.min(natural, innerWidth / overview[0], innerHeight / overview[1]) : natural;
  return Math.max(wanted, innerWidth / (width + bleed * 2), innerHeight / (height + bleed * 2));
}

/** Moves a map behind the screen with one transform, which the browser animates off the main thread. */
export class Camera {
  private zoom = 1;
  /** The point of the map that is, or is about to be, in the middle of the screen. */
  private aim: Point = [0, 0];
  private motion?: Animation;
  /** Called whenever it is moved, or starts to move. */
  onMove?: () => void;

  constructor(
    private readonly element: HTMLElement,
    private readonly scenery: Scenery,
  ) {
    this.fit();
  }

  get moving(): boolean {
    return this.motion?.playState === "running";
  }

  get touring(): boolean {
    return this.moving && this.motion?.id === "tour";
  }

  /** Where a point of the map is on the screen at this moment. */
  onScreen([x, y]: Point): Point {
    const middle = this.present();
    return [innerWidth / 2 + (x - middle[0]) * this.zoom, innerHeight / 2 + (y - middle[1]) * this.zoom];
  }

  /** Takes the screen's present size. */
  fit(): void {
    this.zoom = zoomFor(this.scenery);
    this.element.style.setProperty("--zoom", `${this.zoom}`);
  }

  /** Shows as many of `others` as it can without losing the hero. */
  frame(hero: Point, others: Line, ms: number, easing?: string): void {
    // Landmarks and figures stand above their nodes, so the aim is a little high.
    const [x, y] = middleOf(boundsOf([hero, ...others]));
    this.moveTo(this.nearest([x, y - (this.scenery.overview ? 50 : 70)], hero, 40), ms, easing);
  }

  /** Looks where another camera was looking. */
  takeOver(other: Camera): void {
    this.moveTo(other.aim, 0);
  }

  /** Moves no further than it must to bring a node into the clear. */
  reveal(spot: Point, ms = 200): void {
    this.moveTo(this.nearest(this.aim, spot, 40), ms);
  }

  /** Follows a finger or a wheel, by pixels. */
  pan(dx: number, dy: number, ms = 0): void {
    const [x, y] = this.present();
    this.moveTo([x - dx / this.zoom, y - dy / this.zoom], ms);
  }

  /** Drifts over some sights, and ends where it is aimed now. */
  tour(sights: Line): void {
    const stops = [...sights.map((sight) => this.bounded(sight)), this.aim];
    const legs = stops.map((stop, i) => distance(stop, nth(stops, i - 1)));
    const length = legs.reduce((sum, leg) => sum + leg);
    if (length < 120 || reducedMotion()) return;
    let travelled = 0;
    const keyframes = stops.map((stop, i) => {
      travelled += nth(legs, i);
      return {
        transform: this.transform(stop),
        offset: Math.min(1, travelled / length),
        easing: "ease-in-out",
      };
    });
    this.motion?.cancel();
    const duration = clamp(length / TOUR_SPEED, 1800, 5000);
    this.motion = this.element.animate(keyframes, { id: "tour", duration, delay: 700, fill: "backwards" });
    this.onMove?.();
  }

  endTour(): void {
    if (this.touring) this.moveTo(this.aim, 260);
  }

  /** How far a thing `width` wide, centred on a spot, must shift sideways to stay on the screen. */
  overhang([x]: Point, width: number): number {
    const room = Math.max(0, (innerWidth / 2 - 8) / this.zoom - width / 2);
    return clamp(x, this.aim[0] - room, this.aim[0] + room) - x;
  }

  private moveTo(aim: Point, ms: number, easing = "cubic-bezier(0.2, 0.6, 0.3, 1)"): void {
    const from = this.transform(this.present());
    this.motion?.cancel();
    this.aim = this.bounded(aim);
    const to = this.transform(this.aim);
    this.element.style.transform = to;
    this.onMove?.();
    if (!ms || from === to || reducedMotion()) return;
    this.motion = this.element.animate({ transform: [from, to] }, { duration: ms, easing });
  }

  private present(): Point {
    if (!this.moving) return this.aim;
    const { e, f } = new DOMMatrix(getComputedStyle(this.element).transform);
    return [(innerWidth / 2 - e) / this.zoom, (innerHeight / 2 - f) / this.zoom];
  }

  /** The aim closest to `wish` from which `spot` is clear of the margins. */
  private nearest(wish: Point, [x, y]: Point, sideroom: number): Point {
    const margins = this.scenery.overview ? OVERVIEW_MARGIN : MARGIN;
    const reach = (screen: number, margin: number) => (screen / 2 - margin) / this.zoom;
    const lowest = y - HEADROOM + reach(innerHeight, margins.top + covered());
    const highest = y + FOOTROOM - reach(innerHeight, margins.bottom);
    return [
      clamp(wish[0], x + sideroom - reach(innerWidth, margins.right), x - sideroom + reach(innerWidth, margins.left)),
      highest < lowest ? clamp(wish[1], highest, lowest) : (highest + lowest) / 2,
    ];
  }

  /** Keeps an aim within the map, and centres it along any axis on which the map fits the screen. */
  private bounded([x, y]: Point): Point {
    const bleed = bleedOf(this.scenery);
    const along = (at: number, screen: number, size: number, hidden = 0) => {
      const half = screen / 2 / this.zoom;
      return size <= half * 2 + 1 ? size / 2 : clamp(at, half - bleed - hidden / this.zoom, size + bleed - half);
    };
    return [along(x, innerWidth, this.scenery.size[0]), along(y, innerHeight, this.scenery.size[1], covered())];
  }

  private transform([x, y]: Point): string {
    const pixels = (screen: number, at: number) => Math.round(screen / 2 - at * this.zoom);
    return `translate(${pixels(innerWidth, x)}px, ${pixels(innerHeight, y)}px)`;
  }
}
