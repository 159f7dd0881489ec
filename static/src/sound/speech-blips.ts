/** Speech as blips. A letter always has the same note and vowel, so a word always has the same tune. */
import type { Voice } from "../core/messages";
import { type Layer, playLayer } from "./layer";

interface Timbre extends Pick<Layer, "wave" | "tremolo"> {
  /** How the pitch bends within one blip. */
  pitch: number[];
  volume: number;
}

const TIMBRES: Record<Voice["timbre"], Timbre> = {
  round: { wave: [1, 0.4, 0.15, 0.08], pitch: [0.94, 1.02, 0.98], volume: 0.1 },
  reedy: { wave: [0.7, 0.5, 1, 0.4, 0.6, 0.25, 0.3], pitch: [1.03, 1, 0.97], volume: 0.14 },
  gruff: { wave: "sawtooth", pitch: [1.06, 0.98, 0.86], tremolo: [42, 0.6], volume: 0.17 },
  squeaky: { wave: [1, 0.2, 0.3], pitch: [0.88, 1.08, 1.2], volume: 0.09 },
};

/** Each vowel's two formants, in hertz. Consonants borrow one. */
const VOWELS = [
  { letter: "a", formants: [850, 1400] },
  { letter: "e", formants: [550, 2100] },
  { letter: "i", formants: [380, 2600] },
  { letter: "o", formants: [520, 950] },
  { letter: "u", formants: [400, 800] },
] as const;

/** Pentatonic, so that any run of letters is tuneful. */
const SEMITONES = [0, 2, -3, 4, 0, -5, 7];
/** Seconds between blips: about the pace of very quick syllables. */
const GAP = 0.07;

export class SpeechBlips {
  private freeAt = 0;

  constructor(private readonly output: AudioNode) {}

  say(voice: Voice, grapheme: string, time: number): void {
    if (time < this.freeAt || !/[\p{L}\p{N}]/u.test(grapheme)) return;
    this.freeAt = time + GAP;
    const letter = grapheme.toLowerCase().normalize("NFD");
    const code = letter.codePointAt(0) ?? 0;
    const vowel = VOWELS.find((vowel) => vowel.letter === letter[0]) ?? VOWELS[code % VOWELS.length];
    const capital = grapheme !== grapheme.toLowerCase();
    const semitones = (SEMITONES[code % SEMITONES.length] ?? 0) + (capital ? 2 : 0);
    const touch = { pitch: voice.pitch * 2 ** (semitones / 12), volume: capital ? 1.2 : 1 };
    const blip = { ...TIMBRES[voice.timbre], attack: 0.008, hold: 0.03, fade: 0.05 };
    playLayer(this.output, { ...blip, lowpass: 2200, volume: blip.volume * 0.6 }, time, touch);
    for (const bandpass of vowel?.formants ?? []) {
      playLayer(this.output, { ...blip, bandpass, resonance: 3 }, time, touch);
    }
  }
}
