/** Plays a recorded fight on the ordinary combat screen. */
import { Combat } from "../combat/combat";
import { verdict } from "../combat/round-result";
import { text } from "../core/content";
import { el, fill, find } from "../core/dom";
import type { Frame, RecordedStep } from "../core/messages";
import { wait } from "../core/motion";
import { notices } from "../hud/notices";
import { playTune } from "../sound";
import { AttackButtons } from "../stage/attack-buttons";
import { Stage } from "../stage/stage";

/** Between rounds there is time to read the picks, and any quip. */
const REST_MS = { least: 800, perLetter: 35 };

const sendNothing = () => false;

export class ReplayPlayer {
  /** The index of the step that is being performed, or was last. */
  at = 0;
  playing = false;
  private readonly stage = new Stage(find("#stage"));
  private readonly combat = new Combat(this.stage, new AttackButtons(el("div"), sendNothing), sendNothing);
  private cut = new AbortController();
  private work = Promise.resolve();

  constructor(
    private readonly steps: RecordedStep[],
    private readonly onChange: (performing: boolean) => void,
  ) {}

  get atEnd(): boolean {
    return this.at === this.steps.length - 1;
  }

  restart(): void {
    this.run(true, async (signal) => {
      await this.open(signal);
      await this.rest(signal);
      await this.playToEnd(signal);
    });
  }

  /** Plays or pauses. Pausing finishes the present round at once. */
  toggle(): void {
    if (this.playing) this.run(false, async () => {});
    else if (this.atEnd) this.restart();
    else this.run(true, (signal) => this.playToEnd(signal));
  }

  forward(): void {
    this.run(false, (signal) => this.perform(this.at + 1, signal));
  }

  back(): void {
    this.run(false, async () => {
      const step = this.steps[this.at - 1];
      if (!step) return;
      this.at--;
      await this.cutTo(step.frame);
      const round = step.events.find((event) => event.type === "round");
      if (round) fill(find("#verdict"), ...verdict(round, step.frame.fight));
      await this.combat.show(step.frame);
    });
  }

  /** Runs a job after cutting short the last one and waiting for it, so that two never share the stage. */
  private run(playing: boolean, job: (signal: AbortSignal) => Promise<void>): void {
    this.cut.abort();
    this.cut = new AbortController();
    const { signal } = this.cut;
    this.playing = playing;
    this.onChange(true);
    this.work = this.work
      .then(() => job(signal))
      .catch((error) => {
        // Most likely some art could not be fetched.
        console.warn(error);
        notices.toast(text("replay.trouble"));
      })
      .then(() => {
        if (signal.aborted) return;
        this.playing = false;
        this.onChange(false);
      });
  }

  private async open(signal: AbortSignal): Promise<void> {
    const [first] = this.steps;
    // A mimic's bite comes after its entrance, so the hearts start from the latter.
    if (first) await this.cutTo(first.events.find((event) => event.type === "fight") ?? first.frame);
    await this.perform(0, signal);
  }

  private async playToEnd(signal: AbortSignal): Promise<void> {
    while (!signal.aborted && !this.atEnd) {
      await this.perform(this.at + 1, signal);
      if (!this.atEnd) await this.rest(signal);
    }
  }

  private rest(signal: AbortSignal): Promise<void> {
    return wait(REST_MS.least + REST_MS.perLetter * (find("#quips").textContent?.length ?? 0), signal);
  }

  private async perform(index: number, signal: AbortSignal): Promise<void> {
    const step = this.steps[index];
    if (!step) return;
    this.at = index;
    this.onChange(true);
    for (const event of step.events) await this.combat.perform(event, signal);
    await this.stage.show(step.frame.stage);
    await this.combat.show(step.frame);
  }

  private async cutTo({ stage, fight }: Frame): Promise<void> {
    this.stage.resetPoses();
    await Promise.all([this.combat.prepare(stage, fight), this.stage.show(stage)]);
    playTune(stage.tune, "fight");
    document.body.dataset.screen = "combat";
  }
}
