/** A socket that keeps itself connected, for the game's page and the tavern's. */
import type { Manager, Socket } from "socket.io-client";
import { urlFor } from "../core/urls";

const ANSWER_TIMEOUT_MS = 6000;
/** Longer than an answer's, because every client reconnects at once after a restart. */
const CONNECT_TIMEOUT_MS = 15000;
/** The refusals of a connection that are worth another try. */
const RETRYABLE_REFUSALS = ["trouble", "too-often", "too-many-tabs", "house-full"];

/** A random delay of one to three seconds, so that clients do not all retry at once. */
export const retryDelay = () => 1000 + Math.random() * 2000;

/** `onFailure` is told why an attempt to connect failed, unless that takes the player to another page. */
export function openSocket(manager: Manager, auth: object, onFailure: (why: string) => void): Socket {
  const socket = manager.socket("/", { auth });
  let connectTimer: number | undefined;
  // Socket.IO would wait for ever on a server whose database has hung.
  const limitWait = () => {
    clearTimeout(connectTimer);
    connectTimer = setTimeout(() => socket.connected || manager.engine.close(), CONNECT_TIMEOUT_MS);
  };
  manager.on("open", limitWait);
  if (manager.engine.readyState === "open") limitWait();
  const redirect = (why: string) => location.replace(urlFor(`/your-game/${why}`));
  socket.on("shut-out", redirect);
  socket.on("connect_error", ({ message, data }: Error & { data?: string }) => {
    clearTimeout(connectTimer);
    if (message === "shut-out" && data) redirect(data);
    // The page that comes instead says what became of the link.
    else if (message === "no-link") location.reload();
    else onFailure(message);
    // Socket.IO does not try again by itself after a refusal.
    if (RETRYABLE_REFUSALS.includes(message))
      setTimeout(() => socket.connect(), retryDelay() * (message === "house-full" ? 3 : 1));
  });
  return socket;
}

/** Sends a message. Resolves to its answer, or to nothing if none came in time. */
export async function ask<Reply>(socket: Socket, name: string, ...message: object[]): Promise<Reply | undefined> {
  try {
    return await socket.timeout(ANSWER_TIMEOUT_MS).emitWithAck(name, ...message);
  } catch {
    // Reconnecting brings the true state, which shows whether the message took effect.
    if (socket.connected) socket.io.engine.close();
  }
}
