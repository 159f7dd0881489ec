/** The report of how far through the story players get. */

import { el, fill } from "../../core/dom";
import type { FunnelStep } from "../messages";
import { count, legend, nothingYet, percent, type ReportContext, report, stretch, track } from "./widgets";

export function story(context: ReportContext): void {
  context.watch<FunnelStep[]>(
    () => context.path("/story"),
    (steps) => {
      const most = Math.max(...steps.map(({ reached }) => reached));
      const worst = Math.max(1, ...steps.map(({ got_no_further }) => got_no_further));
      const lead = most
        ? legend({ passed: "Went on", stayed: "Got no further" })
        : nothingYet(
            "boot",
            "Nobody has set out yet. Make a start link in Jump, and each goal fills as it is reached.",
          );
      const funnel = el("ol", "funnel", ...steps.map((step) => bar(step, most || 1, worst)));
      fill(context.root, report(context, "How far they get", "story", lead, funnel));
    },
  );
}

function bar({ goal, reached, began_here, passed, got_no_further }: FunnelStep, most: number, worst: number) {
  const lost = got_no_further > 0 && `${count(got_no_further)} got no further (${percent(got_no_further / reached)})`;
  const remarks = [began_here > 0 && `${count(began_here)} began here`, lost].filter(Boolean).join(", ");
  return el(
    "li",
    got_no_further === worst ? "worst" : "",
    el("span", "", goal),
    track(stretch("stayed", 0, reached / most), stretch("passed", 0, passed / most)),
    el("b", "", count(reached)),
    el("small", "", remarks),
  );
}
