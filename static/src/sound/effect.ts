/** Plays a sound's file: layers of raw waves, phrases on instruments, or both. */
import { type Instrument, playNote, SOFT_HIT } from "./instruments";
import { type Layer, playLayer } from "./layer";
import type { Mixer } from "./mixer";
import { readKeys, readSteps } from "./notation";

interface Phrase {
  instrument: Instrument;
  plays: string;
  volume?: number;
}

export interface Sound {
  volume?: number;
  vary?: number;
  fanfare?: boolean;
  layers?: Layer[];
  tempo?: number;
  phrases?: Phrase[];
}

/** The music returns this many seconds early, under the fanfare's dying notes. */
const OVERLAP = 0.6;

/** Semitones by which one playing differs from the next. */
export const randomDetune = ({ vary = 0 }: Sound) => vary * (Math.random() * 2 - 1);

export function duckFor(mixer: Mixer, { fanfare }: Sound, start: number, end: number): void {
  if (fanfare) mixer.duck(start, Math.max(start, end - OVERLAP));
}

/** Schedules a sound, and returns the time at which it falls silent. */
export function playEffect(mixer: Mixer, sound: Sound, time: number): number {
  const { volume = 0.3, tempo = 120, layers = [], phrases = [] } = sound;
  const semitones = randomDetune(sound);
  const secondsPerBeat = 60 / tempo;
  const touch = { pitch: 2 ** (semitones / 12), volume };
  const ends = layers.map((layer) => playLayer(mixer.effects, layer, time, touch));
  for (const { instrument, plays, volume: share = 1 } of phrases) {
    for (const { sign, beat, beats } of readSteps(plays)) {
      const loudness = volume * share * (sign === "o" ? SOFT_HIT : 1);
      for (const key of readKeys(sign)) {
        const note = { instrument, key: key + semitones, volume: loudness, beat, beats };
        ends.push(playNote(mixer.effects, note, time + beat * secondsPerBeat, secondsPerBeat));
      }
    }
  }
  const end = Math.max(time, ...ends);
  duckFor(mixer, sound, time, end);
  return end;
}
