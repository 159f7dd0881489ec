/** The script of templates/plain.html, which gives a page that is only read the player's settings and gamepad. */
import { listenForGamepads } from "./controls/gamepad-loader";
import { loadPreferences } from "./core/preferences";

loadPreferences();
listenForGamepads();
