/** Adds a stylesheet to the page, for code that is fetched on demand. */

import { el } from "./dom";

const asked = new Map<string, Promise<void>>();

/** Resolves once its rules apply. Asking again adds nothing, unless it failed. */
export function loadStylesheet(href: string): Promise<void> {
  const loading = asked.get(href) ?? addLink(href);
  asked.set(href, loading);
  return loading;
}

function addLink(href: string): Promise<void> {
  const link = Object.assign(el("link"), { rel: "stylesheet", href });
  return new Promise((resolve, reject) => {
    link.onload = () => resolve();
    link.onerror = () => {
      link.remove();
      asked.delete(href);
      reject(new Error(`${href} could not be fetched`));
    };
    document.head.append(link);
  });
}
