/** A hidden tab's own timers may slow to one a minute. A worker's keep time. */
const TICKER = `let timer;
onmessage = ({ data }) => {
  clearInterval(timer);
  if (data) timer = setInterval(() => postMessage(0), data);
};`;

export class Heartbeat {
  /** Started ahead of need: a slow phone that is busy drawing a duel could take long enough over it to lose. */
  private readonly worker = new Worker(URL.createObjectURL(new Blob([TICKER], { type: "text/javascript" })));
  private ms = 0;

  constructor(private readonly beat: () => void) {
    this.worker.onmessage = beat;
  }

  /** Beats now and then every `ms`, or stops for 0. */
  keep(ms: number): void {
    if (ms === this.ms) return;
    this.ms = ms;
    this.worker.postMessage(ms);
    if (ms) this.beat();
  }
}
