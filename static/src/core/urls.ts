/** Where this page is served: under which path, and whether in a frame on another site. */

/** The URL of a path such as `/daily`, under the sub-path that the game may be served from. */
export const urlFor = (path: string) => (document.documentElement.dataset.root ?? "") + path;

/** Whether another site frames this page, which then has cookies of its own. */
export const isEmbedded = () => "embedded" in document.documentElement.dataset;

/** A link's attributes for a page that knows the player. It opens in a new tab, unless that would lack the cookie. */
export const sidePage = (path: string) => ({ href: urlFor(path), target: isEmbedded() ? "" : "_blank" });
