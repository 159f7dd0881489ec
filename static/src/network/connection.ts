/** The socket, and the view that its answers add up to. See docs/contributors/protocol.md. */
import type { Socket } from "socket.io-client";
import { language, storyLanguages } from "../core/content";
import type {
  Answer,
  Command,
  DuelCommand,
  DuelStatus,
  DuelView,
  GameEvent,
  Snapshot,
  Update,
  View,
} from "../core/messages";
import { recordCommand } from "../playtesting/recent-commands";
import type { Findings, Problem } from "../studio/messages";
import { manager } from "./early-manager";
import { type ShortUpdate, wholeUpdate } from "./short-picks";
import { ask, openSocket, retryDelay } from "./socket";

/** What the server writes into the page: the first view, and how to connect. */
export interface StartData {
  snapshot: Snapshot;
  /** Names the snapshot, unless it has no view. */
  digest: string | null;
  /** The link that this game is a copy of. */
  link: string | null;
  /** Whether to begin at the title screen. */
  title: boolean;
}

/** Events to perform, and the view to show after them. */
export interface ViewUpdate extends Omit<Snapshot, "type"> {
  events: GameEvent[];
  /** The duel that the view belongs to, if it is not the adventure's. */
  duel?: DuelView;
}

/** With `trouble`, the server is there but cannot use its database. */
export type ConnectionState = "online" | "offline" | "trouble" | "no-cookie" | "too-many-tabs" | "house-full";

interface ConnectionListener {
  onUpdate(update: ViewUpdate): void;
  onDuels(status: DuelStatus): void;
  onState(link: ConnectionState): void;
  onProblems(problems: Problem[]): void;
  onFindings(findings: Findings): void;
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Whether an update is in this tab's language. One caused by another tab may not be. */
const isInOurLanguage = (update: Update) => (update.language ?? storyLanguages()[0]) === language();

/** Applies a JSON Merge Patch. What did not change keeps its identity. */
function patched(target: unknown, patch: unknown): unknown {
  if (!isObject(patch)) return patch;
  const result = isObject(target) ? { ...target } : {};
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete result[key];
    else result[key] = patched(result[key], value);
  }
  return result;
}

export class Connection {
  private readonly socket: Socket;
  dropped = false;
  private troubled = false;
  private snapshotTimer?: number;
  private heardOfDuels = false;
  private latest: Omit<Snapshot, "type">;

  constructor(
    { snapshot, digest, link }: StartData,
    private readonly listener: ConnectionListener,
  ) {
    this.latest = snapshot;
    // The greeting of the first try can leave out the view that came with the page.
    const auth = { link, has: digest };
    this.socket = openSocket(manager, auth, (why) => {
      auth.has = null;
      this.troubled = why === "trouble";
      if (why === "no-cookie") listener.onState(why);
      else this.setDropped(true, why === "too-many-tabs" || why === "house-full" ? why : undefined);
    });
    this.socket.on("view", (answer) => this.receive(answer));
    this.socket.on("missed", () => this.snapshotTimer ?? this.requestSnapshot(retryDelay()));
    this.socket.on("problems", (problems) => listener.onProblems(problems));
    this.socket.on("findings", (findings) => listener.onFindings(findings));
    this.socket.on("duel", (status) => {
      this.heardOfDuels = true;
      listener.onDuels(status);
    });
    this.socket.on("connect", () => {
      auth.has = null;
      this.setDropped(false);
      // The greeting comes before this event, and leaves out a status that is empty.
      if (!this.heardOfDuels) listener.onDuels({});
    });
    this.socket.on("disconnect", () => {
      this.heardOfDuels = this.troubled = false;
      this.setDropped(true);
    });
  }

  /** Resolves once the answer, if any came, has gone to the listener. */
  async send(command: Command, version: number): Promise<void> {
    recordCommand(command);
    const answer = await (command.type === "pick"
      ? ask<Snapshot | ShortUpdate>(this.socket, "pick", [version, command.attack])
      : ask<Answer>(this.socket, "command", { version, command }));
    if (answer) this.receive(Array.isArray(answer) ? wholeUpdate(answer, version + 1) : answer);
  }

  /** Resolves to the duel status, or to nothing if there was no answer. */
  async sendDuelCommand(command: DuelCommand): Promise<DuelStatus | undefined> {
    // A reconnecting tab's first status is handled just before `connect` is.
    return this.dropped && !this.socket.connected ? undefined : ask(this.socket, "duel", command);
  }

  sendHeartbeat(): void {
    // Awaiting its answer finds a dead line before the server takes the silence for leaving.
    if (this.socket.connected) ask(this.socket, "beat");
  }

  private setDropped(dropped: boolean, why: ConnectionState = "offline"): void {
    this.dropped = dropped;
    try {
      this.listener.onState(this.troubled ? "trouble" : dropped ? why : "online");
    } catch (error) {
      // Socket.IO never reconnects if a handler of "disconnect" throws.
      reportError(error);
    }
  }

  private receive(answer: Answer): void {
    const troubled = answer.type === "snapshot" && answer.refused === "trouble";
    if (troubled) this.requestSnapshot(retryDelay());
    if (troubled !== this.troubled) {
      this.troubled = troubled;
      this.setDropped(this.dropped);
    }
    if (answer.type === "snapshot" && answer.refused === "no-link" && !answer.view) {
      location.reload();
    } else if (answer.type === "snapshot" && answer.refused === "too-often") {
      // It has no view, and may have answered a request for a snapshot that is still needed.
      this.listener.onUpdate({ ...this.latest, refused: answer.refused, events: [] });
      this.requestSnapshot(retryDelay());
    } else if (answer.type === "snapshot") {
      if (troubled && !answer.view) return;
      this.latest = answer;
      this.listener.onUpdate({ ...answer, events: [] });
    } else if (answer.version === this.latest.version + 1 && isInOurLanguage(answer)) {
      const view = patched(this.latest.view, answer.patch) as View;
      this.latest = { version: answer.version, content: this.latest.content, view };
      this.listener.onUpdate({ ...this.latest, events: answer.events });
    } else {
      this.requestSnapshot(0);
    }
  }

  private requestSnapshot(delay: number): void {
    clearTimeout(this.snapshotTimer);
    this.snapshotTimer = setTimeout(async () => {
      this.snapshotTimer = undefined;
      // A new connection is greeted with a snapshot anyway.
      const snapshot = this.socket.connected && (await ask<Snapshot>(this.socket, "look"));
      if (snapshot) this.receive(snapshot);
    }, delay);
  }
}
