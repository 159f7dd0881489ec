/** A replay's controls. */

import { language, type TextKey, text } from "../core/content";
import { announce, button, el, fill, find, icon } from "../core/dom";
import { onKey } from "../core/input";
import type { RecordedStep } from "../core/messages";
import { setTempo } from "../core/motion";
import { preferences } from "../core/preferences";
import { setVolumes } from "../sound";
import { ReplayPlayer } from "./player";

/** What the server writes into the page. */
interface ReplayData {
  passages: RecordedStep[];
  rounds: number;
  /** How the fight ended, in a sentence. */
  outcome: string;
}

const SPEEDS = [1, 2, 4, 0.5];

const control = (className: string, label: TextKey, keys: string, onPress: () => void, art?: string) =>
  Object.assign(button(className, onPress, art && icon(art)), {
    ariaLabel: text(label),
    title: `${text(label)} (${keys})`,
  });

export class ReplayControls {
  private readonly player: ReplayPlayer;
  private readonly counter = el("p", "chip");
  private readonly outcome = find("#outcome");
  private readonly again = control("chunky shield", "replay.again", "R", () => this.player.restart(), "again");
  private readonly back = control("chunky shield back", "replay.back", "←", () => this.player.back(), "step");
  private readonly toggle = control("chunky gold toggle", "replay.pause", "K", () => this.player.toggle());
  private readonly forward = control("chunky shield", "replay.forward", "→", () => this.player.forward(), "step");
  private readonly speed = control("chunky sorcery", "replay.speed", "S", () => this.setSpeed(this.speedIndex + 1));
  private readonly sound = control("plain menu", "replay.sound", "M", () => this.setSound(this.muted), "note");
  private speedIndex = 0;
  private muted = false;

  constructor(private readonly replay: ReplayData) {
    this.player = new ReplayPlayer(replay.passages, (performing) => this.draw(performing));
    fill(find("#deck"), this.counter, this.again, this.back, this.toggle, this.forward, this.speed);
    fill(find("#corner"), this.sound);
    fill(this.outcome, icon("flag"), el("span", "", replay.outcome));
    this.setSpeed(0);
    this.setSound(true);
    this.listenForKeys();
    this.playWhileSeen();
  }

  /** Plays only while the tab is visible, so a link opened in the background waits for its viewer. */
  private playWhileSeen(): void {
    const { player } = this;
    if (document.hidden) document.addEventListener("visibilitychange", () => player.restart(), { once: true });
    else player.restart();
    document.addEventListener("visibilitychange", () => document.hidden && player.playing && player.toggle());
  }

  private listenForKeys(): void {
    const { again, back, toggle, forward, speed, sound } = this;
    const controls = { " ": toggle, k: toggle, arrowleft: back, arrowright: forward, r: again, s: speed, m: sound };
    onKey((key, { target }) => {
      // Space belongs to a button that was tabbed to.
      if (key === " " && target instanceof HTMLButtonElement) return;
      controls[key as keyof typeof controls]?.click();
    });
    addEventListener("click", ({ detail, target }) => detail && (target as Element).closest("button")?.blur());
  }

  private draw(performing: boolean): void {
    const { at, atEnd, playing } = this.player;
    const { passages: steps, rounds, outcome } = this.replay;
    const tricks = steps.slice(0, at + 1).filter(({ events }) => events[0]?.type === "trick").length;
    const round = Math.min((steps[0]?.frame.fight.round ?? 1) - 1 + at - tricks, rounds);
    this.counter.textContent = round ? text("replay.round", { round, rounds }) : text("replay");
    this.counter.style.setProperty("--share", String(at / Math.max(steps.length - 1, 1)));
    // A disabled button would drop the focus.
    this.back.ariaDisabled = String(at === 0);
    this.forward.ariaDisabled = String(atEnd);
    this.toggle.ariaLabel = text(playing ? "replay.pause" : "replay.play");
    this.toggle.title = this.toggle.ariaLabel;
    const art = icon(playing ? "pause" : "play");
    if (this.toggle.querySelector("img")?.src !== art.src) fill(this.toggle, art);
    this.outcome.hidden = performing || !atEnd;
    find("#theatre").classList.toggle("over", !this.outcome.hidden);
    if (!this.outcome.hidden) announce(outcome);
  }

  private setSpeed(speedIndex: number): void {
    this.speedIndex = speedIndex % SPEEDS.length;
    const tempo = SPEEDS[this.speedIndex] ?? 1;
    const times = `${tempo.toLocaleString(language())}×`;
    setTempo(tempo);
    document.body.classList.toggle("hurried", tempo > 1);
    fill(this.speed, el("span", "inked", times));
    this.speed.ariaLabel = `${text("replay.speed")} ${times}`;
  }

  private setSound(on: boolean): void {
    this.muted = !on;
    this.sound.ariaPressed = String(on);
    setVolumes(on ? preferences : { music: 0, effects: 0 });
  }
}
