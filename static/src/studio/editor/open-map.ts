import { ApiError, api } from "../api";
import type { Problem } from "../messages";
import { type Draft, same } from "./draft";
import { merge } from "./merge";

const STEPS_KEPT = 200;

/** A map as the server has it. The edition is missing while the files on disk have not loaded. */
export interface Copy {
  draft: Draft;
  edition: string | null;
}

/** Why the draft is not on disk. */
export interface Hitch {
  message: string;
  problems: Problem[];
  conflict: boolean;
}

export const mapPath = (id: string) => `editor/maps/${encodeURIComponent(id)}`;

/** A map being edited: its history, and keeping the disk in step with it. It sends a `change` when either moves. */
export class OpenMap extends EventTarget {
  draft: Draft;
  hitch?: Hitch;
  past: Draft[] = [];
  future: Draft[] = [];
  /** One request at a time, so that an old answer never follows a newer one. */
  private queue = Promise.resolve();

  constructor(
    readonly id: string,
    private saved: Copy,
  ) {
    super();
    this.draft = saved.draft;
  }

  get pending(): boolean {
    return !same(this.draft, this.saved.draft);
  }

  /** Makes one step of the history. `change` is given a copy to alter. */
  edit(change: (draft: Draft) => void): void {
    const next = structuredClone(this.draft);
    change(next);
    if (same(next, this.draft)) return;
    this.future = [next];
    this.redo();
  }

  undo = () => this.step(this.past, this.future);
  redo = () => this.step(this.future, this.past);

  /** Saves what is pending, or else takes up any edit made on disk. */
  sync = () => this.inTurn(() => (this.pending ? this.save() : this.follow()));

  /** Ends a conflict by taking the files on disk. What was pending is put on top of them, or left for `redo`. */
  loadNewer(keepMine: boolean): Promise<void> {
    return this.inTurn(async () => {
      const newer = await api<Copy>(mapPath(this.id));
      if (!newer.edition) throw new ApiError("The newer files do not load yet. Mend them first.", 422, null);
      this.adopt(newer);
      if (same(this.draft, newer.draft)) return;
      if (keepMine) return this.save();
      [this.draft, this.future] = [newer.draft, [this.draft]];
    });
  }

  private step(from: Draft[], to: Draft[]): void {
    const next = from.pop();
    if (!next) return;
    to.push(this.draft);
    to.splice(0, to.length - STEPS_KEPT);
    this.draft = next;
    this.dispatchEvent(new Event("change"));
    this.sync();
  }

  private inTurn(task: () => Promise<void>): Promise<void> {
    this.queue = this.queue
      .then(task)
      .then(
        () => undefined,
        ({ message, status, body }: ApiError): Hitch => {
          const problems = (body as { problems?: Problem[] } | null)?.problems ?? [];
          return { message, problems, conflict: status === 409 };
        },
      )
      .then((hitch) => {
        this.hitch = hitch;
        this.dispatchEvent(new Event("change"));
      });
    return this.queue;
  }

  private async save(): Promise<void> {
    const { draft } = this;
    try {
      const { edition } = await api<Copy>(mapPath(this.id), { draft, edition: this.saved.edition }, "PUT");
      this.saved = { draft, edition };
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 409)) throw error;
      // Files that were only laid out afresh hold nothing to lose.
      const newer = await api<Copy>(mapPath(this.id));
      if (!newer.edition || newer.edition === this.saved.edition || !same(newer.draft, this.saved.draft)) throw error;
      this.saved = newer;
      await this.save();
    }
  }

  private async follow(): Promise<void> {
    const newer = await api<Copy>(mapPath(this.id));
    if (newer.edition && newer.edition !== this.saved.edition && !this.pending) this.adopt(newer);
  }

  /** The whole history takes the edit made on disk, so that no undo can take it back. */
  private adopt(newer: Copy): void {
    const carried = (draft: Draft) => merge(this.saved.draft, draft, newer.draft);
    this.draft = this.pending ? carried(this.draft) : newer.draft;
    [this.past, this.future] = [this.past.map(carried), this.future.map(carried)];
    this.saved = newer;
  }
}
