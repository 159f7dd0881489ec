/** The run's hearts, purse, depth and relics: a plate on the map and in events, and a strip in fights. */

import { contentHash, text } from "../core/content";
import { el, fill, find, icon } from "../core/dom";
import type { RunView, View } from "../core/messages";
import { animate, reducedMotion } from "../core/motion";
import { Memo } from "../core/screen";
import { loadPuppet } from "../puppets/puppet";
import { depthWords, heartsBar, labelled, powers, purse, relicIcon } from "./run-parts";

const ROW_PLACES = 6;
const LIT = { duration: 1500, easing: "ease-out" };

export class RunHud {
  /** Joins the hero's plate in a fight. */
  readonly strip = el("div", "run-strip");
  private readonly plate = Object.assign(el("div", "plate"), { id: "run-plate", hidden: true });
  private readonly drawn = new Memo();
  private run?: RunView | null;

  constructor(private readonly explain: (relic?: string) => void) {
    find("#corner").before(this.plate);
  }

  async show({ run, hero }: View): Promise<void> {
    const before = this.run;
    this.run = run;
    this.plate.hidden = !run;
    if (!this.drawn.changed(run, hero.look, contentHash()) || !run) return;
    const medal = el("div", "medal", el("div", "face", (await loadPuppet(hero.look)).asPortrait()), depthBadge(run));
    const figures = el("div", "run-figures", purse(run, before), powers(run.power, before?.power));
    const relics = relicRow(run, before);
    fill(this.plate, medal, heartsBar(run, before), figures, relics, this.opener(relics));
    const carried = relicRow(run, before);
    fill(this.strip, depthBadge(run), carried, this.opener(carried));
  }

  /** Lifts the relics that have these names out of the strip for a moment. */
  light(names: string[]): void {
    for (const { id, name } of this.run?.relics ?? []) {
      const relic = names.includes(name) && this.strip.querySelector(`[data-relic="${CSS.escape(id)}"]`);
      if (!relic) continue;
      const lifted = reducedMotion() ? "none" : "scale(1.6)";
      const lit = {
        transform: lifted,
        zIndex: 2,
        boxShadow: "0 0 0.5rem 0.3rem var(--glow)",
        background: "var(--gold-tint)",
      };
      animate(
        relic,
        [0.12, 0.8].map((offset) => ({ ...lit, offset })),
        LIT,
      );
    }
  }

  /** A button over the whole plate, which opens the bag at the relic pressed. Relics are too small to be buttons. */
  private opener(relics: HTMLElement): HTMLElement {
    const onclick = ({ clientX: x, clientY: y }: MouseEvent) => {
      const pressed = [...relics.querySelectorAll<HTMLElement>(".relic")].findLast((relic) => {
        const { left, right, top, bottom } = relic.getBoundingClientRect();
        return x >= left && x <= right && y >= top && y <= bottom;
      });
      this.explain(pressed?.dataset.relic);
    };
    return Object.assign(el("button", "run-opener"), { type: "button", ariaLabel: text("run.open"), onclick });
  }
}

function depthBadge(run: RunView): HTMLElement {
  const figure = run.depth > run.depths ? String(run.depth) : `${run.depth}/${run.depths}`;
  return labelled(depthWords(run), el("b", "level depth", icon("boot"), figure));
}

/** The newest relics. Any that do not fit lie in a pile under their number, from which they can still be lit. */
function relicRow({ relics }: RunView, before?: RunView | null): HTMLElement {
  const icons = relics.map((relic) => {
    const element = relicIcon(relic);
    const had = before?.relics.some(({ id, count }) => id === relic.id && count === relic.count);
    element.classList.toggle("new", had === false);
    return element;
  });
  const piled = icons.length > ROW_PLACES ? icons.splice(0, icons.length - ROW_PLACES + 1) : [];
  const pile = piled.length > 0 && el("span", "", ...piled, el("span", "relic more", `+${piled.length}`));
  return el("div", "relic-row", pile, ...icons.map((element) => el("span", "", element)));
}
