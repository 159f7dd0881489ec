/** The Daily Riddle's page. It has no socket, and never touches the save. */
import { listenForGamepads } from "../controls/gamepad-loader";
import { text } from "../core/content";
import { button, fill, find, icon } from "../core/dom";
import { listenForPresses } from "../core/input";
import { setTempo } from "../core/motion";
import { loadPreferences, preferences } from "../core/preferences";
import { setVolumes, unlock } from "../sound";
import { RiddlePlayer } from "./player";
import "../combat/fight-screen.css";
import "./riddle.css";
import "./result.css";
import "./rounds.css";

function soundSwitch(): HTMLElement {
  const toggle = () => {
    const on = element.ariaPressed !== "true";
    element.ariaPressed = String(on);
    setVolumes(on ? preferences : { music: 0, effects: 0 });
  };
  const element = button("plain menu", toggle, icon("note"));
  return Object.assign(element, { ariaLabel: text("replay.sound"), ariaPressed: "true" });
}

loadPreferences();
setTempo(preferences.battleSpeed);
listenForPresses();
for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, unlock);
listenForGamepads();
fill(find("#corner"), soundSwitch());
new RiddlePlayer(JSON.parse(find("#start").textContent ?? ""));
