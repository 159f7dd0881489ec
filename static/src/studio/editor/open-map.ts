/** Undo history and saving for a map that is open in the editor. */

import { ApiError, api } from "../api";
import type { Problem } from "../messages";
import { type Draft, nodesOf, same } from "./draft";
import { merge } from "./merge";
import { type Rename, renamed, reversed, shortened } from "./rename";

const STEPS_KEPT = 200;
const RETRY_MS = 2000;

/** A map as the server has it. The edition is missing while the files on disk have not loaded. */
export interface SavedMap {
  draft: Draft;
  edition: string | null;
}

/** Why the draft is not on disk. */
export interface SaveFailure {
  message: string;
  problems: Problem[];
  conflict: boolean;
}

/** A step of the history: a draft to go back or on to, or a rename to make. */
type HistoryStep = Draft | Rename;

export const mapPath = (id: string) => `editor/maps/${encodeURIComponent(id)}`;

/** A map being edited: its history, and keeping the disk in step with it. It sends a `change` when either moves. */
export class OpenMap extends EventTarget {
  draft: Draft;
  failure?: SaveFailure;
  past: HistoryStep[] = [];
  future: HistoryStep[] = [];
  /** Renames that the draft has and the disk has not. */
  private unsent: Rename[] = [];
  private retry?: ReturnType<typeof setTimeout>;
  /** One request at a time, so that an old answer never follows a newer one. */
  private queue = Promise.resolve();

  constructor(
    readonly id: string,
    private saved: SavedMap,
  ) {
    super();
    this.draft = saved.draft;
  }

  get pending(): boolean {
    return this.unsent.length > 0 || !same(this.draft, this.saved.draft);
  }

  /** Whether the draft could not be written. */
  get blocked(): boolean {
    return this.pending && this.failure !== undefined;
  }

  /** The ids that this page has renamed, which the server may not list yet. */
  get formerIds(): string[] {
    return this.past.flatMap((step) => ("map" in step ? [] : step.to));
  }

  /** Makes one step of the history. `change` is given a copy to alter. */
  edit(change: (draft: Draft) => void): void {
    const next = structuredClone(this.draft);
    change(next);
    if (same(next, this.draft)) return;
    this.future = [next];
    this.redo();
  }

  /** Gives a node a new id. Saving it is `sss rename`, and so is undoing it. */
  rename(rename: Rename): void {
    this.future = [rename];
    this.redo();
  }

  undo = () => this.step(this.past, this.future);
  redo = () => this.step(this.future, this.past);

  /** Saves what is pending, or else takes up any edit made on disk. */
  sync = () => this.enqueue(() => (this.pending ? this.save() : this.follow()));

  /** Ends a conflict by taking the files on disk. What was pending is put on top of them, or left for `redo`. */
  loadNewer(keepMine: boolean): Promise<void> {
    return this.enqueue(async () => {
      const newer = await api<SavedMap>(mapPath(this.id));
      if (!newer.edition) throw new ApiError("The newer files do not load yet. Mend them first.", 422, null);
      this.withdrawRenames(newer.draft);
      this.adopt(newer);
      if (!this.pending) return;
      if (keepMine) return this.save();
      if (this.unsent.length) this.past = [];
      [this.draft, this.future, this.unsent] = [newer.draft, [this.draft, ...this.unsent.toReversed()], []];
    });
  }

  private step(from: HistoryStep[], to: HistoryStep[]): void {
    const next = from.pop();
    if (!next) return;
    if ("map" in next) {
      to.push(this.draft);
      this.draft = next;
    } else if (nodesOf(this.draft).has(next.from) && !nodesOf(this.draft).has(next.to)) {
      to.push(reversed(next));
      this.draft = this.renamed(this.draft, [next]);
      this.unsent.push(next);
    } else {
      // An edit on disk has taken the node or its id, so the steps beyond no longer fit.
      from.length = 0;
    }
    to.splice(0, to.length - STEPS_KEPT);
    this.dispatchEvent(new Event("change"));
    this.sync();
  }

  private enqueue(task: () => Promise<void>): Promise<void> {
    this.queue = this.queue.then(async () => {
      const before = [this.failure, this.draft, this.saved];
      this.failure = await task().then(() => undefined, failureOf);
      // Whatever held the draft back may be mended without any sign here, as when a typo is undone.
      clearTimeout(this.retry);
      if (this.blocked) this.retry = setTimeout(this.sync, RETRY_MS);
      const stillHeld = this.blocked && same(before, [this.failure, this.draft, this.saved]);
      if (!stillHeld) this.dispatchEvent(new Event("change"));
    });
    return this.queue;
  }

  private async save(): Promise<void> {
    try {
      while (this.unsent.length) await this.sendRename();
      if (!this.pending) return;
      const { draft } = this;
      const { edition } = await api<SavedMap>(mapPath(this.id), { draft, edition: this.saved.edition }, "PUT");
      this.saved = { draft, edition };
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 409)) throw error;
      // Files that were only laid out afresh hold nothing to lose.
      const newer = await api<SavedMap>(mapPath(this.id));
      if (!newer.edition || newer.edition === this.saved.edition || !same(newer.draft, this.saved.draft)) throw error;
      this.saved = newer;
      await this.save();
    }
  }

  private async sendRename(): Promise<void> {
    this.unsent = shortened(this.unsent);
    const [rename] = this.unsent;
    // Nothing else can know a node that was never written.
    if (!rename || !nodesOf(this.saved.draft).has(rename.from)) return void this.unsent.shift();
    const { draft, edition } = this.saved;
    const newer = await api<SavedMap>(`${mapPath(this.id)}/rename`, { old: rename.from, new: rename.to, edition });
    this.unsent.shift();
    this.saved = { draft: this.renamed(draft, [rename]), edition };
    this.adopt(newer);
  }

  /** Gives up each unsent rename whose node the files no longer have, or whose id they have given to another. */
  private withdrawRenames(theirs: Draft): void {
    const [before, after] = [nodesOf(this.saved.draft), nodesOf(theirs)];
    const clashes = ({ from, to }: Rename) => (before.has(from) && !after.has(from)) || after.has(to);
    const unsent = shortened(this.unsent);
    if (!unsent.some(clashes)) return;
    this.draft = this.renamed(this.draft, unsent.filter(clashes).map(reversed));
    [this.unsent, this.past, this.future] = [unsent.filter((rename) => !clashes(rename)), [], []];
  }

  private async follow(): Promise<void> {
    const newer = await api<SavedMap>(mapPath(this.id));
    if (newer.edition && newer.edition !== this.saved.edition && !this.pending) this.adopt(newer);
  }

  /** Merges an edit made on disk into the draft and its whole history, so that no undo can take it back. */
  private adopt(newer: SavedMap): void {
    const [base, theirs] = [this.renamed(this.saved.draft, this.unsent), this.renamed(newer.draft, this.unsent)];
    this.draft = merge(base, this.draft, theirs);
    [this.past, this.future] = [this.carried(this.past, base, theirs), this.carried(this.future, base, theirs)];
    this.saved = newer;
  }

  /** Merges an edit into history steps. Those beyond a rename know its node by the other id. */
  private carried(steps: HistoryStep[], base: Draft, theirs: Draft): HistoryStep[] {
    const carry = (step: HistoryStep) => {
      if ("map" in step) return merge(base, step, theirs);
      [base, theirs] = [this.renamed(base, [step]), this.renamed(theirs, [step])];
      return step;
    };
    return steps.toReversed().map(carry).reverse();
  }

  private renamed(draft: Draft, renames: Rename[]): Draft {
    return renames.reduce((sofar, rename) => renamed(this.id, sofar, rename), draft);
  }
}

function failureOf({ message, status, body }: ApiError): SaveFailure {
  const problems = (body as { problems?: Problem[] } | null)?.problems ?? [];
  return { message, problems, conflict: status === 409 };
}
