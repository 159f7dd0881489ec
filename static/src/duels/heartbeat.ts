/** Tells the server at intervals that a duelling player is still there. */
import { urlFor } from "../core/urls";

declare const TICKER_URL: string;

export class Heartbeat {
  /** Started ahead of need: a slow phone that is busy drawing a duel could take long enough over it to lose. */
  private readonly worker = new Worker(urlFor(TICKER_URL));
  private ms = 0;

  constructor(private readonly beat: () => void) {
    this.worker.onmessage = beat;
  }

  /** Beats now and then every `ms`, or stops for 0. */
  setPeriod(ms: number): void {
    if (ms === this.ms) return;
    this.ms = ms;
    this.worker.postMessage(ms);
    if (ms) this.beat();
  }
}
