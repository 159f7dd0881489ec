/** The first script of the game's page. It starts the handshakes, which take two round trips, while the rest arrives. */
import { openManager } from "./socket-manager";

export const manager = openManager(JSON.parse(document.getElementById("start")?.textContent ?? "").transports);
