/** What the player has picked so far of a go: a figure, then a square, a target or both. */

import type { PuffAim, PuffFigure, PuffOption, PuffView } from "./messages";

const bestChance = (option: PuffOption, target: number) =>
  Math.max(-1, ...(option.aims ?? []).filter((aim) => aim.target === target).map((aim) => aim.percent));

export class Plan {
  figure?: PuffFigure;
  /** Where the figure would go, if the player has said or a target needs it. */
  option?: PuffOption;
  target?: PuffFigure;
  /** A figure that is only being looked at. */
  inspected?: PuffFigure;
  private squareWasPicked = false;

  constructor(readonly view: PuffView) {
    if (this.movers.length === 1) this.figure = this.movers[0];
  }

  get movers(): PuffFigure[] {
    return this.view.figures.filter(({ id }) => this.view.options.some(({ figure }) => figure === id));
  }

  get options(): PuffOption[] {
    return this.view.options.filter(({ figure }) => figure === this.figure?.id);
  }

  get staying(): PuffOption | undefined {
    return this.options.find(({ to }) => to === this.figure?.square);
  }

  get aims(): PuffAim[] {
    return this.option?.aims?.filter(({ target }) => target === this.target?.id) ?? [];
  }

  /** The best chance against an enemy: from the square that was picked, or else from any. */
  chanceAgainst({ id }: PuffFigure): number | undefined {
    const from = this.squareWasPicked && this.option ? [this.option] : this.options;
    const chance = Math.max(-1, ...from.map((option) => bestChance(option, id)));
    return chance < 0 ? undefined : chance;
  }

  /** The nearest square from which an attack could be made on the target. */
  squareFor(attack: string): number | undefined {
    const allows = ({ aims }: PuffOption) =>
      aims?.some((aim) => aim.attack === attack && aim.target === this.target?.id);
    return this.options.find(allows)?.to;
  }

  /** Plans to go to a square, which may be the figure's own, and keeps the target if it can be attacked from there. */
  pickSquare(square: number): void {
    this.option = this.options.find(({ to }) => to === square);
    this.squareWasPicked = true;
    if (!this.aims.length) this.target = undefined;
  }

  press(square: number): void {
    const pressed = this.view.figures.find((figure) => figure.square === square);
    const wasInspected = this.inspected;
    this.inspected = undefined;
    if (pressed && this.movers.includes(pressed)) this.pickFigure(pressed);
    else if (this.options.some(({ to }) => to === square)) this.pickSquare(square);
    else if (!pressed || pressed === this.target) this.back();
    else if (!this.pickTarget(pressed) && pressed !== wasInspected) this.inspected = pressed;
  }

  back(): void {
    if (this.inspected) this.inspected = undefined;
    else this.pickFigure(this.option || this.movers.length === 1 ? this.figure : undefined);
  }

  private pickFigure(figure?: PuffFigure): void {
    this.figure = figure;
    this.option = this.target = undefined;
    this.squareWasPicked = false;
  }

  /** Keeps the square that was picked if it reaches. Otherwise it takes the best chance, for the least stamina. */
  private pickTarget(target: PuffFigure): boolean {
    const chance = (option: PuffOption) => bestChance(option, target.id);
    if (!(this.squareWasPicked && this.option && chance(this.option) >= 0)) {
      // The view lists nearer squares first.
      const [best] = this.options.toSorted((a, b) => chance(b) - chance(a));
      if (!best || chance(best) < 0) return false;
      this.option = best;
      this.squareWasPicked = false;
    }
    this.target = target;
    return true;
  }
}
