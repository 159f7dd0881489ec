/** Reads rhythms, note names and chord names. The server has already refused any that are misspelt. */

export interface RhythmStep {
  sign: string;
  beat: number;
  beats: number;
}

export interface Chord {
  /** Semitones above C. */
  root: number;
  bass: number;
  /** Semitones above the root. */
  intervals: number[];
}

export const QUALITIES: Record<string, number[]> = {
  "": [0, 4, 7],
  m: [0, 3, 7],
  "7": [0, 4, 7, 10],
  m7: [0, 3, 7, 10],
  maj7: [0, 4, 7, 11],
  dim: [0, 3, 6],
  sus4: [0, 5, 7],
};

export const words = (line: string) => line.split(/[\s|]+/).filter(Boolean);

/** Each word is a beat, and commas divide it evenly. `-` lengthens the step before it and `.` is a rest. */
export function readSteps(line: string): RhythmStep[] {
  const steps: RhythmStep[] = [];
  for (const [beat, word] of words(line).entries()) {
    const signs = word.split(",");
    const beats = 1 / signs.length;
    for (const [index, sign] of signs.entries()) {
      const last = steps.at(-1);
      if (sign !== "-") steps.push({ sign, beat: beat + index / signs.length, beats });
      else if (last) last.beats += beats;
    }
  }
  return steps.filter(({ sign }) => sign !== ".");
}

function semitones(name: string): number {
  return "C D EF G A B".indexOf(name.charAt(0)) + (name[1] === "#" ? 1 : name[1] === "b" ? -1 : 0);
}

/** The MIDI numbers of a note such as `F#4`, or of several joined by `+`. */
export const readKeys = (sign: string) =>
  sign.split("+").map((name) => semitones(name) + 12 * (Number(name.at(-1)) + 1));

export function readChord(name: string): Chord {
  const [chord = "", bass = chord] = name.split("/");
  const intervals = QUALITIES[chord.replace(/^[A-G][#b]?/, "")] ?? [];
  return { root: semitones(chord), bass: semitones(bass), intervals };
}

/** The MIDI numbers that a pattern's sign picks from a chord, in the octave that starts at `lowest`. */
export function chordKeys(sign: string, { root, bass, intervals }: Chord, lowest: number): number[] {
  const place = (semitone: number) => lowest + ((semitone - lowest + 240) % 12);
  const shift = sign.endsWith("^") ? 12 : sign.endsWith("_") ? -12 : 0;
  // Keeping a whole chord within one octave makes its voices move by the smallest steps.
  if (sign.startsWith("c")) return intervals.map((interval) => place(root + interval) + shift);
  if (sign.startsWith("b")) return [place(bass) + shift];
  return [place(root) + (intervals["1357".indexOf(sign.charAt(0))] ?? 12) + shift];
}
