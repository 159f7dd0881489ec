/** Plays the gallery's audio with the game's own player, started by the first press that needs it. */

import { loadJson } from "../../core/content";
import type { Voice } from "../../core/messages";
import { wait } from "../../core/motion";
import { SoundPlayer } from "../../sound/player";
import type { ArrangementName } from "../../sound/score";

const VOLUMES = { music: 0.7, effects: 0.9 };

let started: [AudioContext, SoundPlayer] | undefined;

async function player(): Promise<SoundPlayer> {
  const context = started?.[0] ?? new AudioContext();
  started ??= [context, new SoundPlayer(context, VOLUMES)];
  started[1].refresh();
  await Promise.all([context.resume(), loadJson("sounds.json")]);
  return started[1];
}

export const playSound = async (id: string) => (await player()).playSound(id);

export async function playTune(id: string, arrangement: ArrangementName): Promise<void> {
  const playing = await player();
  playing.setVolumes(VOLUMES);
  playing.playTune(id, arrangement);
}

export const stopTune = () => started?.[1].setVolumes({ ...VOLUMES, music: 0 });

/** Lets a tune that is playing take up its edits. */
export const refreshAudio = () => started?.[1].refresh();

export async function speak(voice: Voice, words: string, signal: AbortSignal): Promise<void> {
  const playing = await player();
  for (const letter of words) {
    if (signal.aborted) return;
    playing.playBlip(voice, letter);
    await wait(1000 / voice.pace);
  }
}
