import { el, fill } from "../../../core/dom";
import { hint, segments } from "../../controls";
import type { Pen } from "./shapes";

const ABOUT: Record<Pen, [name: string, advice: string]> = {
  coast: ["Coast", "Draw round an island. On an inland map, it takes the place of the land that fills the map."],
  plateau: ["Plateau", "Draw round higher ground, on a land that is already there."],
  river: ["River", "Draw from the source to the mouth."],
  lake: ["Lake", "Draw round the water."],
  beach: ["Beach", "Draw round the sand, at the foot of a coast."],
};

/** The panel that holds what the Terrain tool draws. */
export class PenPicker {
  pen: Pen = "coast";

  panel(): HTMLElement[] {
    const advice = hint(ABOUT[this.pen][1]);
    const pens = (Object.keys(ABOUT) as Pen[]).map((pen) => [pen, ABOUT[pen][0]] as const);
    const take = (pen: Pen) => {
      this.pen = pen;
      fill(advice, ABOUT[pen][1]);
    };
    return [el("header", "", el("h2", "", "Draw")), segments(pens, this.pen, take), advice];
  }
}
