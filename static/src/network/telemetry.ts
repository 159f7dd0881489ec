/** Tells the server this page's kind of device and its errors, for the designer. See docs/designers/playtesting.md. */
import { urlFor } from "../core/urls";

const MAX_ERRORS = 5;
const MAX_ERROR_LENGTH = 300;
const MIN_TABLET_WIDTH = 600;

function deviceKind(): string {
  if (!matchMedia("(pointer: coarse)").matches) return "computer";
  return Math.min(screen.width, screen.height) < MIN_TABLET_WIDTH ? "phone" : "tablet";
}

export function startTelemetry(link: string | null, firstVersion: number): void {
  const report = (what: string, body: object) =>
    navigator.sendBeacon(
      urlFor(`/browser/${what}`),
      new Blob([JSON.stringify({ link, ...body })], { type: "application/json" }),
    );

  const reported = new Set<string>();
  const reportPageError = (words: string) => {
    // Of an address only a script's name is kept, since a page's own may be a private link.
    const plain = words.replace(/\w+:\/\/\S+/g, (url) => /[\w.-]+\.js(:\d+)*/.exec(url)?.[0] ?? "(address)");
    const message = [...plain.replace(/[\s\p{Cc}\p{Cs}]+/gu, " ")].slice(0, MAX_ERROR_LENGTH).join("");
    if (reported.size >= MAX_ERRORS || reported.has(message)) return;
    reported.add(message);
    report("error", { message });
  };
  addEventListener("error", ({ message, filename, lineno, colno }) =>
    reportPageError(filename ? `${message} at ${filename}:${lineno}:${colno}` : message),
  );
  addEventListener("unhandledrejection", ({ reason }) => reportPageError(`Unhandled ${reason}`));

  // Someone who only looks is not a player yet.
  const moves = new MutationObserver(() => {
    if (Number(document.body.dataset.version) <= firstVersion) return;
    moves.disconnect();
    report("device", { kind: deviceKind(), width: innerWidth, height: innerHeight });
  });
  moves.observe(document.body, { attributeFilter: ["data-version"] });
}
