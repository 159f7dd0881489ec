/** The pieces that the plate and dialogs of a run share. */

import { text } from "../core/content";
import { type Child, el, gearIcon, icon } from "../core/dom";
import { styled } from "../core/markup";
import type { ByAttack_int, Look, RelicView, RunView } from "../core/messages";
import { sidePage } from "../core/urls";
import { coinCount } from "../hud/coins";
import { loadPuppet } from "../puppets/puppet";
import { ATTACKS } from "../stage/attack-buttons";

/** Has a screen reader say these words in place of what the element holds. */
export const labelled = (words: string, element: HTMLElement) =>
  Object.assign(element, { role: "img", ariaLabel: words });

export const depthWords = ({ depth, depths }: RunView) =>
  text(depth > depths ? "run.depth.endless" : "run.depth", { depth, depths });

export const tierWords = ({ daily, tier }: RunView) => (daily ? text("gate.daily") : text("run.tier", { tier }));

/** A figure's rise or fall, which floats away. */
function change(now: number, before = now): Child {
  const gain = now - before;
  return gain !== 0 && el("i", `change inked ${gain > 0 ? "up" : "down"}`, gain > 0 ? `+${gain}` : String(gain));
}

export function heartsBar({ hearts, full_hearts: full }: RunView, before?: RunView | null): HTMLElement {
  const track = el("span", "", el("i"), el("b", "inked", `${hearts}/${full}`));
  const changed = change(hearts, before?.hearts) || change(full, before?.full_hearts);
  const bar = el("div", "run-hearts", icon("heart"), track, changed);
  bar.style.setProperty("--share", String(hearts / full));
  return labelled(text("run.hearts", { hearts, full }), bar);
}

export function purse(run: RunView, before?: RunView | null): HTMLElement {
  const count = coinCount(run.purse);
  count.append(change(run.purse, before?.purse) || "");
  return count;
}

export function powers(power: ByAttack_int, before?: ByAttack_int): HTMLElement {
  const figures = ATTACKS.map((attack) =>
    el("span", "", icon(attack, text(attack)), String(power[attack]), change(power[attack], before?.[attack])),
  );
  return el("span", "chip run-powers", ...figures);
}

/** Hearts, purse and powers. Those that differ from `before` show by how much. */
export const vitals = (run: RunView, before?: RunView | null) =>
  el("div", "run-vitals", heartsBar(run, before), purse(run, before), powers(run.power, before?.power));

/** A stone for each depth, with the boss at the last. */
export function depthTrack(run: RunView): HTMLElement {
  const stones = Array.from({ length: run.depths }, (_, index) => {
    const depth = index + 1;
    const state = run.won || depth < run.depth ? "passed" : depth === run.depth ? "reached" : "";
    return el("i", state, depth === run.depths ? icon(run.won ? "trophy" : "guardian") : String(depth));
  });
  const beyond = run.depth > run.depths && el("i", "reached", String(run.depth));
  return labelled(depthWords(run), el("div", "depth-track", ...stones, beyond));
}

export function relicIcon({ id, name, art, count = 1 }: RelicView): HTMLElement {
  const element = el("span", "relic", gearIcon(art), count > 1 && el("b", "", `×${count}`));
  element.dataset.relic = id;
  return labelled(count > 1 ? `${name} ×${count}` : name, Object.assign(element, { title: name }));
}

/** A relic with its rule in words. */
export const relicLine = (relic: RelicView) =>
  el("li", "relic-line", relicIcon(relic), el("p", "", el("b", "", relic.name), " ", styled(relic.about)));

export async function figure(look: Look, alive = true): Promise<HTMLElement> {
  const puppet = await loadPuppet(look);
  puppet.setAlive(alive);
  puppet.turn("right");
  return el("div", "run-figure", puppet.element);
}

export const leaderboardLink = () =>
  Object.assign(el("a", "plain", icon("trophy"), text("board.title")), sidePage("/leaderboard"));
