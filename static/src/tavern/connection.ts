/** The tavern's socket. See docs/contributors/protocol.md. */
import type { Socket } from "socket.io-client";
import { contentHash, type TextKey, text } from "../core/content";
import { Heartbeat } from "../duels/heartbeat";
import { notices } from "../hud/notices";
import { ask, openSocket } from "../network/socket";
import { openManager } from "../network/socket-manager";
import { playSound } from "../sound";
import type { TableView, TavernAnswer, TavernCommand } from "./messages";

const BEAT_MS = 2000;

/** Sends a command and acts on its answer. Resolves to whether it was carried out. */
export type Send = (command: TavernCommand) => Promise<boolean>;

export const isOnline = () => document.body.dataset.link === "online";

interface Listener {
  onConnect(): void;
  onTable(table: TableView): void;
  /** The seat was given up in another tab, or the table is gone. */
  onUnseated(): void;
}

export class TavernConnection {
  private readonly socket: Socket;
  private readonly heartbeat = new Heartbeat(
    () => this.socket.connected && ask(this.socket, "tavern", { type: "beat" }),
  );

  constructor(transports: string[], listener: Listener) {
    this.socket = openSocket(openManager(transports), { tavern: true }, (why) =>
      notices.showConnection(
        why === "trouble" || why === "no-cookie" || why === "too-many-tabs" || why === "house-full" ? why : "offline",
      ),
    );
    this.socket.on("connect", () => {
      notices.showConnection("online");
      listener.onConnect();
    });
    this.socket.on("disconnect", () => notices.showConnection("offline"));
    this.socket.on("table", listener.onTable);
    // Any word or picture may have changed, and a reload keeps the seat.
    this.socket.on("content", (hash) => hash === contentHash() || location.reload());
    this.socket.on("unseated", listener.onUnseated);
  }

  /** Resolves to the answer, if one came. The player is told of a refusal. */
  async send(command: TavernCommand): Promise<TavernAnswer | undefined> {
    const answer = this.socket.connected ? await ask<TavernAnswer>(this.socket, "tavern", command) : undefined;
    if (!answer || answer.refused) {
      notices.toast(text(`refused.${answer?.refused ?? "unreachable"}` as TextKey) || text("refused.trouble"));
      playSound("refuse");
    }
    return answer;
  }

  /** Keeps telling the server that the player is at their table, or stops. */
  setSeated(seated: boolean): void {
    this.heartbeat.setPeriod(seated ? BEAT_MS : 0);
  }
}
