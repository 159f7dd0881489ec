/** The moments that the inspector has seen of one game, any of which it can go back to. */
import { api } from "../api";
import type { Inspection, InspectorEdit } from "../messages";

const STEPS_KEPT = 100;
const KEY = "sss-studio-inspector";

export interface Step extends Inspection {
  /** Whether the designer made it here, and not by playing. */
  edited?: boolean;
}

interface Kept {
  link: string;
  steps: Step[];
  at: number;
}

/** The game that this browser tab inspected last. It outlasts a reload. */
export function lastInspected(): Kept | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "null") ?? undefined;
  } catch {
    return undefined; // storage can be blocked
  }
}

export class Timeline {
  steps: Step[] = [];
  /** The present step. Those after it can be gone forward to, until something else happens. */
  at = -1;
  readonly path: string;
  /** One request at a time, so that an old answer never follows a newer one. */
  private queue: Promise<unknown> = Promise.resolve();
  private waiting = 0;

  constructor(
    private readonly link: string,
    private readonly onChange: () => void,
  ) {
    this.path = `inspector/${encodeURIComponent(link)}`;
    const kept = lastInspected();
    if (kept?.link === link) [this.steps, this.at] = [kept.steps, kept.at];
  }

  /** Takes up whatever has happened in the game. */
  look = () => this.enqueue(async () => this.record(await api<Inspection>(this.path)));

  edit = (edit: InspectorEdit) =>
    this.enqueue(async () => this.record({ ...(await api<Inspection>(this.path, edit)), edited: true }));

  /** `choose` is given the present step's index as it is by then, so that quick presses each count. */
  goTo = (choose: (at: number) => number) =>
    this.enqueue(async () => {
      const at = choose(this.at);
      const step = this.steps[at];
      if (!step) return;
      this.steps[at] = { ...step, ...(await api<Inspection>(`${this.path}/rewind`, { save: step.save })) };
      this.at = at;
    });

  private record(step: Step): void {
    const present = this.steps[this.at];
    if (present?.version === step.version) Object.assign(present, step);
    else {
      this.steps = [...this.steps.slice(0, this.at + 1), step].slice(-STEPS_KEPT);
      this.at = this.steps.length - 1;
    }
  }

  private enqueue(task: () => Promise<void>): Promise<void> {
    this.waiting++;
    const done = this.queue.then(task).finally(() => {
      if (--this.waiting || this.at < 0) return;
      this.keep();
      this.onChange();
    });
    this.queue = done.catch(() => {});
    return done;
  }

  private keep(): void {
    try {
      sessionStorage.setItem(KEY, JSON.stringify({ link: this.link, steps: this.steps, at: this.at }));
    } catch {
      // The steps then last until the tab is left.
    }
  }
}
