/** The orders that the player has given so far this turn, and which pawn they are looking at. */

import type { FlankOption, FlankOrder, FlankPawn, FlankView } from "./messages";

export class Plan {
  /** By pawn. `null` is a pawn that was told to wait, which the server hears as no order. */
  private readonly decided = new Map<number, FlankOption | null>();
  /** One of either side's. */
  selected?: FlankPawn;
  action: FlankOrder["action"] = "move";

  constructor(public view: FlankView) {
    for (const pawn of view.sealed ? this.team : []) {
      const order = view.orders?.find((each) => each.pawn === pawn.id);
      const option = this.optionsOf(pawn).find(({ action, cell }) => action === order?.action && cell === order.cell);
      this.decided.set(pawn.id, option ?? null);
    }
    this.select(this.undecided[0]);
  }

  get team(): FlankPawn[] {
    return this.view.pawns.filter(({ seat }) => seat === this.view.seat);
  }

  get undecided(): FlankPawn[] {
    return this.team.filter((pawn) => this.optionsOf(pawn).length && !this.decided.has(pawn.id));
  }

  /** What a press on each cell would order now. */
  get offered(): FlankOption[] {
    return this.selected ? this.optionsOf(this.selected).filter(({ action }) => action === this.action) : [];
  }

  get orders(): FlankOrder[] {
    return this.team.flatMap(({ id }) => {
      const option = this.decided.get(id);
      return option ? [{ pawn: id, action: option.action, cell: option.cell }] : [];
    });
  }

  get isSent(): boolean {
    return Boolean(this.view.sealed) && JSON.stringify(this.orders) === JSON.stringify(this.view.orders ?? []);
  }

  /** Whether two pawns are bound for one square. */
  get clashes(): boolean {
    const cells = this.orders.filter(({ action }) => action === "move").map(({ cell }) => cell);
    return new Set(cells).size < cells.length;
  }

  optionsOf(pawn: FlankPawn): FlankOption[] {
    return this.view.options[pawn.id] ?? [];
  }

  decisionOf(pawn: FlankPawn): FlankOption | null | undefined {
    return this.decided.get(pawn.id);
  }

  /** The enemies who could strike a cell this turn. */
  threatsTo(cell: number): FlankPawn[] {
    return this.view.pawns.filter(({ id }) => this.view.threats[id]?.includes(cell));
  }

  select(pawn: FlankPawn | undefined): void {
    this.selected = pawn;
    const canShoot = pawn && this.optionsOf(pawn).some(({ action }) => action === "shoot");
    this.action = (pawn && this.decisionOf(pawn)?.action) ?? (canShoot ? "shoot" : "move");
  }

  /** Gives the selected pawn its order, and selects the next that has none. */
  decide(option: FlankOption | null): void {
    if (this.selected) this.decided.set(this.selected.id, option);
    this.select(this.undecided[0]);
  }
}
