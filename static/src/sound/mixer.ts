/** Mixes music and effects: volumes, ducking, a little reverb and a limiter. */
export interface Volumes {
  music: number;
  effects: number;
}

const MUSIC_LEVEL = 0.11;
/** These bring files of ordinary loudness level with the synthesiser. */
const RECORDED_LEVEL = { music: 0.22, effects: 0.4 };
const DUCKED = 0.1;
const ROOM_SECONDS = 1.3;

export class Mixer {
  readonly music: GainNode;
  readonly effects: GainNode;
  /** Recordings have their own reverb, and bypass the mixer's. */
  readonly recordedMusic: GainNode;
  readonly recordedEffects: GainNode;
  private readonly duckers: GainNode[];
  private duckedUntil = 0;

  constructor(
    private readonly context: BaseAudioContext,
    volumes: Volumes,
  ) {
    this.music = new GainNode(context);
    this.effects = new GainNode(context);
    this.recordedMusic = new GainNode(context);
    this.recordedEffects = new GainNode(context);
    // Starting at the chosen volumes keeps a muted game from letting its first note through.
    for (const [bus, level] of this.levels(volumes)) bus.gain.value = level;
    const [ducker, dryDucker] = [new GainNode(context), new GainNode(context)];
    this.duckers = [ducker, dryDucker];
    const limiter = new DynamicsCompressorNode(context, { threshold: -8, knee: 3, ratio: 20, attack: 0.002 });
    const room = new ConvolverNode(context, { buffer: reverbImpulse(context), disableNormalization: true });
    this.music.connect(ducker).connect(limiter);
    this.recordedMusic.connect(dryDucker).connect(limiter);
    this.recordedEffects.connect(limiter);
    this.effects.connect(limiter);
    ducker.connect(new GainNode(context, { gain: 0.4 })).connect(room);
    this.effects.connect(new GainNode(context, { gain: 0.14 })).connect(room);
    room.connect(limiter).connect(context.destination);
  }

  setVolumes(volumes: Volumes): void {
    for (const [bus, level] of this.levels(volumes)) bus.gain.setTargetAtTime(level, this.context.currentTime, 0.03);
  }

  /** Hushes the music between two times. Overlapping calls hush it until the last has ended. */
  duck(from: number, until: number): void {
    this.duckedUntil = Math.max(this.duckedUntil, until);
    for (const { gain } of this.duckers) {
      gain.cancelScheduledValues(from).setTargetAtTime(DUCKED, from, 0.04).setTargetAtTime(1, this.duckedUntil, 0.5);
    }
  }

  private levels({ music, effects }: Volumes): [GainNode, number][] {
    return [
      [this.music, loudness(music) * MUSIC_LEVEL],
      [this.effects, loudness(effects)],
      [this.recordedMusic, loudness(music) * RECORDED_LEVEL.music],
      [this.recordedEffects, loudness(effects) * RECORDED_LEVEL.effects],
    ];
  }
}

/** A slider's gain: squared, so that its middle sounds about half as loud. */
const loudness = (volume: number) => volume ** 2;

/** Makes the reverb's impulse response: muffled noise that dies away, different in each ear. */
function reverbImpulse(context: BaseAudioContext): AudioBuffer {
  const { sampleRate } = context;
  const length = Math.round(ROOM_SECONDS * sampleRate);
  const buffer = new AudioBuffer({ length, sampleRate, numberOfChannels: 2 });
  // Both depend on the sample rate, so that the room sounds the same on every device.
  const muffle = 1 - Math.exp(-16_000 / sampleRate);
  const level = 5 / Math.sqrt(sampleRate);
  for (const ear of [0, 1]) {
    const samples = buffer.getChannelData(ear);
    let sample = 0;
    for (let index = Math.round(0.02 * sampleRate); index < length; index++) {
      sample += (Math.random() * 2 - 1 - sample) * muffle;
      samples[index] = sample * level * Math.exp((-6 * index) / length);
    }
  }
  return buffer;
}
