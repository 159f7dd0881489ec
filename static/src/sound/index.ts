/** The page's interface to sound. The synthesiser is fetched after the first press, when browsers allow it. */
import type { Voice } from "../core/messages";
import { preferences } from "../core/preferences";
import type { Volumes } from "./mixer";
import type { SoundPlayer } from "./player";
import type { ArrangementName } from "./score";

let context: AudioContext | undefined;
let requested = false;
let player: SoundPlayer | undefined;
let volumes: Volumes = preferences;
let wanted: [id: string, arrangement: ArrangementName] | undefined;

/** Starts or resumes audio. Call it on every press, since Safari allows that only from inside one. */
export function unlock(): void {
  if (!window.AudioContext) return;
  context ??= new AudioContext();
  // Resuming fails while, say, a phone call holds the speaker. The next press tries again.
  if (context.state !== "running" && !document.hidden) context.resume().catch(() => {});
  if (!requested) load(context);
  player?.refresh();
}

async function load(context: AudioContext): Promise<void> {
  requested = true;
  try {
    const { SoundPlayer } = await import("./player");
    player = new SoundPlayer(context, volumes);
    if (wanted) player.playTune(...wanted);
  } catch (error) {
    requested = player !== undefined;
    console.warn("Sound:", error);
  }
}

export function setVolumes(chosen: Volumes): void {
  volumes = chosen;
  player?.setVolumes(chosen);
}

export function playTune(id: string, arrangement: ArrangementName): void {
  wanted = [id, arrangement];
  player?.playTune(id, arrangement);
}

export function playSound(id: string): void {
  player?.playSound(id);
}

/** Speaks one typed letter. Letters that come too fast are skipped. */
export function playBlip(voice: Voice, letter: string): void {
  player?.playBlip(voice, letter);
}
