/** A tab is `<id>/tab.ts`, which exports an `open: Open`. webapp/web/studio/__init__.py lists them. */

export interface TabContext {
  /** Empty, and as large as the window allows. It scrolls if it must. */
  root: HTMLElement;
  /** What follows the tab's id in the address: `#gallery/tunes` gives `["tunes"]`. A new address opens the tab anew. */
  path: string[];
  /** Aborts when the tab is left. */
  signal: AbortSignal;
  /** Calls back whenever edited content has loaded, once `assetUrl` knows its files. */
  onContent(listener: () => unknown): void;
}

export type OpenTab = (tab: TabContext) => void | Promise<void>;

export const address = (...path: string[]) => `#${path.map(encodeURIComponent).join("/")}`;

/** Puts a place in the address without opening the tab anew. */
export const setAddress = (...path: string[]) => history.replaceState(null, "", address(...path));
