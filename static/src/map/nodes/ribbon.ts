import { textWidth } from "../../core/content";
import { svg } from "../../core/svg";

let ribbons = 0;

/** A name on a curved banner, centred on its parent's corner. */
export function drawRibbon(name: string): SVGSVGElement {
  const w = textWidth(name) * 4.6 + 16;
  const id = `map-ribbon-${ribbons++}`;
  const path = (className: string, d: string) => svg("path", { class: className, d });
  const tail = (side: number) =>
    svg(
      "g",
      { transform: `scale(${side} 1)` },
      path("tail", `M${w - 10} -7Q${w + 6} -8 ${w + 20} -3L${w + 12} 7 ${w + 17} 20Q${w + 2} 16 ${w - 12} 17Z`),
      path("fold", `M${w} 12 ${w - 12} 17V9Z`),
    );
  // The words may run a little past the banner's ends, rather than be cut off.
  const baseline = svg("path", { id, d: `M${-w * 1.3} 8Q0 -11 ${w * 1.3} 8`, fill: "none" });
  return svg(
    "svg",
    { class: "map-ribbon", "aria-hidden": "true" },
    path("shadow", `M${-w} 14Q0 2 ${w} 14V20Q0 8 ${-w} 20Z`),
    tail(1),
    tail(-1),
    path("cloth", `M${-w - 2} -15Q0 -27 ${w + 2} -15L${w} 12Q0 1 ${-w} 12Z`),
    path("hem", `M${3 - w} 8.5Q0 -2.5 ${w - 3} 8.5`),
    baseline,
    svg("text", {}, svg("textPath", { href: `#${id}`, startOffset: "50%" }, name)),
  );
}
