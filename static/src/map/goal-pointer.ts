import { text } from "../core/content";
import { button, el, fill, icon } from "../core/dom";
import { svg } from "../core/svg";
import type { Camera } from "./camera";
import { type Bounds, distance, type Point } from "./geometry";

/** What lies over the map, and would hide the pointer or its node. */
const HUD = "#purse, #goal > *, #corner, #map :is(#map-buttons, .duel-buttons) > *, #ribbon";
/** Pixels from the pointer's middle to the edge of the screen, or of the HUD. */
const CLEARANCE = 42;
/** Pixels that a node must be from the edge to be in plain sight. */
const IN_SIGHT = 14;
const RADIUS = 24;
/** Radians off the straight line to the node, in the order that they are tried. */
const TURNS = [0, 0.2, -0.2, 0.4, -0.4, 0.7, -0.7, 1, -1, 1.4, -1.4];
const DROP = "M38 0Q26 9 14 17A22 22 0 1 1 14-17Q26-9 38 0Z";

/** A button at the screen's edge that points to a node out of sight. Pressing it looks there. */
export class GoalPointer {
  readonly element = button("goal-pointer", () => this.target?.camera.reveal(this.target.spot, 500));
  private target?: { camera: Camera; spot: Point };
  private frame = 0;

  constructor() {
    this.element.hidden = true;
  }

  /** Follows a spot on a map as its camera moves, or without one hides. */
  aim(camera: Camera, spot?: Point): void {
    this.target = spot && { camera, spot };
    this.element.ariaLabel = text("map.show-goal");
    const tip = svg("svg", { class: "goal-pointer-tip", viewBox: "-24 -24 48 48" }, svg("path", { d: DROP }));
    fill(this.element, tip, el("span", "goal-pointer-disc", icon("flag")));
    camera.onMove = () => this.follow();
    this.follow();
  }

  private follow(): void {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => {
      this.place();
      if (this.target?.camera.moving) this.follow();
    });
  }

  private place(): void {
    const { element, target } = this;
    if (!target || target.camera.touring) {
      element.hidden = true;
      return;
    }
    const middle: Point = [innerWidth / 2, innerHeight / 2];
    const node = target.camera.onScreen(target.spot);
    const hud = boxesOf(HUD);
    const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
    element.hidden = contains(screen, node, -IN_SIGHT) && !hud.some((box) => contains(box, node, 0));
    if (element.hidden) return;

    const nodes = boxesOf(".map-node");
    const isClear = (point: Point) =>
      contains(screen, point, -CLEARANCE) &&
      !hud.some((box) => contains(box, point, CLEARANCE)) &&
      !nodes.some((box) => contains(box, point, RADIUS));
    const [x, y] = clearSpot(middle, node, isClear);
    element.style.translate = `${x}px ${y}px`;
    element.style.setProperty("--bearing", `${Math.atan2(node[1] - y, node[0] - x)}rad`);
  }
}

/** The clear spot furthest towards a node from the middle. If that line has none, it tries those to either side. */
function clearSpot(middle: Point, node: Point, isClear: (point: Point) => boolean): Point {
  const bearing = Math.atan2(node[1] - middle[1], node[0] - middle[0]);
  const furthest = Math.min(distance(middle, node) - CLEARANCE, distance(middle, [0, 0]));
  for (const turn of TURNS) {
    for (let reach = furthest; reach > CLEARANCE; reach -= 2) {
      const spot: Point = [middle[0] + Math.cos(bearing + turn) * reach, middle[1] + Math.sin(bearing + turn) * reach];
      if (isClear(spot)) return spot;
    }
  }
  return middle;
}

const boxesOf = (selector: string) =>
  [...document.querySelectorAll(selector)].map((part) => part.getBoundingClientRect()).filter((box) => box.width);

const contains = (box: Bounds, [x, y]: Point, margin: number) =>
  x > box.left - margin && x < box.right + margin && y > box.top - margin && y < box.bottom + margin;
