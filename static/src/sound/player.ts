/** Plays tunes and effects: fetches them, schedules notes ahead of the clock, and pauses with the tab. */

import { assetUrl, findFile, loadJson } from "../core/content";
import type { Voice } from "../core/messages";
import { playEffect, type Sound } from "./effect";
import { Mixer, type Volumes } from "./mixer";
import { findRecording, loadRecording, playRecording, RecordedTune, type RecordingSettings } from "./recording";
import type { ArrangementName, Tune } from "./score";
import { Sequencer } from "./sequencer";
import { SpeechBlips } from "./speech-blips";

const TICK_MS = 150;
/** Seconds of music scheduled in advance: the longest stall of the page that goes unheard. */
const LOOKAHEAD = 0.7;
/** Time for the audio thread to receive a note before it is due. */
const LEAD = 0.015;
/** Copies of a sound that start closer together than this would only be louder. */
const SAME_MOMENT = 0.04;
/** A recorded sound that takes longer than this to arrive has missed its moment, and is kept for the next. */
const TOO_LATE = 1;

/** What plays a tune. There is none for silence, or for a damaged recording. */
type TuneSource = Sequencer | RecordedTune | undefined;
/** Starts a loaded tune. It takes up from `before`, which was playing the same one. */
type StartTune = (time: number, before: TuneSource) => TuneSource;

/** Nothing needs sound to be understood, so a failure is only logged. */
const logFailure = (error: unknown) => console.warn("Sound:", error);

export class SoundPlayer {
  private readonly mixer: Mixer;
  private readonly blips: SpeechBlips;
  private readonly lastPlayed = new Map<string, number>();
  private readonly recordings = new Map<string, { url: string; buffer: Promise<AudioBuffer | undefined> }>();
  private sounds = new Map<string, Sound>();
  private soundsUrl?: string;
  private wanted?: { id: string; arrangement: ArrangementName; edition?: string };
  private playing?: { id: string; edition: string; source: TuneSource };

  constructor(
    private readonly context: AudioContext,
    private volumes: Volumes,
  ) {
    this.mixer = new Mixer(context, volumes);
    this.blips = new SpeechBlips(this.mixer.effects);
    // A suspended context's clock stands still, so the tune resumes where it stopped.
    const followTab = () => (document.hidden ? context.suspend() : context.resume()).catch(logFailure);
    document.addEventListener("visibilitychange", followTab);
    followTab();
    setInterval(() => this.tick(), TICK_MS);
    this.refresh();
  }

  setVolumes(volumes: Volumes): void {
    this.volumes = volumes;
    this.mixer.setVolumes(volumes);
  }

  /** Fetches whatever has been edited since it was loaded, or failed to load. */
  refresh(): void {
    if (this.wanted) this.playTune(this.wanted.id, this.wanted.arrangement);
    else this.loadSounds();
  }

  playTune(id: string, arrangement: ArrangementName): void {
    // Every view names its tune, so this is also when an edited sound is noticed.
    this.loadSounds();
    const recording = findRecording(`music/${id}`);
    // A recording has no arrangements, and plays on from map to fight to scene.
    const edition = [assetUrl(`music/${id}.json`), recording ? assetUrl(recording) : arrangement].join();
    if (this.wanted?.edition === edition) {
      this.wanted.arrangement = arrangement;
      return;
    }
    const request = { id, arrangement, edition };
    this.wanted = request;
    if (this.playing?.edition === edition) return;
    this.loadTune(id, arrangement, recording)
      .then((start) => {
        if (this.wanted !== request) return;
        const time = this.soon + LEAD;
        const source = start(time, this.playing?.id === id ? this.playing.source : undefined);
        this.playing?.source?.fadeOut(time);
        this.playing = { id, edition, source };
        this.tick();
      })
      .catch((error) => {
        if (this.wanted === request) this.wanted = { id, arrangement };
        logFailure(error);
      });
  }

  /** An empty id is silence. */
  private async loadTune(id: string, arrangement: ArrangementName, recording?: string): Promise<StartTune> {
    if (!id) return () => undefined;
    return recording ? this.loadRecordedTune(id, recording) : this.loadSynthesisedTune(id, arrangement);
  }

  playSound(id: string): void {
    const sound = this.sounds.get(id);
    const recording = findRecording(`sounds/${id}`);
    const time = this.soon;
    if (!this.audible || time - (this.lastPlayed.get(id) ?? -Infinity) < SAME_MOMENT) return;
    this.lastPlayed.set(id, time);
    try {
      if (recording) this.playRecorded(id, recording).catch(logFailure);
      else if (sound) playEffect(this.mixer, sound, time);
    } catch (error) {
      logFailure(error);
    }
  }

  playBlip(voice: Voice, letter: string): void {
    if (this.audible) this.blips.say(voice, letter, this.soon);
  }

  private get soon(): number {
    return this.context.currentTime + LEAD;
  }

  /** Whether effects should play. Those scheduled on a stopped clock would all sound when it restarts. */
  private get audible(): boolean {
    return this.context.state === "running" && !document.hidden && this.volumes.effects > 0;
  }

  private loadSounds(): void {
    const url = assetUrl("sounds.json");
    if (url === this.soundsUrl) return;
    this.soundsUrl = url;
    loadJson<Record<string, Sound>>("sounds.json")
      .then((sounds) => {
        if (url === this.soundsUrl) this.sounds = new Map(Object.entries(sounds));
      })
      .catch((error) => {
        this.soundsUrl = undefined;
        logFailure(error);
      });
  }

  private async loadSynthesisedTune(id: string, arrangement: ArrangementName): Promise<StartTune> {
    const tune = await loadJson<Tune>(`music/${id}.json`);
    return (time, before) =>
      new Sequencer(this.mixer.music, tune, arrangement, time, before instanceof Sequencer ? before.beatAt(time) : 0);
  }

  /** Loads a recorded tune. Only the one that is playing is kept decoded: a minute fills over 20 MB. */
  private async loadRecordedTune(id: string, path: string): Promise<StartTune> {
    const sidecar = findFile(`music/${id}`, "json");
    const [buffer, settings] = await Promise.all([
      loadRecording(this.context, path),
      sidecar ? loadJson<RecordingSettings>(sidecar) : {},
    ]);
    return (time, before) => {
      const seconds = before instanceof RecordedTune ? before.secondsAt(time) : 0;
      return buffer && new RecordedTune(this.mixer.recordedMusic, buffer, settings, time, seconds);
    };
  }

  private async playRecorded(id: string, path: string): Promise<void> {
    const [url, asked] = [assetUrl(path), this.soon];
    let kept = this.recordings.get(id);
    if (kept?.url !== url) {
      kept = { url, buffer: loadRecording(this.context, path) };
      kept.buffer.catch(() => this.recordings.delete(id));
      this.recordings.set(id, kept);
    }
    const buffer = await kept.buffer;
    if (!buffer || !this.audible || this.soon - asked > TOO_LATE) return;
    playRecording(this.mixer, buffer, this.sounds.get(id) ?? {}, this.soon);
  }

  private tick(): void {
    const now = this.context.currentTime;
    const source = this.playing?.source;
    if (this.volumes.music > 0 && source instanceof Sequencer) source.play(now, now + LOOKAHEAD);
  }
}
