/** Tells the server this page's kind of device and its errors, for the designer. See docs/designers/playtesting.md. */

const MOST_ERRORS = 5;
const LONGEST_ERROR = 300;
const NARROWEST_TABLET = 600;

function deviceKind(): string {
  if (!matchMedia("(pointer: coarse)").matches) return "computer";
  return Math.min(screen.width, screen.height) < NARROWEST_TABLET ? "phone" : "tablet";
}

export function tellOfPage(link: string | null, firstVersion: number): void {
  const tell = (what: string, body: object) =>
    navigator.sendBeacon(
      `/browser/${what}`,
      new Blob([JSON.stringify({ link, ...body })], { type: "application/json" }),
    );

  const told = new Set<string>();
  const tellError = (words: string) => {
    // Of an address only a script's name is kept, since a page's own may be a private link.
    const plain = words.replace(/\w+:\/\/\S+/g, (url) => /[\w.-]+\.js(:\d+)*/.exec(url)?.[0] ?? "(address)");
    const message = [...plain.replace(/[\s\p{Cc}\p{Cs}]+/gu, " ")].slice(0, LONGEST_ERROR).join("");
    if (told.size >= MOST_ERRORS || told.has(message)) return;
    told.add(message);
    tell("error", { message });
  };
  addEventListener("error", ({ message, filename, lineno, colno }) =>
    tellError(filename ? `${message} at ${filename}:${lineno}:${colno}` : message),
  );
  addEventListener("unhandledrejection", ({ reason }) => tellError(`Unhandled ${reason}`));

  // Someone who only looks is not a player yet.
  const moves = new MutationObserver(() => {
    if (Number(document.body.dataset.version) <= firstVersion) return;
    moves.disconnect();
    tell("device", { kind: deviceKind(), width: innerWidth, height: innerHeight });
  });
  moves.observe(document.body, { attributeFilter: ["data-version"] });
}
