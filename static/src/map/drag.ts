import type { Camera } from "./camera";

/** Pixels that a finger may wander and still be tapping. */
const SLOP = 9;
/** How many milliseconds' worth of its speed a flick carries on for. */
const COAST = 170;
const REST_MS = 250;

interface Drag {
  pointer: number;
  last: PointerEvent;
  speed: [number, number];
  dragging: boolean;
}

/** Lets a finger, a mouse or a wheel pan whichever map is up. */
export function enablePanning(surface: HTMLElement, camera: () => Camera | undefined): void {
  let drag: Drag | undefined;
  let dragged = false;
  let resting: number | undefined;

  const follow = (dx: number, dy: number) => {
    camera()?.pan(dx, dy);
    surface.classList.toggle("panning", true);
    clearTimeout(resting);
    resting = setTimeout(() => surface.classList.remove("panning"), REST_MS);
  };

  surface.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    dragged = false;
    drag = { pointer: event.pointerId, last: event, speed: [0, 0], dragging: false };
    camera()?.endTour();
  });

  surface.addEventListener("pointermove", (event) => {
    // With no button down, the release happened somewhere that did not report it.
    if (drag?.pointer !== event.pointerId || !event.buttons) return;
    const [dx, dy] = [event.clientX - drag.last.clientX, event.clientY - drag.last.clientY];
    if (!drag.dragging) {
      if (Math.hypot(dx, dy) < SLOP) return;
      drag.dragging = dragged = true;
      surface.setPointerCapture(event.pointerId);
    }
    const elapsed = Math.max(12, event.timeStamp - drag.last.timeStamp);
    drag.speed = [(drag.speed[0] + dx / elapsed) / 2, (drag.speed[1] + dy / elapsed) / 2];
    drag.last = event;
    follow(dx, dy);
  });

  const release = (event: PointerEvent) => {
    if (drag?.pointer !== event.pointerId) return;
    const flicked = drag.dragging && event.timeStamp - drag.last.timeStamp < 60;
    if (flicked) camera()?.pan(drag.speed[0] * COAST, drag.speed[1] * COAST, 520);
    drag = undefined;
  };
  addEventListener("pointerup", release);
  addEventListener("pointercancel", release);

  // A click made by a key has no detail, and is never the end of a drag.
  const swallowAfterDrag = (event: MouseEvent) => {
    if (dragged && event.detail) event.stopPropagation();
  };
  surface.addEventListener("click", swallowAfterDrag, { capture: true });

  const scroll = (event: WheelEvent) => {
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
    if (!event.ctrlKey) follow(-event.deltaX * pixels, -event.deltaY * pixels);
  };
  surface.addEventListener("wheel", scroll, { passive: true });
}
