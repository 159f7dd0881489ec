/** The socket, and the view that its answers add up to. See docs/contributors/protocol.md. */
import { io, type Socket } from "socket.io-client";
import { recordCommand } from "../playtesting/recent-commands";
import type { Findings, Problem } from "../studio/messages";
import { language, storyLanguages } from "./content";
import type { Answer, Command, DuelCommand, DuelStatus, DuelView, GameEvent, Snapshot, Update, View } from "./messages";
import { type ShortUpdate, wholeUpdate } from "./short-picks";
import { urlFor } from "./urls";

/** What the server writes into the page: the first view, and how to connect. */
export interface StartData {
  snapshot: Snapshot;
  transports: string[];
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
export type ConnectionState = "online" | "offline" | "trouble" | "no-cookie" | "too-many-tabs";

interface ConnectionListener {
  onUpdate(update: ViewUpdate): void;
  onDuels(status: DuelStatus): void;
  onState(link: ConnectionState): void;
  onProblems(problems: Problem[]): void;
  onFindings(findings: Findings): void;
}

const ANSWER_TIMEOUT_MS = 6000;
/** Longer than an answer's, because every client reconnects at once after a restart. */
const CONNECT_TIMEOUT_MS = 15000;
/** The refusals of a connection that are worth another try. */
const RETRYABLE_REFUSALS = ["trouble", "too-often", "too-many-tabs"];

/** A random delay of one to three seconds, so that clients do not all retry at once. */
const retryDelay = () => 1000 + Math.random() * 2000;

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
  private connectTimer?: number;
  private heardOfDuels = false;
  private latest: Omit<Snapshot, "type">;

  constructor(
    { snapshot, transports, link }: StartData,
    private readonly listener: ConnectionListener,
  ) {
    this.latest = snapshot;
    const retrying = { tryAllTransports: true, reconnectionDelay: 400, reconnectionDelayMax: 2500 };
    this.socket = io({
      path: urlFor("/socket.io"),
      transports,
      auth: { link },
      query: { language: language() },
      ...retrying,
    });
    this.socket.on("view", (answer) => this.receive(answer));
    this.socket.on("missed", () => this.snapshotTimer ?? this.requestSnapshot(retryDelay()));
    this.socket.on("problems", (problems) => listener.onProblems(problems));
    this.socket.on("findings", (findings) => listener.onFindings(findings));
    this.socket.on("duel", (status) => {
      this.heardOfDuels = true;
      listener.onDuels(status);
    });
    // Socket.IO would wait for ever on a server whose database has hung.
    this.socket.io.on("open", () => {
      clearTimeout(this.connectTimer);
      this.connectTimer = setTimeout(() => this.socket.connected || this.socket.io.engine.close(), CONNECT_TIMEOUT_MS);
    });
    this.socket.on("connect", () => {
      this.setDropped(false);
      // The greeting comes before this event, and leaves out a status that is empty.
      if (!this.heardOfDuels) listener.onDuels({});
    });
    this.socket.on("disconnect", () => {
      this.heardOfDuels = this.troubled = false;
      this.setDropped(true);
    });
    const redirect = (why: string) => location.replace(urlFor(`/your-game/${why}`));
    this.socket.on("shut-out", redirect);
    this.socket.on("connect_error", ({ message, data }: Error & { data?: string }) => {
      clearTimeout(this.connectTimer);
      this.troubled = message === "trouble";
      if (message === "no-cookie") listener.onState(message);
      else if (message === "shut-out" && data) redirect(data);
      // The page that comes instead says what became of the link.
      else if (message === "no-link") location.reload();
      else this.setDropped(true, message === "too-many-tabs" ? message : undefined);
      // Socket.IO does not try again by itself after a refusal.
      if (RETRYABLE_REFUSALS.includes(message)) setTimeout(() => this.socket.connect(), retryDelay());
    });
  }

  /** Resolves once the answer, if any came, has gone to the listener. */
  async send(command: Command, version: number): Promise<void> {
    recordCommand(command);
    const answer = await (command.type === "pick"
      ? this.ask<Snapshot | ShortUpdate>("pick", [version, command.attack])
      : this.ask<Answer>("command", { version, command }));
    if (answer) this.receive(Array.isArray(answer) ? wholeUpdate(answer, version + 1) : answer);
  }

  /** Resolves to the duel status, or to nothing if there was no answer. */
  async sendDuelCommand(command: DuelCommand): Promise<DuelStatus | undefined> {
    // A reconnecting tab's first status is handled just before `connect` is.
    return this.dropped && !this.socket.connected ? undefined : this.ask("duel", command);
  }

  sendHeartbeat(): void {
    // Awaiting its answer finds a dead line before the server takes the silence for leaving.
    if (this.socket.connected) this.ask("beat");
  }

  private async ask<Reply>(name: string, ...message: object[]): Promise<Reply | undefined> {
    try {
      return await this.socket.timeout(ANSWER_TIMEOUT_MS).emitWithAck(name, ...message);
    } catch {
      // Reconnecting brings a snapshot, which shows whether the command was committed.
      if (this.socket.connected) this.socket.io.engine.close();
    }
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
      const snapshot = this.socket.connected && (await this.ask<Snapshot>("look"));
      if (snapshot) this.receive(snapshot);
    }, delay);
  }
}
