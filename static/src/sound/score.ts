/** Writes out a tune's file as the notes of one arrangement. docs/designers/sound.md describes the format. */
import { type Instrument, type MusicNote, SOFT_HIT } from "./instruments";
import { chordKeys, type RhythmStep, readChord, readKeys, readSteps, words } from "./notation";

export type ArrangementName = "map" | "fight" | "scene";

interface Part {
  instrument: Instrument;
  plays: string;
  volume?: number;
  octave?: number;
  from?: string;
  in?: string[];
}

export interface Tune {
  beats: number;
  sections: Record<string, string[]>;
  form: string[];
  arrangements: Record<ArrangementName, { tempo: number; swing?: number; parts: Part[] }>;
}

export interface Score {
  /** In order of time. */
  notes: MusicNote[];
  beats: number;
  secondsPerBeat: number;
}

type Played = RhythmStep & { keys: number[] };

export function writeScore(tune: Tune, name: ArrangementName): Score {
  const { tempo, swing = 0, parts } = tune.arrangements[name];
  const notes: MusicNote[] = [];
  let start = 0;
  for (const section of tune.form) {
    const bars = (tune.sections[section] ?? []).map((bar) => bar.split("|"));
    for (const part of parts.filter((part) => part.in?.includes(section) ?? true)) {
      for (const { sign, keys, ...step } of readPart(part, bars, tune.beats)) {
        const beat = swung(step.beat, swing);
        const beats = swung(step.beat + step.beats, swing) - beat;
        const volume = (part.volume ?? 1) * stress(sign, step.beat % tune.beats);
        for (const key of keys.map((key) => key + 12 * (part.octave ?? 0))) {
          notes.push({ instrument: part.instrument, key, volume, beat: start + beat, beats });
        }
      }
    }
    start += bars.length * tune.beats;
  }
  return { notes: notes.sort((a, b) => a.beat - b.beat), beats: start, secondsPerBeat: 60 / tempo };
}

/** Reads one part's notes. Each bar is its chords, its melody and perhaps its counter-melody. */
function readPart(part: Part, bars: string[][], beatsPerBar: number): Played[] {
  const column = ["melody", "counter"].indexOf(part.plays) + 1;
  if (column) {
    const line = bars.map((bar) => bar[column] ?? ". ".repeat(beatsPerBar)).join(" ");
    return readSteps(line).map((step) => ({ ...step, keys: readKeys(step.sign) }));
  }
  const pattern = part.plays.split("|");
  const [lowest = 0] = readKeys(part.from ?? "G3");
  return readSteps(bars.map((_, bar) => pattern[bar % pattern.length]).join(" ")).map((step) => {
    const chords = words(bars[Math.floor(step.beat / beatsPerBar)]?.[0] ?? "");
    const chord = readChord(chords[Math.floor(((step.beat % beatsPerBar) * chords.length) / beatsPerBar)] ?? "");
    return { ...step, keys: chordKeys(step.sign, chord, lowest) };
  });
}

/** Delays the middle of each beat. Full swing moves it to two thirds. */
function swung(beat: number, swing: number): number {
  return beat + (swing / 3) * (0.5 - Math.abs((beat % 1) - 0.5));
}

/** A note's relative volume: full on the first beat of a bar, and lighter between beats. */
function stress(sign: string, beatOfBar: number): number {
  if (sign === "o") return SOFT_HIT;
  if (beatOfBar === 0) return 1;
  return Number.isInteger(beatOfBar) ? 0.9 : 0.8;
}
