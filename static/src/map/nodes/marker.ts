import { contentHash, text } from "../../core/content";
import { button, el, fill, icon } from "../../core/dom";
import type { Look, NodeView } from "../../core/messages";
import { reducedMotion } from "../../core/motion";
import { Memo } from "../../core/screen";
import { loadPuppet } from "../../puppets/puppet";
import type { Point } from "../geometry";
import type { Figures } from "../scenery/prop-data";
import { drawFigure } from "../scenery/prop-sheets";
import { pin } from "./pin";

/** A node: a button, on which its pad, badge and creature are drawn from the markers sheet. */
export class Marker {
  readonly element: HTMLElement;
  readonly button: HTMLButtonElement;
  private readonly art = el("span", "map-art");
  private readonly creature = el("span", "map-creature");
  private readonly flag = el("span", "map-goal-flag");
  private readonly drawn = new Memo();
  private shownLook = "";

  constructor(
    id: string,
    spot: Point,
    private readonly figures: Figures,
    onPress: () => void,
  ) {
    this.button = button("map-node", onPress, this.art);
    this.button.dataset.node = id;
    this.element = pin("map-marker", spot, this.button);
    this.element.style.zIndex = `${Math.round(spot[1])}`;
  }

  show(node: NodeView, label: string, here: boolean, open: boolean): void {
    this.button.dataset.kind = node.kind;
    if (node.role) {
      this.button.dataset.role = node.role;
      this.button.title = text(`role.${node.role}.about`);
    }
    this.button.classList.toggle("closed", Boolean(node.closed));
    this.button.setAttribute("aria-label", label);
    this.button.setAttribute("aria-disabled", `${here ? !open : !node.reachable}`);
    if (here) this.button.setAttribute("aria-current", "location");
    else this.button.removeAttribute("aria-current");
    this.button.classList.toggle("open", open);
    this.button.classList.toggle("beckoning", Boolean(node.reachable && !node.visited));
    this.button.classList.toggle("tall", node.kind !== "path");
    this.setOccupied(here);
    this.draw(node);
    this.showCreature(node.creature).catch(reportError);
  }

  /** The badge ducks, and the creature steps aside, while the hero is on the pad. */
  setOccupied(occupied: boolean): void {
    this.button.classList.toggle("occupied", occupied);
  }

  /** Plants the goal's flag beside the pad, or takes it away. */
  setFlagged(flagged: boolean): void {
    if (flagged !== this.flag.hasChildNodes()) fill(this.flag, flagged && icon("flag"));
  }

  acknowledge(): void {
    this.flash("ring");
    if (!reducedMotion()) this.art.animate({ scale: ["1.14 0.8", "0.95 1.08", "1"] }, 240);
  }

  refuse(): void {
    this.flash("cross");
    if (!reducedMotion()) this.art.animate({ translate: ["0", "-6px", "6px", "-4px", "3px", "0"] }, 280);
  }

  private flash(figure: string): void {
    const mark = el("span", `map-flash ${figure}`, drawFigure(this.figures[figure]));
    this.element.append(mark);
    const frames = { opacity: [1, 1, 0], scale: reducedMotion() ? [1] : [0.8, 1.2, 1.3] };
    mark.animate(frames, { duration: 480, easing: "ease-out" }).onfinish = () => mark.remove();
  }

  private draw(node: NodeView): void {
    const { kind } = node;
    const layers = {
      glow: ["glow"],
      pad: [kind === "path" && node.visited ? "pad-trodden" : `pad-${kind}`],
      badge: kind === "path" || node.creature ? [] : this.badge(node),
      sparkle: node.sparkles ? ["sparkle"] : [],
    };
    const tag = node.role && !node.visited && text(`role.${node.role}`);
    if (!this.drawn.changed(layers, tag)) return;
    const spans = Object.entries(layers).map(([layer, names]) => {
      const figures = names.filter(Boolean).map((name) => drawFigure(this.figures[name], 1.1));
      return figures.length > 0 && el("span", `map-${layer}`, ...figures);
    });
    const prize = (node.role === "elite" || node.role === "guardian") && icon("relic");
    fill(this.art, this.flag, ...spans, this.creature, tag && el("span", "map-tag", tag, prize));
  }

  /** The names of a node's badge, and of the small mark on it. */
  private badge({ kind, done, locked, service, news, role }: NodeView): string[] {
    const special =
      kind === "event" ? (role ?? service ?? (!news && "talk")) : kind === "encounter" && done && "beaten";
    // A game's own markers may have only the badge for each kind.
    const badge = special && this.figures[`badge-${special}`] ? `badge-${special}` : `badge-${kind}`;
    if (locked) return [badge, "lock"];
    if (news) return [badge, badge === "badge-event" ? "" : "news"];
    const finishes = kind === "secret" || kind === "location" || (kind === "event" && badge !== `badge-${service}`);
    return [badge, done && finishes ? "tick" : ""];
  }

  private async showCreature(look: Look | null | undefined): Promise<void> {
    const worn = JSON.stringify(look ? [look, contentHash()] : null);
    if (worn === this.shownLook) return;
    this.shownLook = worn;
    const puppet = look && (await loadPuppet(look));
    if (worn !== this.shownLook) return;
    this.creature.style.setProperty("--size", `${look?.size ?? 1}`);
    fill(this.creature, puppet?.element);
  }
}
