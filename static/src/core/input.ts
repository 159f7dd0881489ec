/** Presses, whatever they are made with. */

const SETTLE_MS = 320;
const pressListeners: Array<() => void> = [];
let holding = false;
let settling: number | undefined;

export const isHolding = () => holding;

export const isGoKey = (event: KeyboardEvent) => event.key === " " || event.key === "Enter";

/** Calls back when a finger, a mouse button or Space goes down anywhere. */
export const onPress = (listener: () => void) => pressListeners.push(listener);

/** Calls back for a fresh, plain key press that no dialog or text field wants. */
export function onKey(listener: (event: KeyboardEvent) => void): void {
  addEventListener("keydown", (event) => {
    const plain = !(event.repeat || event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented);
    const taken = event.target instanceof HTMLInputElement || document.querySelector("dialog[open]");
    if (plain && !taken) listener(event);
  });
}

/** Deafens the page to pointers for a moment, so that half a double click cannot land on what comes next. */
export function settle(): void {
  document.body.classList.add("settling");
  clearTimeout(settling);
  settling = setTimeout(() => document.body.classList.remove("settling"), SETTLE_MS);
}

function press(): void {
  holding = true;
  for (const listener of pressListeners) listener();
}

/** A slow double click outlasts the settling, but the browser still counts it as one. */
function swallowSecondClicks(): void {
  let firstTookEffect = false;
  addEventListener("click", () => {
    firstTookEffect = document.body.classList.contains("settling");
  });
  addEventListener(
    "click",
    (event) => {
      if (event.detail !== 2 || !firstTookEffect) return;
      event.stopPropagation();
      event.preventDefault();
    },
    true,
  );
}

export function listenForPresses(): void {
  swallowSecondClicks();
  addEventListener("pointerdown", () => document.body.classList.contains("settling") || press(), true);
  addEventListener(
    "keydown",
    (event) => {
      if (!isGoKey(event) || event.target instanceof HTMLInputElement) return;
      // A held key hurries; it must not also work through one button after another.
      if (event.repeat) event.preventDefault();
      else press();
    },
    true,
  );
  for (const release of ["pointerup", "pointercancel", "keyup", "blur"]) {
    addEventListener(release, () => {
      holding = false;
    });
  }
  addEventListener("contextmenu", (event) => event.target instanceof HTMLInputElement || event.preventDefault());
}
