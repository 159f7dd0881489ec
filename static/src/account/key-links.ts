/** The little of Your game that every page needs from the start. */

/** Follows this browser's other tabs to another player, and takes up a private link. */
export function watchForKeys(): void {
  new BroadcastChannel("player").onmessage = () => location.reload();
  const link = location.hash;
  if (!link.startsWith("#key-")) return;
  history.replaceState(null, "", location.pathname);
  // The game is drawn first, or a dialog of its own would cover the question.
  const drawn = new MutationObserver(async () => {
    drawn.disconnect();
    (await import("./private-key")).offerKey(link);
  });
  drawn.observe(document.body, { attributeFilter: ["data-version"] });
}
