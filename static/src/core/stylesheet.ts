/** Adds a stylesheet to the page, for code that is fetched on demand. */

import { el } from "./dom";

/** Resolves once its rules apply. */
export function loadStylesheet(href: string): Promise<void> {
  const link = Object.assign(el("link"), { rel: "stylesheet", href });
  return new Promise((resolve, reject) => {
    link.onload = () => resolve();
    link.onerror = () => {
      link.remove();
      reject(new Error(`${href} could not be fetched`));
    };
    document.head.append(link);
  });
}
