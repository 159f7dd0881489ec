/** Listens for presses by finger, mouse or key, and drops those that the player cannot have meant. */

const SETTLE_MS = 320;
const pressListeners: Array<() => void> = [];
let holding = false;
let settling: number | undefined;

export const isHolding = () => holding;

const isSettling = () => document.body.classList.contains("settling");

export const isGoKey = (event: KeyboardEvent) => event.key === " " || event.key === "Enter";

/** Calls back when a finger, a mouse button or Space goes down anywhere. */
export const onPress = (listener: () => void) => pressListeners.push(listener);

/**
 * Names a key in lower case, on any layout. Digits go by their place, since AZERTY types them only with Shift.
 * So do the letters of other alphabets.
 */
export function keyName({ key, code }: KeyboardEvent): string {
  const place = /^Digit(.)/.exec(code) ?? (key > "~" ? /^Key(.)/.exec(code) : null);
  return (place?.[1] ?? key).toLowerCase();
}

/** The name of a fresh, plain key press that nothing has answered and no text field wants. */
export function shortcutOf(event: KeyboardEvent): string | undefined {
  const plain = !(event.repeat || event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented);
  const typing = event.target instanceof Element && event.target.matches(":read-write");
  return plain && !typing ? keyName(event) : undefined;
}

/** Calls back for a shortcut while no dialog is open. */
export function onKey(listener: (key: string, event: KeyboardEvent) => void): void {
  addEventListener("keydown", (event) => {
    const key = shortcutOf(event);
    if (key && !document.querySelector("dialog[open]")) listener(key, event);
  });
}

/** Ignores pointers for a moment, so that half a double click cannot land on what comes next. */
export function ignorePointersBriefly(): void {
  document.body.classList.add("settling");
  clearTimeout(settling);
  settling = setTimeout(() => document.body.classList.remove("settling"), SETTLE_MS);
}

function press(): void {
  holding = true;
  for (const listener of pressListeners) listener();
}

/** Drops clicks that the player cannot have meant. */
function dropStrayClicks(): void {
  let offered = new Set<Element>();
  let lastTookEffect = false;
  let byMouse = false;
  const isStray = (event: MouseEvent, control: Element) => {
    // A key that hurried a dialog in goes on to press whatever has the focus there.
    if (!event.detail) return isSettling() && control.closest("dialog");
    // A finger that hurried something lifts from a button that has appeared under it since.
    if (!offered.has(control)) return true;
    // A slow double click outlasts the settling.
    return byMouse && event.detail === 2 && lastTookEffect;
  };

  const noteOffered = (event: PointerEvent) => {
    // In older Safari and Firefox, the click itself does not say what made it.
    byMouse = event.pointerType === "mouse";
    const buttons = isSettling() ? [] : [...document.querySelectorAll("button")];
    offered = new Set(buttons.filter((button) => button.getClientRects().length));
  };
  const vet = (event: MouseEvent) => {
    const control = (event.target as Element).closest("button");
    if (control && isStray(event, control)) {
      event.stopPropagation();
      event.preventDefault();
    } else if (event.detail && !control?.closest("dialog")) {
      // Focus left on a clicked button would take the next Space.
      control?.blur();
    }
  };
  addEventListener("pointerdown", noteOffered, true);
  addEventListener("click", vet, true);
  addEventListener("click", () => {
    lastTookEffect = isSettling();
  });
}

export function listenForPresses(): void {
  dropStrayClicks();
  addEventListener("pointerdown", () => isSettling() || press(), true);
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
