/** Plays a finished game again on its own table, with buttons to pause and to step. */
import { text } from "../../core/content";
import { fill, icon } from "../../core/dom";
import { wait } from "../../core/motion";
import type { TableReplay } from "../messages";
import { toolButton } from "../tool-button";
import type { GameBoard } from "./game-board";
import type { TableSeat } from "./seat";

const BETWEEN_STEPS_MS = 500;

export class Replay {
  readonly buttons: HTMLElement[];
  private readonly toggle = toolButton("replay.pause", icon("pause"), () =>
    this.playing ? this.pause() : this.play(),
  );
  private at = 0;
  private playing = false;
  /** Aborted whenever the player takes over. */
  private run = new AbortController();

  constructor(
    private readonly record: TableReplay,
    private readonly board: GameBoard,
    private readonly seats: readonly TableSeat[],
    onClose: () => void,
  ) {
    this.buttons = [
      toolButton("replay.back", icon("step"), () => this.goTo(this.at - 1)),
      this.toggle,
      toolButton("replay.forward", icon("step"), () => this.goTo(this.at + 1)),
      toolButton("tavern.result", icon("trophy"), onClose),
    ];
    board.element.inert = true;
    this.goTo(0);
    this.play();
  }

  pause(): void {
    this.run.abort();
    this.board.hurry();
    this.setPlaying(false);
  }

  private get steps(): TableReplay["steps"] {
    return this.record.steps;
  }

  private goTo(step: number): void {
    this.pause();
    this.at = Math.max(0, Math.min(step, this.steps.length - 1));
    this.showSeats();
    this.board.show(this.steps[this.at]?.view);
  }

  private showSeats(): void {
    const lineup = this.record.lineups[this.steps[this.at]?.lineup ?? 0] ?? [];
    for (const [index, view] of lineup.entries()) this.seats[index]?.show(view, false);
  }

  private async play(): Promise<void> {
    if (this.at === this.steps.length - 1) this.goTo(0);
    this.run = new AbortController();
    const { signal } = this.run;
    this.setPlaying(true);
    for (const { events } of this.steps.slice(this.at + 1)) {
      await wait(BETWEEN_STEPS_MS, signal);
      if (signal.aborted) return;
      this.at++;
      this.showSeats();
      await this.board.perform(events, () => signal.aborted);
      this.board.show(this.steps[this.at]?.view);
      if (signal.aborted) return;
    }
    this.setPlaying(false);
  }

  private setPlaying(playing: boolean): void {
    this.playing = playing;
    this.toggle.title = this.toggle.ariaLabel = text(playing ? "replay.pause" : "replay.play");
    fill(this.toggle, icon(playing ? "pause" : "play"));
  }
}
