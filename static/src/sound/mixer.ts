/** The way from a note to the speaker: volumes, ducking, a little room and a limiter. */
export interface Volumes {
  music: number;
  effects: number;
}

const MUSIC_LEVEL = 0.11;
const DUCKED = 0.1;
const ROOM_SECONDS = 1.3;

export class Mixer {
  readonly music: GainNode;
  readonly effects: GainNode;
  private readonly ducker: GainNode;
  private duckedUntil = 0;

  constructor(
    private readonly context: BaseAudioContext,
    volumes: Volumes,
  ) {
    // Starting at the chosen volumes keeps a muted game from letting its first note through.
    this.music = new GainNode(context, { gain: loudness(volumes.music) * MUSIC_LEVEL });
    this.effects = new GainNode(context, { gain: loudness(volumes.effects) });
    this.ducker = new GainNode(context);
    const limiter = new DynamicsCompressorNode(context, { threshold: -8, knee: 3, ratio: 20, attack: 0.002 });
    const room = new ConvolverNode(context, { buffer: echoes(context), disableNormalization: true });
    this.music.connect(this.ducker).connect(limiter);
    this.effects.connect(limiter);
    this.ducker.connect(new GainNode(context, { gain: 0.4 })).connect(room);
    this.effects.connect(new GainNode(context, { gain: 0.14 })).connect(room);
    room.connect(limiter).connect(context.destination);
  }

  setVolumes({ music, effects }: Volumes): void {
    const now = this.context.currentTime;
    this.music.gain.setTargetAtTime(loudness(music) * MUSIC_LEVEL, now, 0.03);
    this.effects.gain.setTargetAtTime(loudness(effects), now, 0.03);
  }

  /** Hushes the music between two times. Overlapping calls hush it until the last has ended. */
  duck(from: number, until: number): void {
    this.duckedUntil = Math.max(this.duckedUntil, until);
    this.ducker.gain
      .cancelScheduledValues(from)
      .setTargetAtTime(DUCKED, from, 0.04)
      .setTargetAtTime(1, this.duckedUntil, 0.5);
  }
}

/** Squared, so that the middle of a slider sounds about half as loud. */
const loudness = (volume: number) => volume ** 2;

/** A room's answer to a click: muffled noise that dies away, different in each ear. */
function echoes(context: BaseAudioContext): AudioBuffer {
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
