/** The game's own player, started by the first press that needs it. */

import { loadJson } from "../../core/content";
import type { Voice } from "../../core/messages";
import { wait } from "../../core/motion";
import { Player } from "../../sound/player";
import type { ArrangementName } from "../../sound/score";

const LOUD = { music: 0.7, effects: 0.9 };

let started: [AudioContext, Player] | undefined;

async function player(): Promise<Player> {
  const context = started?.[0] ?? new AudioContext();
  started ??= [context, new Player(context, LOUD)];
  started[1].catchUp();
  await Promise.all([context.resume(), loadJson("sounds.json")]);
  return started[1];
}

export const playSound = async (id: string) => (await player()).playSound(id);

export async function playTune(id: string, arrangement: ArrangementName): Promise<void> {
  const playing = await player();
  playing.setVolumes(LOUD);
  playing.playTune(id, arrangement);
}

export const stopTune = () => started?.[1].setVolumes({ ...LOUD, music: 0 });

/** Lets a tune that is playing take up its edits. */
export const catchUp = () => started?.[1].catchUp();

export async function speak(voice: Voice, words: string, signal: AbortSignal): Promise<void> {
  const playing = await player();
  for (const letter of words) {
    if (signal.aborted) return;
    playing.babble(voice, letter);
    await wait(1000 / voice.pace);
  }
}
