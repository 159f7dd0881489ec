/** Plays live: fetches the content, keeps the band ahead of the clock, and pauses with the tab. */

import { assetUrl, findFile, loadJson } from "../core/content";
import type { Voice } from "../core/messages";
import { playEffect, type Sound } from "./effect";
import { Mixer, type Volumes } from "./mixer";
import { findRecording, Gramophone, loadRecording, playRecording, type Sleeve } from "./recording";
import type { ArrangementName, Tune } from "./score";
import { Band } from "./sequencer";
import { Babbler } from "./speech-blips";

const TICK_MS = 150;
/** Seconds of music scheduled in advance: the longest stall of the page that goes unheard. */
const LOOKAHEAD = 0.7;
/** Time for the audio thread to receive a note before it is due. */
const LEAD = 0.015;
/** Copies of a sound that start closer together than this would only be louder. */
const SAME_MOMENT = 0.04;
/** A recorded sound that takes longer than this to arrive has missed its moment, and is kept for the next. */
const TOO_LATE = 1;

/** A damaged recording has nobody to perform it. */
type Performer = Band | Gramophone | undefined;
/** Starts a loaded tune. It takes up from `before`, which was playing the same one. */
type Cue = (time: number, before: Performer) => Performer;

/** Nothing needs sound to be understood, so a failure is only logged. */
const shrug = (error: unknown) => console.warn("Sound:", error);

export class Player {
  private readonly mixer: Mixer;
  private readonly babbler: Babbler;
  private readonly lastPlayed = new Map<string, number>();
  private readonly recordings = new Map<string, { url: string; buffer: Promise<AudioBuffer | undefined> }>();
  private sounds = new Map<string, Sound>();
  private soundsUrl?: string;
  private wanted?: { id: string; arrangement: ArrangementName; edition?: string };
  private playing?: { id: string; edition: string; performer: Performer };

  constructor(
    private readonly context: AudioContext,
    private volumes: Volumes,
  ) {
    this.mixer = new Mixer(context, volumes);
    this.babbler = new Babbler(this.mixer.effects);
    // A suspended context's clock stands still, so the tune resumes where it stopped.
    const followTab = () => (document.hidden ? context.suspend() : context.resume()).catch(shrug);
    document.addEventListener("visibilitychange", followTab);
    followTab();
    setInterval(() => this.tick(), TICK_MS);
    this.catchUp();
  }

  setVolumes(volumes: Volumes): void {
    this.volumes = volumes;
    this.mixer.setVolumes(volumes);
  }

  /** Fetches whatever has been edited since it was loaded, or failed to load. */
  catchUp(): void {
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
    (recording ? this.cueRecording(id, recording) : this.cueBand(id, arrangement))
      .then((start) => {
        if (this.wanted !== request) return;
        const time = this.soon + LEAD;
        const performer = start(time, this.playing?.id === id ? this.playing.performer : undefined);
        this.playing?.performer?.fadeOut(time);
        this.playing = { id, edition, performer };
        this.tick();
      })
      .catch((error) => {
        if (this.wanted === request) this.wanted = { id, arrangement };
        shrug(error);
      });
  }

  playSound(id: string): void {
    const sound = this.sounds.get(id);
    const recording = findRecording(`sounds/${id}`);
    const time = this.soon;
    if (!this.audible || time - (this.lastPlayed.get(id) ?? -Infinity) < SAME_MOMENT) return;
    this.lastPlayed.set(id, time);
    try {
      if (recording) this.playRecorded(id, recording).catch(shrug);
      else if (sound) playEffect(this.mixer, sound, time);
    } catch (error) {
      shrug(error);
    }
  }

  babble(voice: Voice, letter: string): void {
    if (this.audible) this.babbler.say(voice, letter, this.soon);
  }

  private get soon(): number {
    return this.context.currentTime + LEAD;
  }

  /** Effects scheduled on a stopped clock would all sound at once when it restarts. */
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
        shrug(error);
      });
  }

  private async cueBand(id: string, arrangement: ArrangementName): Promise<Cue> {
    const tune = await loadJson<Tune>(`music/${id}.json`);
    return (time, before) =>
      new Band(this.mixer.music, tune, arrangement, time, before instanceof Band ? before.beatAt(time) : 0);
  }

  /** Only the tune that is playing is kept decoded: a minute of it fills over 20 MB. */
  private async cueRecording(id: string, path: string): Promise<Cue> {
    const sidecar = findFile(`music/${id}`, "json");
    const [buffer, sleeve] = await Promise.all([
      loadRecording(this.context, path),
      sidecar ? loadJson<Sleeve>(sidecar) : {},
    ]);
    return (time, before) => {
      const seconds = before instanceof Gramophone ? before.secondsAt(time) : 0;
      return buffer && new Gramophone(this.mixer.recordedMusic, buffer, sleeve, time, seconds);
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
    const performer = this.playing?.performer;
    if (this.volumes.music > 0 && performer instanceof Band) performer.play(now, now + LOOKAHEAD);
  }
}
