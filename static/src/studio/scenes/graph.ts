/** Lays a scene's boxes out from top to bottom, and draws the ways between them. */
import { Graph, layout } from "@dagrejs/dagre";
import { el, fill, icon } from "../../core/dom";
import { svg } from "../../core/svg";
import type { Beat, Box, SceneGraph } from "../messages";
import { address } from "../tab";

type GraphPoint = { x: number; y: number };

const WAYS_OUT: Record<string, string> = { end: "The scene is done", leave: "Left undone" };
const STEP_LINKS = { fight: ["sword", "enemy"], call: ["book", "scene"], shop: ["coin", "shop"] } as const;

export async function drawBranches({ boxes, branches }: SceneGraph): Promise<HTMLElement> {
  const cards = boxes.map(boxCard);
  const labels = branches.map(({ text }) => el("div", "way", text));
  const picture = el("div", "branches measuring", ...cards, ...labels);
  // Dagre needs sizes, which only the page can give.
  document.body.append(picture);
  await document.fonts.ready;
  const sized = (part?: HTMLElement) => ({ width: part?.offsetWidth ?? 0, height: part?.offsetHeight ?? 0, part });
  const graph = new Graph({ multigraph: true }).setGraph({ ranksep: 44, nodesep: 22, marginx: 8, marginy: 8 });
  for (const [index, { id }] of boxes.entries()) graph.setNode(id, sized(cards[index]));
  for (const [index, { start, end }] of branches.entries()) {
    graph.setEdge(start, end, { ...sized(labels[index]), labelpos: "c" }, String(index));
  }
  picture.remove();
  picture.classList.remove("measuring");
  layout(graph);

  const edges = graph.edges().map((edge) => graph.edge(edge));
  for (const { part, x = 0, y = 0 } of [...graph.nodes().map((id) => graph.node(id)), ...edges]) {
    Object.assign(part.style, { left: `${x}px`, top: `${y}px` });
  }
  const { width, height } = graph.graph();
  const head = svg(
    "marker",
    { id: "arrowhead", viewBox: "0 0 10 10", refX: 9, refY: 5, markerWidth: 5, markerHeight: 5, orient: "auto" },
    svg("path", { d: "M0 0Q5 2 10 5Q5 8 0 10Q2 5 0 0Z" }),
  );
  const roads = edges.map(({ points }) => svg("path", { class: "road", d: curve(points) }));
  fill(picture, svg("svg", { width, height, "aria-hidden": "true" }, head, ...roads), ...cards, ...labels);
  return picture;
}

/** Rounds each corner off, between the middles of its two sides. */
function curve(points: GraphPoint[]): string {
  const pieces = points.map(({ x, y }, index) => {
    const next = points[index + 1];
    if (index && next) return `Q${x} ${y} ${(x + next.x) / 2} ${(y + next.y) / 2}`;
    return next ? `M${x} ${y}L${(x + next.x) / 2} ${(y + next.y) / 2}` : `L${x} ${y}`;
  });
  return pieces.join("");
}

function boxCard({ id, label, beats = [] }: Box, index: number): HTMLElement {
  const title = WAYS_OUT[id] ?? (index ? label : `Start${label && `: ${label}`}`);
  const kind = id in WAYS_OUT ? id : index ? "" : "start";
  return el("div", `passage ${kind}`, title && el("h3", "", title), ...beats.map(beatLine));
}

function beatLine({ kind, subject, text, when }: Beat): HTMLElement {
  const condition = when && el("i", "", `${when}: `);
  if (kind === "say") return el("p", "", condition, el("b", "", subject), ` ${text}`);
  if (kind === "do") return el("p", "deed", icon("flag"), condition, text);
  const [art, kindOfId] = STEP_LINKS[kind];
  const href = kind === "call" ? address("scenes", subject) : address("uses", kindOfId, subject);
  return el("p", "deed", icon(art), condition, `${kind} `, Object.assign(el("a", "", subject), { href }));
}
