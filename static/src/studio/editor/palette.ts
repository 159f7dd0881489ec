import { button, el, fill } from "../../core/dom";
import { drawFigure, loadFigures } from "../../map/scenery/prop-sheets";
import { field, hint, picker } from "../controls";

/** A prop, and the sheets that a map must list to use it. */
export interface PropChoice {
  prop: string;
  sheets: string[];
}

/** The panel that shows each sheet's props, and holds the chosen one. */
export class Palette {
  choice?: PropChoice;
  private sheet?: string;

  panel(sheets: Record<string, string[]>, ownSheets: string[] = []): HTMLElement[] {
    const heading = el("header", "", el("h2", "", "Props"));
    const grid = el("div", "editor-palette");
    const turnTo = async (sheet: string) => {
      this.sheet = sheet;
      const needed = sheets[sheet] ?? [];
      const [own, figures] = await Promise.all([loadFigures([sheet]), loadFigures(needed)]);
      if (sheet !== this.sheet) return;
      const props = Object.keys(own).sort();
      const take = (prop: string) => {
        this.choice = { prop, sheets: needed };
        for (const [index, tile] of tiles.entries()) tile.ariaPressed = String(props[index] === prop);
      };
      const tiles = props.map((prop) => {
        const drawing = drawFigure(figures[prop]);
        drawing.removeAttribute("style");
        return button("plain", () => take(prop), drawing, el("span", "", prop));
      });
      fill(grid, ...tiles);
      const inHand = props.find((prop) => prop === this.choice?.prop) ?? props[0];
      if (inHand) take(inHand);
    };
    const names = Object.keys(sheets);
    const first = [this.sheet, ...ownSheets, ...names].find((sheet) => sheet && sheet in sheets);
    if (!first) return [heading, hint("There are no props yet. Put a sheet or a picture in art/props.")];
    turnTo(first);
    return [heading, field("Sheet", picker(names, first, turnTo)), grid];
  }
}
