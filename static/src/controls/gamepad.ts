/** Plays the game from a gamepad, by pressing keys and moving the focus. It is fetched when one connects. */

import { type Direction, focusAnswer, focusedControl, focusNext, focusToward, isShown } from "./focus";
import { topDialog } from "./top-dialog";

/** The standard layout's buttons in order, by an Xbox pad's names. */
const BUTTONS = "A B X Y LB RB LT RT Select Start LS RS Up Down Left Right".split(" ");
const DIRECTIONS: Direction[] = ["Left", "Right", "Up", "Down"];
/** How far a stick must lean to count, and how far it must come back to be let go. */
const LEAN = { on: 0.6, off: 0.4 };
/** The sine of 22.5 degrees, which gives each of eight directions an equal sector. */
const DIAGONAL_SHARE = 0.38;
const REPEAT_MS = { first: 400, later: 160 };
const SCROLL_PIXELS = 14;

const ACTIONS: Record<string, () => void> = {
  A: confirm,
  B: cancel,
  X: () => tapKey("b"),
  Y: useJournalOrNerve,
  LB: () => focusNext(-1),
  RB: () => focusNext(1),
  Start: () => tapKey("m"),
};

/** When each held button next repeats. */
const held = new Map<string, number>();
let watching = false;

/** Returns whether the page left the key to the browser. */
function sendKey(type: "keydown" | "keyup", key: string, repeat = false): boolean {
  const target = focusedControl() ?? topDialog() ?? document.body;
  return target.dispatchEvent(new KeyboardEvent(type, { key, repeat, bubbles: true, cancelable: true }));
}

const tapKey = (key: string) => void sendKey("keydown", key);

/** Does what Space does. The key stays down until A is let go, so that holding it hurries. */
function confirm(): void {
  const control = focusedControl();
  if (!control && focusAnswer()) return;
  if (!sendKey("keydown", " ")) return;
  if (control instanceof HTMLInputElement && control.form) control.form.requestSubmit();
  else control?.click();
}

/** Closes what is open, or else lets go of the focus, so that A reads on or enters a place again. */
function cancel(): void {
  if (topDialog() || document.querySelector(".nerve[aria-expanded=true]")) tapKey("Escape");
  else focusedControl()?.blur();
}

function useJournalOrNerve(): void {
  if (document.body.dataset.screen === "story") tapKey("j");
  // In a dialog, Nerve's key would take the fourth offer.
  else if (!topDialog()) tapKey("4");
}

const isOnMap = () => document.body.dataset.screen === "map" && !topDialog();

function steer(direction: Direction, repeat: boolean): void {
  const control = focusedControl();
  const exit = document.querySelector(`.arrow.${direction.toLowerCase()}`);
  if (isOnMap() || (!topDialog() && exit && isShown(exit))) {
    sendKey("keydown", `Arrow${direction}`, repeat);
  } else if (control instanceof HTMLInputElement && control.type === "range" && /Left|Right/.test(direction)) {
    const mirrored = getComputedStyle(control).direction === "rtl";
    control.stepUp((direction === "Right") === mirrored ? -1 : 1);
    for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
  } else {
    focusToward(direction);
  }
}

/** The buttons that are down, and the left stick as a direction. On a map it can be two, which make a diagonal. */
function pressedOn({ buttons, axes: [x = 0, y = 0] }: Gamepad): string[] {
  const pressed = BUTTONS.filter((_, index) => buttons[index]?.pressed);
  const lean = Math.hypot(x, y);
  if (lean < (DIRECTIONS.some((direction) => held.has(direction)) ? LEAN.off : LEAN.on)) return pressed;
  const leans = [-x, x, -y, y];
  const least = isOnMap() ? lean * DIAGONAL_SHARE : Math.max(...leans);
  return [...pressed, ...DIRECTIONS.filter((_, index) => (leans[index] ?? 0) >= least)];
}

const connectedPads = () => navigator.getGamepads().filter((pad) => pad !== null);

function press(name: string, now: number): void {
  const repeat = held.has(name);
  const direction = DIRECTIONS.find((one) => one === name);
  held.set(name, direction ? now + (repeat ? REPEAT_MS.later : REPEAT_MS.first) : Infinity);
  document.body.classList.add("gamepad");
  if (direction) steer(direction, repeat);
  else ACTIONS[name]?.();
}

function poll(now: number): void {
  const pads = connectedPads();
  watching = pads.length > 0;
  if (watching) requestAnimationFrame(poll);
  const pressed = new Set(pads.flatMap(pressedOn));
  for (const name of held.keys()) {
    if (pressed.has(name)) continue;
    held.delete(name);
    if (name === "A") sendKey("keyup", " ");
    else if (DIRECTIONS.some((direction) => direction === name)) sendKey("keyup", `Arrow${name}`);
  }
  for (const name of pressed) if (now >= (held.get(name) ?? 0)) press(name, now);
  for (const { axes } of pads) {
    const lean = axes[3] ?? 0;
    if (Math.abs(lean) < LEAN.off) continue;
    for (const part of topDialog()?.querySelectorAll(".scrolls") ?? [window]) part.scrollBy(0, lean * SCROLL_PIXELS);
  }
}

/** Reads every gamepad at each frame, until the last one is disconnected. */
export function watchGamepads(): void {
  if (watching) return;
  watching = true;
  // A browser reveals a pad when a button is pressed, and that press is not meant for the game.
  for (const name of connectedPads().flatMap(pressedOn)) held.set(name, Infinity);
  requestAnimationFrame(poll);
}

addEventListener("pointerdown", () => document.body.classList.remove("gamepad"));
