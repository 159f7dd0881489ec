/** Tunes and sounds that are MP3, OGG or WAV files. See docs/designers/sound.md. */
import { assetUrl, findFile } from "../core/content";
import { duckFor, randomDetune, type Sound } from "./effect";
import type { Mixer } from "./mixer";
import { CROSSFADE } from "./sequencer";

/** What may be written beside a recorded tune. */
export interface RecordingSettings {
  volume?: number;
  loop?: [start: number, end: number];
}

/** The recording with a name such as `music/jig`, if there is one. */
export const findRecording = (name: string) => findFile(name, "mp3", "ogg", "wav");

/** Decodes a recording. Resolves to nothing if the file is damaged, and rejects if it cannot be fetched. */
export async function loadRecording(context: BaseAudioContext, path: string): Promise<AudioBuffer | undefined> {
  const response = await fetch(assetUrl(path));
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return context.decodeAudioData(await response.arrayBuffer()).catch(() => {
    console.warn(`${path} is damaged, or of a kind that this browser cannot play`);
    return undefined;
  });
}

/** Schedules a recorded sound, and returns the time at which it ends. */
export function playRecording(mixer: Mixer, buffer: AudioBuffer, sound: Sound, time: number): number {
  const { context } = mixer.recordedEffects;
  const playbackRate = 2 ** (randomDetune(sound) / 12);
  const source = new AudioBufferSourceNode(context, { buffer, playbackRate });
  source.connect(new GainNode(context, { gain: sound.volume ?? 1 })).connect(mixer.recordedEffects);
  source.start(time);
  const end = time + buffer.duration / playbackRate;
  duckFor(mixer, sound, time, end);
  return end;
}

/** A recorded tune: it plays from the top, then round and round its loop. */
export class RecordedTune {
  private readonly source: AudioBufferSourceNode;
  private readonly fader: GainNode;
  /** The time at which the recording began, or would have. */
  private readonly origin: number;

  constructor(
    output: AudioNode,
    buffer: AudioBuffer,
    { volume = 1, loop }: RecordingSettings,
    time: number,
    seconds = 0,
  ) {
    // A loop point between two samples would blur every later lap.
    const snap = (point: number) => Math.min(Math.round(point * buffer.sampleRate), buffer.length) / buffer.sampleRate;
    const [start = 0, end = 0] = loop?.map(snap) ?? [];
    const [loopStart, loopEnd] = start < end ? [start, end] : [0, buffer.duration];
    this.source = new AudioBufferSourceNode(output.context, { buffer, loop: true, loopStart, loopEnd });
    this.fader = new GainNode(output.context, { gain: seconds > 0 ? 0 : volume });
    this.fader.gain.setTargetAtTime(volume, time, CROSSFADE / 4);
    this.source.connect(this.fader).connect(output);
    const offset = this.wrap(seconds);
    this.origin = time - offset;
    this.source.start(snapTime(output.context, time), snap(offset));
  }

  secondsAt(time: number): number {
    return this.wrap(time - this.origin);
  }

  fadeOut(time: number): void {
    this.fader.gain.setTargetAtTime(0, time, CROSSFADE / 3);
    this.source.onended = () => this.fader.disconnect();
    this.source.stop(time + CROSSFADE * 3);
  }

  private wrap(seconds: number): number {
    const { loopStart, loopEnd } = this.source;
    return seconds < loopEnd ? seconds : loopStart + ((seconds - loopStart) % (loopEnd - loopStart));
  }
}

const snapTime = ({ sampleRate }: BaseAudioContext, time: number) => Math.round(time * sampleRate) / sampleRate;
