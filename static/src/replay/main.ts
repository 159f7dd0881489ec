/** The page that plays a recorded fight. It has no socket and no save. */
import { listenForGamepads } from "../controls/gamepad-loader";
import { find } from "../core/dom";
import { loadPreferences } from "../core/preferences";
import { unlock } from "../sound";
import { ReplayControls } from "./controls";
import "../combat/fight-screen.css";
import "./replay.css";

loadPreferences();
for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, unlock);
listenForGamepads();
new ReplayControls(JSON.parse(find("#start").textContent ?? ""));
