/** Adds a stylesheet to the page, for code that is fetched on demand. */

import { el } from "./dom";
import { urlFor } from "./urls";

const asked = new Map<string, Promise<void>>();

/** Resolves once its rules apply. Asking again adds nothing, unless it failed. */
export function loadStylesheet(path: string): Promise<void> {
  const loading = asked.get(path) ?? addLink(path);
  asked.set(path, loading);
  return loading;
}

function addLink(path: string): Promise<void> {
  const link = Object.assign(el("link"), { rel: "stylesheet", href: urlFor(path) });
  return new Promise((resolve, reject) => {
    link.onload = () => resolve();
    link.onerror = () => {
      link.remove();
      asked.delete(path);
      reject(new Error(`${path} could not be fetched`));
    };
    document.head.append(link);
  });
}
