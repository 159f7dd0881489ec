import { Manager } from "socket.io-client";
import { urlFor } from "../core/urls";

/** Starts connecting to the server, and reconnects whenever it must. Nothing is sent until `openSocket` is given it. */
export function openManager(transports: string[]): Manager {
  const retrying = { tryAllTransports: true, reconnectionDelay: 400, reconnectionDelayMax: 2500 };
  const query = { language: document.documentElement.lang };
  return new Manager({ path: urlFor("/socket.io"), transports, query, ...retrying });
}
