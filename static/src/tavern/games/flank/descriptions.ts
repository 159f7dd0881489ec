/** Says in words what the board shows, for screen readers. */

import type { FlankPawn } from "./messages";
import { actionName, cellName, type FlankHost, pawnName, shownFacing } from "./parts";
import type { Plan } from "./plan";

export function describeOrder(host: FlankHost, plan: Plan, pawn: FlankPawn): string | undefined {
  const decision = plan.decisionOf(pawn);
  if (pawn.reloading) return host.word("say-reloading");
  if (decision === undefined) return;
  if (decision === null) return host.word("say-waiting");
  const cell = cellName(host, plan.view.size, decision.cell);
  return host.word("say-order", { action: actionName(host, pawn.kind, decision.action), cell });
}

export function describeCell(host: FlankHost, plan: Plan, cell: number): string {
  const { view, selected } = plan;
  const pawn = view.pawns.find((each) => each.cell === cell);
  const option = plan.offered.find((each) => each.cell === cell);
  const threats = plan.threatsTo(cell).map(({ kind }) => host.word(kind));
  const parts = [
    cellName(host, view.size, cell),
    pawn && host.word("say-pawn", { pawn: pawnName(host, pawn), health: pawn.health }),
    pawn?.kind === "knight" && host.word("say-facing", { way: host.word(`way-${shownFacing(host, pawn.facing)}`) }),
    pawn && describeOrder(host, plan, pawn),
    option && selected && host.word("say-option", { action: actionName(host, selected.kind, option.action) }),
    view.wet.includes(cell) && host.word("say-wet"),
    view.wet_next.includes(cell) && host.word("say-wet-next"),
    threats.length > 0 && host.word("say-threats", { pawns: threats.join(", ") }),
  ];
  return parts.filter(Boolean).join(", ");
}
