/** Plays a layer: a wave, perhaps filtered, in an envelope. Every synthesised sound is made of these. */

/** A value, or several that are glided through at an even pace. */
type Glide = number | number[];
/** A named wave, or the strength of each harmonic from the first. */
type Wave = "sine" | "triangle" | "square" | "sawtooth" | "noise" | number[];

/** Times are in seconds and frequencies in hertz. docs/designers/sound.md describes each key. */
export interface Layer {
  wave: Wave;
  pitch?: Glide;
  volume?: number;
  at?: number | number[];
  attack?: number;
  hold?: number;
  fade: number;
  lowpass?: Glide;
  bandpass?: Glide;
  highpass?: Glide;
  resonance?: number;
  vibrato?: [rate: number, cents: number];
  tremolo?: [rate: number, depth: number];
}

export interface LayerOptions {
  /** Multiplies the layer's pitch. */
  pitch: number;
  volume: number;
  /** Replaces the layer's hold. */
  hold?: number;
}

const FILTERS = ["lowpass", "bandpass", "highpass"] as const;
const NOISE_SECONDS = 2;

/** Schedules a layer, and returns the time at which it falls silent. */
export function playLayer(output: AudioNode, layer: Layer, time: number, options: LayerOptions): number {
  return Math.max(...[layer.at ?? 0].flat().map((delay) => strike(output, layer, time + delay, options)));
}

function strike(output: AudioNode, layer: Layer, start: number, options: LayerOptions): number {
  const { context } = output;
  const peak = start + (layer.attack ?? 0.004);
  const release = peak + (options.hold ?? layer.hold ?? 0);
  const end = release + layer.fade;

  const glide = (param: AudioParam, values: Glide, scale = 1) => {
    const [first = 0, ...rest] = [values].flat().map((value) => value * scale);
    param.value = first;
    if (rest.length === 0) return;
    updateByBlock(param).setValueAtTime(first, start);
    for (const [index, value] of rest.entries()) {
      param.exponentialRampToValueAtTime(value, start + ((end - start) * (index + 1)) / rest.length);
    }
  };
  const wobble = (param: AudioParam, frequency: number, gain: number) => {
    const wobbler = new OscillatorNode(context, { frequency });
    wobbler.connect(new GainNode(context, { gain })).connect(param);
    wobbler.start(start);
    wobbler.stop(end);
  };

  let source: AudioBufferSourceNode | OscillatorNode;
  if (layer.wave === "noise") {
    source = new AudioBufferSourceNode(context, { buffer: noise(), loop: true });
    source.start(start, Math.random() * NOISE_SECONDS);
  } else {
    source = oscillator(context, layer.wave);
    glide(source.frequency, layer.pitch ?? 1, options.pitch);
    if (layer.vibrato) wobble(updateByBlock(source.detune), ...layer.vibrato);
    source.start(start);
  }
  source.stop(end);

  let chain: AudioNode = source;
  for (const type of FILTERS) {
    const cutoff = layer[type];
    if (!cutoff) continue;
    const filter = new BiquadFilterNode(context, { type, Q: layer.resonance ?? 1 });
    glide(filter.frequency, cutoff);
    chain = chain.connect(filter);
  }
  if (layer.tremolo) {
    const [rate, depth] = layer.tremolo;
    const shaker = new GainNode(context, { gain: 1 - depth / 2 });
    wobble(shaker.gain, rate, depth / 2);
    chain = chain.connect(shaker);
  }

  const volume = (layer.volume ?? 1) * options.volume;
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, peak);
  if (release > peak) envelope.gain.linearRampToValueAtTime(volume * 0.75, release);
  envelope.gain.exponentialRampToValueAtTime(volume * 0.02, release + layer.fade * 0.9).linearRampToValueAtTime(0, end);
  chain.connect(envelope).connect(output);
  source.onended = () => envelope.disconnect();
  return end;
}

/** Has a parameter computed for each block, not each sample, which is far cheaper and sounds the same. */
function updateByBlock(param: AudioParam): AudioParam {
  param.automationRate = "k-rate";
  return param;
}

const periodicWaves = new WeakMap<BaseAudioContext, Map<string, PeriodicWave>>();

function oscillator(context: BaseAudioContext, wave: Exclude<Wave, "noise">): OscillatorNode {
  if (typeof wave === "string") return new OscillatorNode(context, { type: wave });
  const known = periodicWaves.get(context) ?? new Map<string, PeriodicWave>();
  const periodicWave = known.get(`${wave}`) ?? new PeriodicWave(context, { imag: [0, ...wave] });
  periodicWaves.set(context, known.set(`${wave}`, periodicWave));
  return new OscillatorNode(context, { periodicWave });
}

let noiseBuffer: AudioBuffer | undefined;

function noise(): AudioBuffer {
  if (!noiseBuffer) {
    const sampleRate = 24_000;
    noiseBuffer = new AudioBuffer({ length: NOISE_SECONDS * sampleRate, sampleRate });
    noiseBuffer.copyToChannel(
      Float32Array.from({ length: noiseBuffer.length }, () => Math.random() * 2 - 1),
      0,
    );
  }
  return noiseBuffer;
}
