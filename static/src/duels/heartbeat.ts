/** A hidden tab's own timers may slow to one a minute. A worker's keep time. */
const TICKER = "onmessage = ({ data }) => setInterval(() => postMessage(0), data)";

export class Heartbeat {
  private readonly script = URL.createObjectURL(new Blob([TICKER], { type: "text/javascript" }));
  private worker?: Worker;
  private ms = 0;

  constructor(private readonly beat: () => void) {}

  /** Beats now and then every `ms`, or stops for 0. */
  keep(ms: number): void {
    if (ms === this.ms) return;
    this.ms = ms;
    this.worker?.terminate();
    if (!ms) return;
    this.worker = Object.assign(new Worker(this.script), { onmessage: this.beat });
    this.worker.postMessage(ms);
    this.beat();
  }
}
