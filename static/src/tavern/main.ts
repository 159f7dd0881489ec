/** The tavern's page. See docs/designers/tavern.md. */
import { listenForGamepads } from "../controls/gamepad-loader";
import { find } from "../core/dom";
import { listenForPresses } from "../core/input";
import { loadPreferences } from "../core/preferences";
import { unlock } from "../sound";
import { Tavern } from "./tavern";

loadPreferences();
listenForPresses();
for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, unlock);
listenForGamepads();
new Tavern(JSON.parse(find("#start").textContent ?? ""));
