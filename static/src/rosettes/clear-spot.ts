/** Finds a place on the screen where a card hides nothing that can be read or pressed. */

const IN_USE = "button, a, input, img, p, h2, h3, b, li, .puppet, .plate, .bubble, .chip, #goal > *, #history, #letter";
const STEP = 8;
const MARGIN = 6;

interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** What must stay in sight. Under an open dialog the rest of the page is dimmed, so only the dialog counts. */
export function boxesInUse(host: Element, card: Element): Box[] {
  const parts = [...host.querySelectorAll(host.matches("dialog") ? `${IN_USE}, .sheet` : IN_USE)];
  return [...parts, ...document.querySelectorAll("#notices > *")]
    .filter((part) => !card.contains(part) && getComputedStyle(part).visibility === "visible")
    .map((part) => part.getBoundingClientRect())
    .filter(({ width, height }) => width * height > 0 && (width < innerWidth || height < innerHeight));
}

export const isClear = (box: Box, inUse: Box[]) =>
  box.right <= innerWidth &&
  box.bottom <= innerHeight &&
  inUse.every((it) => it.right <= box.left || box.right <= it.left || it.bottom <= box.top || box.bottom <= it.top);

/** The clear place for a card of this size that is nearest the top middle, within the `safe` part of the screen. */
export function clearSpot(width: number, height: number, inUse: Box[], safe: Box): Box | undefined {
  let best: Box | undefined;
  let least = Number.POSITIVE_INFINITY;
  const middle = (innerWidth - width) / 2;
  for (let top = safe.top + MARGIN; top + height + MARGIN <= safe.bottom; top += STEP) {
    for (
      let left = safe.left + MARGIN + ((middle - safe.left - MARGIN) % STEP);
      left + width + MARGIN <= safe.right;
      left += STEP
    ) {
      const distance = top + Math.abs(left - middle);
      const roomy = {
        left: left - MARGIN,
        top: top - MARGIN,
        right: left + width + MARGIN,
        bottom: top + height + MARGIN,
      };
      if (distance < least && isClear(roomy, inUse)) {
        [best, least] = [{ left, top, right: left + width, bottom: top + height }, distance];
      }
    }
  }
  return best;
}
