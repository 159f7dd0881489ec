/** The part of Your game that is in the first load: private links, and changes of player in other tabs. */

/** Reloads when another tab changes player, and offers the key in a private link's address. */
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
