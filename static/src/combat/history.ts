/** The strip of the last few rounds' picks, from which an enemy's rule can be worked out. */

import { contentHash, text } from "../core/content";
import { el, fill, icon } from "../core/dom";
import type { ActorView, Attack, FightView, Result } from "../core/messages";
import { Memo } from "../core/screen";
import { loadPuppet } from "../puppets/puppet";

const SLOTS = 6;
const PICKS: Record<string, Attack> = { s: "sword", h: "shield", m: "sorcery" };
const RESULTS: Record<string, Result> = { w: "win", l: "loss", d: "draw" };

interface PastRound {
  hero: Attack;
  foe: Attack;
  result: Result;
  feint: boolean;
  /** The foe left its pick to a coin, so it says nothing of the rule. */
  tossed: boolean;
  /** A new phase began after this round. */
  endsPhase: boolean;
}

/** Reads a view's `history`, oldest first. The server writes it in `game/combat/history.py`. */
export function pastRounds(history = ""): PastRound[] {
  return [...history.matchAll(/(\w)(\w)(\w)(\|?)/g)].map(([, hero = "", foe = "", result = "", mark]) => ({
    hero: PICKS[hero] ?? "sword",
    foe: PICKS[foe.toLowerCase()] ?? "sword",
    result: RESULTS[result.toLowerCase()] ?? "draw",
    feint: foe !== foe.toLowerCase(),
    tossed: result !== result.toLowerCase(),
    endsPhase: Boolean(mark),
  }));
}

function column({ hero, foe, result, feint, tossed, endsPhase }: PastRound, name: string): HTMLElement {
  const words = [
    text("fight.picks", { hero: text(hero), foe: text(foe), name }),
    text(`history.${result}`),
    feint && text("history.feint"),
    tossed && text("history.toss"),
    endsPhase && text("history.phase"),
  ];
  const picks = [
    el("span", `${foe} ${result === "loss" ? "won" : ""}`, icon(foe)),
    el("span", `${hero} ${result === "win" ? "won" : ""}`, icon(hero)),
    feint && el("b", "feint", text("fight.feint")),
    tossed && el("b", "toss", text("fight.toss")),
    endsPhase && el("i", "", icon("flag")),
  ];
  for (const part of picks) if (part) part.ariaHidden = "true";
  return el("li", result, ...picks, el("small", "unseen", words.filter(Boolean).join(" ")));
}

async function face({ look, phase = 1 }: ActorView, side: string): Promise<HTMLElement> {
  const puppet = await loadPuppet(look);
  puppet.setPhase(phase);
  return el("div", side, el("div", "face", puppet.asPortrait()));
}

export class HistoryStrip {
  private readonly faces = Object.assign(el("div", "sides"), { ariaHidden: "true" });
  private readonly rounds = el("ol");
  private readonly drawnFaces = new Memo();
  private readonly drawnRounds = new Memo();

  constructor(private readonly root: HTMLElement) {
    fill(root, this.faces, this.rounds);
  }

  async show({ evidence, history, round, foe }: FightView, ours?: ActorView, theirs?: ActorView): Promise<void> {
    this.root.hidden = !evidence;
    if (!evidence || !ours || !theirs) return;
    if (this.drawnFaces.changed(ours.look, theirs.look, theirs.phase, contentHash())) {
      fill(this.faces, ...(await Promise.all([face(theirs, "foe"), face(ours, "hero")])));
    }
    if (!this.drawnRounds.changed(history, round, foe.name, contentHash())) return;
    const played = pastRounds(history).map((past) => column(past, foe.name));
    played.at(-1)?.classList.add("latest");
    const toCome = Array.from({ length: SLOTS - played.length }, () =>
      Object.assign(el("li", "unplayed", el("span"), el("span")), { ariaHidden: "true" }),
    );
    this.rounds.ariaLabel = text("history");
    fill(this.rounds, ...played, ...toCome);
  }
}
