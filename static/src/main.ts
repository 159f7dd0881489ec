import { watchForKeys } from "./account/key-links";
import { listenForGamepads } from "./controls/gamepad-loader";
import { keepDrawings } from "./core/content";
import { Director } from "./core/director";
import { find } from "./core/dom";
import { listenForPresses } from "./core/input";
import { loadPreferences } from "./core/preferences";
import { startTelemetry } from "./network/telemetry";
import { Screens } from "./screens";
import { unlock } from "./sound";
import { isMidPlay } from "./title/recent-play";

const start = JSON.parse(find("#start").textContent ?? "");
// A challenge or a private key goes straight to its place.
start.title &&= !isMidPlay() && !new URLSearchParams(location.search).has("duel") && !location.hash.startsWith("#key-");

keepDrawings(start.drawings);
startTelemetry(start.link, start.snapshot.version);
loadPreferences();
listenForPresses();
watchForKeys();
for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, unlock);
listenForGamepads();
// Nothing is on the screen yet, so the browser would not ask for the typeface until the first words needed it.
document.fonts.load(`1em ${getComputedStyle(document.body).fontFamily}`).catch(() => {});
new Director(start, (send) => new Screens(send));
