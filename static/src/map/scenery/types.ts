/** What a file in content/scenery holds. See docs/designers/scenery.md. */
import type { Bounds, Line, Point } from "../geometry";

/** Fill, shadow and highlight. */
export type Tint = readonly [string, string, string];

export interface Prop {
  prop: string;
  at: Point;
  scale?: number;
  tint?: string;
  flip?: boolean;
  snug?: boolean;
  over?: boolean;
  motion?: string;
  after?: string;
  /** The server judges it, and lists the prop in the view while it holds. */
  if?: unknown;
}

export interface Scatter {
  seed: number;
  mix: string[];
  gap: number;
  region?: Line;
  scale?: [number, number];
  clump?: number;
  woods?: boolean;
  beyond?: boolean;
}

export interface Field {
  outline: [Point, Point, Point, Point];
  crop: string;
  soil: string;
  gap: number;
}

export interface River {
  line: Line;
  width: number;
  falls?: number;
}

interface Patch {
  at: Point;
  radius: number;
}

const COLOURS = {
  ground: ["#a5cf63", "#97c65e", "#b4d86e"],
  woods: ["#58a05a", "#3a7a52", "#86ba5c"],
  cliff: ["#c48c5c", "#a66f52", "#d9a56c"],
  road: ["#f3dca4", "#cfa869", "#5c8440"],
  water: ["#58b7c9", "#479fc0", "#8ad6d4"],
  paving: ["#e2cdb4", "#b99c8c", "#f6e8cf"],
  hills: ["#9cc6d6", "#80b8c9", "#e6f3ea"],
  bedrock: ["#3d2c45", "#32243c", "#574060"],
} satisfies Record<string, Tint>;

export interface Scenery {
  size: Point;
  /** How much of the map even a small screen shows at once. */
  overview?: Point;
  backdrop?: string;
  sheets: string[];
  horizon?: number;
  cave?: { wall: number; tunnel: number };
  colours: Record<keyof typeof COLOURS, Tint>;
  tints: Record<string, Tint>;
  lands: { outline: Line; cliff?: number; raised?: boolean }[];
  beaches: Line[];
  lakes: Line[];
  rivers: River[];
  fields: Field[];
  squares: Line[];
  trails: Line[];
  boardwalks?: boolean;
  clearings: Patch[];
  lights: (Patch & { colour: string })[];
  skyline: Prop[];
  props: Prop[];
  scatter: Scatter[];
  bends: { from: string; to: string; via: Line }[];
  ribbons: Record<string, { at: Point; name?: string }>;
  tour: Line;
}

/** A map's scenery with the places of all its nodes and roads, hidden ones too. */
export interface Layout<Written = Scenery> {
  scenery: Written;
  spots: Record<string, Point>;
  roads: [string, string][];
}

/** The painting runs this far past a map's size, so that no screen shape finds its edge. */
const BLEED = 70;

/** How far the painting runs past the map's size: not at all with a backdrop. */
export const bleedOf = ({ backdrop }: Scenery) => (backdrop ? 0 : BLEED);

export function extentOf(scenery: Scenery): Bounds {
  const [[width, height], bleed] = [scenery.size, bleedOf(scenery)];
  return { left: -bleed, top: -bleed, right: width + bleed, bottom: height + bleed };
}

/** Whether a prop is an element rather than painted in: it moves, comes and goes, or lies over a road. */
export const isAnimated = (prop: Prop) => Boolean(prop.motion || prop.over || prop.after || prop.if);

/** Where a node's ribbon is: under the node, unless the scenery puts it elsewhere. */
export const ribbonSpot = (scenery: Scenery, node: string, [x, y]: Point): Point =>
  scenery.ribbons[node]?.at ?? [x, y + 50];

type Measured = { width: number; height: number };

/** A map's default size. A backdrop keeps its own, unless that would leave a node off its edge. */
function sizeFor(places: Point[], backdrop?: Measured): Point {
  const [x = 0, y = 0] = [0, 1].map((axis) => Math.max(...places.map((place) => place[axis] ?? 0)));
  if (!backdrop) return [x + 200, y + 200];
  const { width, height } = backdrop;
  const scale = x > width || y > height ? Math.max((x + BLEED) / width, (y + BLEED) / height) : 1;
  return [width * scale, height * scale];
}

export function withDefaults({ scenery, spots, roads }: Layout<Partial<Scenery>>, backdrop?: Measured): Layout {
  // A ribbon may outlive its node.
  const ribbons = Object.entries(scenery.ribbons ?? {}).filter(([node]) => node in spots);
  const filled: Scenery = {
    size: sizeFor(Object.values(spots), backdrop),
    sheets: [],
    tints: {},
    lands: [],
    beaches: [],
    lakes: [],
    rivers: [],
    fields: [],
    squares: [],
    trails: [],
    clearings: [],
    lights: [],
    skyline: [],
    props: [],
    scatter: [],
    bends: [],
    tour: [],
    ...scenery,
    colours: { ...COLOURS, ...scenery.colours },
    ribbons: Object.fromEntries(ribbons),
  };
  return { scenery: filled, spots, roads };
}
