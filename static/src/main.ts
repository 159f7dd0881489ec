import { Director } from "./core/director";
import { find } from "./core/dom";
import { listenForPresses } from "./core/input";
import { loadPreferences } from "./core/preferences";
import { tellOfPage } from "./core/telltale";
import { Screens } from "./screens";
import { unlock } from "./sound";
import { watchForKeys } from "./your-game/watch";

const start = JSON.parse(find("#start").textContent ?? "");

tellOfPage(start.link, start.snapshot.version);
loadPreferences();
listenForPresses();
watchForKeys();
for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, unlock);
new Director(start, (send) => new Screens(send));
