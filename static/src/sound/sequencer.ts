/** Loops one arrangement of one tune against the audio clock. */
import { playNote } from "./instruments";
import { type ArrangementName, type Score, type Tune, writeScore } from "./score";

export const CROSSFADE = 0.6;

export class Sequencer {
  private readonly score: Score;
  private readonly fader: GainNode;
  /** The time at which the first beat fell, or would have. */
  private readonly origin: number;
  /** Notes before this beat have been dealt with. It counts on through every lap. */
  private written: number;

  constructor(output: AudioNode, tune: Tune, arrangement: ArrangementName, time: number, beat: number) {
    this.score = writeScore(tune, arrangement);
    this.origin = time - beat * this.score.secondsPerBeat;
    this.written = beat;
    // A tune that starts from the top needs no fade, which would swallow its first note.
    this.fader = new GainNode(output.context, { gain: beat > 0 ? 0 : 1 });
    this.fader.gain.setTargetAtTime(1, time, CROSSFADE / 4);
    this.fader.connect(output);
  }

  beatAt(time: number): number {
    return (time - this.origin) / this.score.secondsPerBeat;
  }

  /** Schedules the notes between two times. Any that were missed before `from` are dropped. */
  play(from: number, until: number): void {
    const { notes, beats, secondsPerBeat } = this.score;
    const first = Math.max(this.written, this.beatAt(from));
    this.written = Math.max(first, this.beatAt(until));
    for (let lap = Math.floor(first / beats) * beats; lap < this.written; lap += beats) {
      for (const note of notes) {
        const beat = lap + note.beat;
        if (beat < first || beat >= this.written) continue;
        playNote(this.fader, note, this.origin + beat * secondsPerBeat, secondsPerBeat);
      }
    }
  }

  /** Fades the notes already scheduled, then leaves the mixer. */
  fadeOut(time: number): void {
    this.fader.gain.setTargetAtTime(0, time, CROSSFADE / 3);
    // A silent source is a timer on the audio clock, which pauses with the tab.
    const timer = new ConstantSourceNode(this.fader.context, { offset: 0 });
    timer.connect(this.fader);
    timer.onended = () => this.fader.disconnect();
    timer.start(time);
    timer.stop(time + CROSSFADE * 3);
  }
}
