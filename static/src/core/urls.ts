/** The URL of a path such as `/daily`, under the sub-path that the game may be served from. */
export const urlFor = (path: string) => (document.documentElement.dataset.root ?? "") + path;
