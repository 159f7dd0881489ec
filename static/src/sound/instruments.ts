/** The instruments, as layers. An instrument's `pitch` is a multiple of the note played; a drum's is in hertz. */
import { type Layer, playLayer } from "./layer";

/** These sound for as long as the note is written. */
const BLOWN_AND_BOWED = {
  flute: [{ wave: [1, 0.3, 0.12, 0.04], attack: 0.03, fade: 0.14, vibrato: [5.2, 9], volume: 0.8 }],
  clarinet: [{ wave: [1, 0.04, 0.55, 0.06, 0.28, 0.03, 0.1], attack: 0.022, fade: 0.1, volume: 0.7 }],
  bassoon: [{ wave: [0.6, 1, 0.75, 0.3, 0.28, 0.12, 0.06], attack: 0.025, fade: 0.09 }],
  horn: [{ wave: [1, 0.55, 0.28, 0.12, 0.05], attack: 0.07, fade: 0.3, vibrato: [4.6, 5], volume: 0.85 }],
  trumpet: [{ wave: "sawtooth", lowpass: [1500, 3600, 2800, 2200, 1500], attack: 0.018, fade: 0.12 }],
  tuba: [{ wave: [1, 0.9, 0.6, 0.36, 0.2, 0.1, 0.05], attack: 0.025, fade: 0.12 }],
  bass: [{ wave: [1, 0.65, 0.45, 0.3, 0.22, 0.14, 0.09, 0.05], attack: 0.006, fade: 0.08 }],
  accordion: [
    { wave: [1, 0.6, 0.5, 0.25, 0.25, 0.1, 0.08], pitch: 0.997, attack: 0.02, fade: 0.08, volume: 0.6 },
    { wave: [1, 0.6, 0.5, 0.25, 0.25, 0.1, 0.08], pitch: 1.003, attack: 0.02, fade: 0.08, volume: 0.45 },
  ],
  strings: [
    { wave: [1, 0.5, 0.3, 0.2, 0.12, 0.07], pitch: 0.998, attack: 0.25, fade: 0.7, volume: 0.7 },
    { wave: [1, 0.5, 0.3, 0.2, 0.12, 0.07], pitch: 1.003, attack: 0.35, fade: 0.7, volume: 0.4 },
  ],
  choir: [{ wave: [1, 0.4, 0.25, 0.04], attack: 0.45, fade: 1.1, vibrato: [4.3, 10], volume: 0.75 }],
} satisfies Record<string, Layer[]>;

/** These ring for their own time. Bright overtones die first, as they do on a real string or bar. */
const PLUCKED_AND_STRUCK = {
  harp: [
    { wave: [1, 0.2], fade: 1.3 },
    { wave: [0, 1, 0.6, 0.3, 0.15], fade: 0.35, volume: 0.4 },
  ],
  lute: [{ wave: [1, 0.7, 0.45, 0.3, 0.12, 0.14, 0.06], fade: 0.42, volume: 1.4 }],
  pizzicato: [
    { wave: [1, 0.5, 0.2], fade: 0.45, volume: 1.3 },
    { wave: [0, 0.5, 1, 0.7, 0.5, 0.3], fade: 0.13, volume: 0.6 },
  ],
  marimba: [
    { wave: "sine", fade: 0.55, volume: 1.1 },
    { wave: "sine", pitch: 4, fade: 0.11, volume: 0.4 },
  ],
  "music-box": [
    { wave: [1, 0.12], attack: 0.002, fade: 1.7 },
    { wave: "sine", pitch: 5.4, attack: 0.001, fade: 0.14, volume: 0.2 },
  ],
  bell: [
    { wave: [1, 0.3], attack: 0.002, fade: 1.9, volume: 0.8 },
    { wave: "sine", pitch: 2.76, attack: 0.002, fade: 0.6, volume: 0.25 },
  ],
  timpani: [
    { wave: [1, 0.5, 0.2], pitch: [1.03, 1, 1, 1], fade: 0.9 },
    { wave: "sine", pitch: 1.5, fade: 0.45, volume: 0.4 },
    { wave: "noise", lowpass: 700, fade: 0.1, volume: 0.9 },
  ],
} satisfies Record<string, Layer[]>;

const DRUMS = {
  kick: [{ wave: [1, 0.25], pitch: [190, 70, 52, 45], attack: 0.002, fade: 0.2, volume: 1.4 }],
  snare: [
    { wave: "noise", bandpass: 2600, resonance: 0.6, attack: 0.001, fade: 0.16, volume: 1.8 },
    { wave: "triangle", pitch: [240, 170], attack: 0.001, fade: 0.09, volume: 0.8 },
  ],
  tom: [{ wave: [1, 0.3, 0.1], pitch: [200, 125, 105], attack: 0.002, fade: 0.3, volume: 1.2 }],
  shaker: [{ wave: "noise", highpass: 5500, attack: 0.008, fade: 0.06 }],
  woodblock: [{ wave: [1, 0, 0.25], pitch: [980, 900], attack: 0.001, fade: 0.06 }],
  cymbal: [{ wave: "noise", highpass: 4200, attack: 0.003, fade: 1.2 }],
} satisfies Record<string, Layer[]>;

export const INSTRUMENTS = { ...BLOWN_AND_BOWED, ...PLUCKED_AND_STRUCK, ...DRUMS };
export type Instrument = keyof typeof INSTRUMENTS;

export interface MusicNote {
  instrument: Instrument;
  /** A MIDI note number, in which 60 is middle C. Drums ignore it. */
  key: number;
  volume: number;
  /** When it starts and how long it lasts, both in beats. */
  beat: number;
  beats: number;
}

/** The share of its written length for which a note is held, leaving a breath before the next. */
const LEGATO = 0.88;
/** The volume of a drum's `o` beside its `x`. */
export const SOFT_HIT = 0.45;

/** Schedules a note, and returns the time at which it falls silent. */
export function playNote(output: AudioNode, note: MusicNote, time: number, secondsPerBeat: number): number {
  const { instrument, key, volume } = note;
  const pitch = instrument in DRUMS ? 1 : 440 * 2 ** ((key - 69) / 12);
  const held = instrument in BLOWN_AND_BOWED ? note.beats * secondsPerBeat * LEGATO : 0;
  const ends = INSTRUMENTS[instrument].map((layer: Layer) =>
    playLayer(output, layer, time, { pitch, volume, hold: Math.max(0, held - (layer.attack ?? 0)) }),
  );
  return Math.max(...ends);
}
