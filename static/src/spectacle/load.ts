export type Spectacle = typeof import("./index");

/** Fetches the showier parts of a fight. If that fails, the fight is performed plainly. */
export const loadSpectacle = (): Promise<Spectacle | undefined> => import("./index").catch(() => undefined);
