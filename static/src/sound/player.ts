/** Plays live: fetches the content, keeps the band ahead of the clock, and pauses with the tab. */
import type { Voice } from "../core/messages";
import { assetUrl, loadJson } from "../core/pack";
import { Babbler } from "./babble";
import { Band } from "./band";
import { playEffect, type Sound } from "./effect";
import { Mixer, type Volumes } from "./mixer";
import type { ArrangementName, Tune } from "./score";

const TICK_MS = 150;
/** Seconds of music scheduled in advance: the longest stall of the page that goes unheard. */
const LOOKAHEAD = 0.7;
/** Time for the audio thread to receive a note before it is due. */
const LEAD = 0.015;
/** Copies of a sound that start closer together than this would only be louder. */
const SAME_MOMENT = 0.04;

/** Nothing needs sound to be understood, so a failure is only logged. */
const shrug = (error: unknown) => console.warn("Sound:", error);

export class Player {
  private readonly mixer: Mixer;
  private readonly babbler: Babbler;
  private readonly lastPlayed = new Map<string, number>();
  private sounds = new Map<string, Sound>();
  private soundsUrl?: string;
  private wanted?: { id: string; arrangement: ArrangementName; url?: string };
  private playing?: { id: string; band: Band };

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
    this.loadSounds();
    if (this.wanted) this.playTune(this.wanted.id, this.wanted.arrangement);
  }

  playTune(id: string, arrangement: ArrangementName): void {
    const path = `music/${id}.json`;
    const request = { id, arrangement, url: assetUrl(path) };
    if (this.wanted?.url === request.url && this.wanted.arrangement === arrangement) return;
    this.wanted = request;
    loadJson<Tune>(path)
      .then((tune) => {
        if (this.wanted === request) this.strikeUp(id, tune, arrangement);
      })
      .catch((error) => {
        if (this.wanted === request) this.wanted = { id, arrangement };
        shrug(error);
      });
  }

  playSound(id: string): void {
    const sound = this.sounds.get(id);
    const time = this.soon;
    if (!sound || !this.audible || time - (this.lastPlayed.get(id) ?? -Infinity) < SAME_MOMENT) return;
    this.lastPlayed.set(id, time);
    try {
      playEffect(this.mixer, sound, time);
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

  private strikeUp(id: string, tune: Tune, arrangement: ArrangementName): void {
    const time = this.soon + LEAD;
    const beat = this.playing?.id === id ? this.playing.band.beatAt(time) : 0;
    const band = new Band(this.mixer.music, tune, arrangement, time, beat);
    this.playing?.band.fadeOut(time);
    this.playing = { id, band };
    this.tick();
  }

  private tick(): void {
    const now = this.context.currentTime;
    if (this.volumes.music > 0) this.playing?.band.play(now, now + LOOKAHEAD);
  }
}
